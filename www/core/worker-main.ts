// What runs inside a worker.

import { Server } from "./worker-jobs.ts";

const server = new Server();
self.onmessage = async ({ data }) => self.postMessage(await server.answer(data));
self.onmessageerror = () => reportError(new Error("The worker cannot share the page's module"));
