// Trials on every core. Batches are added in order, so the screen always shows the first n
// trials, however many workers ran them.

import { type Job, type Lab, startJob } from "../core/worker.ts";
import { Study } from "./study.ts";

/** The memory limit of all workers together. */
const MAX_MEMORY_MIB = 1024;

export class Trials extends Study {
  #counted = 0;
  #abort?: AbortController;

  override start(): void {
    this.#abort = new AbortController();
    this.running = true;
    this.guard(this.#abort.signal, this.#run(this.#abort.signal));
    this.changed();
  }

  override stop(): void {
    this.#abort?.abort();
    this.running = false;
    this.changed();
  }

  async #run(signal: AbortSignal): Promise<void> {
    const all = this.lab.trials();
    const early = new Map<number, { count: number; measurements: BigUint64Array }>();
    let next = this.#counted;

    const runBatch = async (job: Job<Lab>, count: number) => {
      const first = next;
      next += count;
      early.set(first, { count, measurements: await job.call("run", first, count) });
      for (let batch = early.get(this.#counted); batch; batch = early.get(this.#counted)) {
        signal.throwIfAborted();
        early.delete(this.#counted);
        this.#counted += batch.count;
        if (!this.add(batch.measurements)) return this.stop();
      }
      this.changed();
    };
    const work = async (job: Job<Lab>) => {
      for (let count = 1; next < all; count = job.nextSliceSize(count)) await runBatch(job, count);
    };
    const startWorker = () => startJob(signal, "trials", ...this.plan);

    // One worker draws the first picture alone, so that a slider in motion starts no more.
    const first = await startWorker();
    if (first.inPage) await first.call("set_deadline");
    await runBatch(first, 1);
    signal.throwIfAborted();
    const threads = Math.min(navigator.hardwareConcurrency, this.lab.threads(MAX_MEMORY_MIB));
    const others = Array.from({ length: first.inPage ? 0 : threads - 1 }, () =>
      startWorker().then(work),
    );
    await Promise.all([work(first), ...others]);
  }
}
