// Long work on the full module. Wasm memory never shrinks, so each job gets a worker that is thrown
// away. Where a page forbids workers, the same calls run in the page, in shorter slices.
//
//   const job = await startJob(signal, "trials", experiment, names, values);
//   for (let work = 1; more(); work = job.nextSliceSize(work)) await job.call("run", next, work);
//
// Aborting the signal ends the job and frees it, even in mid-call. Calls then reject.

import { compileFull } from "./full.ts";
import init, * as full from "./generated/full.js";
import { once } from "./once.ts";
import { JobHost, type Jobs, type Reply, type Request } from "./worker-jobs.ts";
import InlineWorker from "./worker-main.ts?worker&inline";

export type * from "./generated/full.js";
export type Full = typeof full;

/** The page's own instance of the full module, for calls that are quick and small. */
export const loadFull = once(async (): Promise<Full> => {
  await init({ module_or_path: await compileFull() });
  return full;
});

type Channel = (request: Request) => Promise<Reply>;
type Method<T, K extends keyof T> = Extract<T[K], (...args: never[]) => unknown>;

/** A proxy for a job's object, which usually lives in a worker. Its calls run in the order made. */
export class Job<T> {
  /** How many milliseconds the last call worked for. */
  elapsedMs = 0;
  /** Whether it shares the page's thread, because workers are blocked. */
  readonly inPage: boolean;
  #channel: Channel;

  constructor(channel: Channel, inPage: boolean) {
    this.#channel = channel;
    this.inPage = inPage;
  }

  async call<K extends keyof T & string>(name: K, ...args: Parameters<Method<T, K>>) {
    const reply = unwrap(await this.#channel({ name, args }));
    this.elapsedMs = reply.elapsedMs;
    return reply.value as ReturnType<Method<T, K>>;
  }

  /** Scales the last call's amount of work so that the next call takes about `milliseconds`. */
  nextSliceSize(work: number, milliseconds = this.inPage ? 8 : 40): number {
    return Math.ceil(work * Math.min(4, milliseconds / this.elapsedMs));
  }
}

/** Opens one of the jobs in worker-jobs.ts. */
export async function startJob<N extends keyof Jobs>(
  signal: AbortSignal,
  name: N,
  ...args: Parameters<Jobs[N]>
): Promise<Job<ReturnType<Jobs[N]>>> {
  const compiling = compileFull();
  const open = async (inPage: boolean) => {
    signal.throwIfAborted();
    // The worker starts while the module is still on its way.
    const channel = await (inPage ? toPage(signal) : toWorker(signal));
    return { channel, inPage, reply: await channel({ name, args, module: await compiling }) };
  };
  const { channel, inPage, reply } = await open(false).catch(() => open(true));
  unwrap(reply);
  return new Job(channel, inPage);
}

function unwrap(reply: Reply) {
  if ("error" in reply) throw reply.error;
  return reply;
}

function toWorker(signal: AbortSignal): Channel {
  const worker = new InlineWorker();
  const waiting: { resolve: (reply: Reply) => void; reject: (cause: unknown) => void }[] = [];
  let ended: unknown;
  const end = (cause: unknown) => {
    ended = cause;
    worker.terminate();
    for (const { reject } of waiting.splice(0)) reject(cause);
  };
  worker.onmessage = ({ data }) => waiting.shift()?.resolve(data);
  worker.onerror = (event) => {
    event.preventDefault();
    end(new Error(event.message));
  };
  signal.addEventListener("abort", () => end(signal.reason));
  return (request) =>
    new Promise((resolve, reject) => {
      if (ended) return reject(ended);
      worker.postMessage(request);
      waiting.push({ resolve, reject });
    });
}

async function toPage(signal: AbortSignal): Promise<Channel> {
  await loadFull();
  const server = new JobHost();
  signal.addEventListener("abort", () => server.close());
  return async (request) => {
    await new Promise((resume) => setTimeout(resume));
    signal.throwIfAborted();
    return server.answer(request);
  };
}
