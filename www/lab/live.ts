// The live cluster. Its worker runs a slice for each frame, and sends back a finished picture.

import { toLocalizedError } from "../core/words.ts";
import { type ClusterFrame, type Job, type Live, startJob } from "../core/worker.ts";
import { Study } from "./study.ts";
import { WORDS } from "./words.ts";

/** A picture's width for its height. */
const ASPECT_RATIO = 1.6;
/** The milliseconds between two updates of the figures and the plot. */
const REPORT_EVERY_MS = 250;
const MIN_EVENTS = 2000;

export class LiveCluster extends Study {
  readonly canvas = document.createElement("canvas");
  readonly nodes = this.lab.nodes();
  readonly width = Math.ceil(Math.sqrt(this.nodes * ASPECT_RATIO));
  readonly height = Math.ceil(this.nodes / this.width);
  /** Periods a second, if the processor can keep up. */
  speed = 5;
  watched = 0;
  frame?: ClusterFrame;
  #colours: Uint32Array = new Uint32Array(WORDS.en.legend.length);
  #abort = new AbortController();
  #job?: Promise<Job<Live>>;
  /** A token for the running loop. Replacing it stops that loop. */
  #playing?: object;
  #events = MIN_EVENTS;
  #reportedAt = 0;

  override start(): void {
    this.running = true;
    this.#playing = {};
    this.guard(this.#abort.signal, this.#play(this.#playing));
    this.changed();
  }

  override stop(): void {
    this.running = false;
    this.#playing = undefined;
    this.changed();
  }

  override close(): void {
    this.#abort.abort();
    super.close();
  }

  /** Redraws in these colours, each `0xRRGGBB`. */
  applyColours(colours: number[]): void {
    this.#colours = Uint32Array.from(colours);
    this.#act(async () => {});
  }

  watch(node: string): void {
    this.#act(async (job) => {
      this.watched = await job.call("watch", node);
    });
  }

  crash(): void {
    this.#act((job) => job.call("crash"));
  }

  leave(): void {
    this.#act((job) => job.call("leave"));
  }

  join(): void {
    this.#act((job) => job.call("join"));
  }

  addNode(): void {
    this.#act(async (job) => {
      this.watched = await job.call("add_node");
    });
  }

  slow(late: boolean): void {
    this.#act((job) => job.call("slow", late));
  }

  cut(off: boolean): void {
    this.#act((job) => job.call("cut", off));
  }

  #open(): Promise<Job<Live>> {
    this.#job ??= startJob(this.#abort.signal, "cluster", ...this.plan);
    return this.#job;
  }

  /** A refused action shows its cause, and the cluster runs on. */
  #act(action: (job: Job<Live>) => Promise<unknown>): void {
    const act = async (job: Job<Live>) => {
      this.error = await action(job).then(() => undefined, toLocalizedError);
      await this.#advance(job, 0);
    };
    this.guard(this.#abort.signal, this.#open().then(act));
  }

  async #play(loop: object): Promise<void> {
    const job = await this.#open();
    // A larger picture takes longer to paint, and must leave time for the nodes.
    const slice = Math.max(job.inPage ? 7 : 10, this.nodes / 25_000);
    let last = await new Promise(requestAnimationFrame);
    while (this.#playing === loop) {
      const now = await new Promise(requestAnimationFrame);
      const spent = await this.#advance(job, (Math.min(now - last, 100) / 1000) * this.speed);
      this.#events = Math.max(MIN_EVENTS, job.nextSliceSize(spent, slice));
      last = now;
      if (this.frame?.over) this.stop();
      if (!this.running || now > this.#reportedAt + REPORT_EVERY_MS) await this.#collect(job);
    }
  }

  /** Runs so many periods, draws, and says how many events that took. */
  async #advance(job: Job<Live>, periods: number): Promise<number> {
    const slice = job.call("frame", periods, this.#events, this.width, this.#colours);
    const [frame, picture, spent] = await slice;
    this.canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
    this.frame = frame;
    if (periods === 0) await this.#collect(job);
    this.changed();
    return spent;
  }

  async #collect(job: Job<Live>): Promise<void> {
    const measurements = await job.call("measurements");
    this.#reportedAt = performance.now();
    this.lab.clear();
    this.add(measurements);
    this.changed();
  }
}
