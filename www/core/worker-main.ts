// What runs inside a worker.

import { JobHost } from "./worker-jobs.ts";

const server = new JobHost();
self.onmessage = async ({ data }) => self.postMessage(await server.answer(data));
self.onmessageerror = () => reportError(new Error("The worker cannot share the page's module"));
