// The jobs that can run in a worker. Each opens an object of the full module, whose methods the
// page then calls a slice at a time. Arguments and results must survive a structured clone.

import init, { Core, type Exploration, Lab, type Lang, outline } from "./generated/full.js";
import { using } from "./using.ts";

const jobs = {
  trials: (...plan: ConstructorParameters<typeof Lab>) => new Lab(...plan),
  cluster(...plan: ConstructorParameters<typeof Lab>) {
    return new Lab(...plan).live();
  },
  run: (saved: string, lesson?: string) => Core.restore(saved, lesson),
  reader: () => ({
    read(source: string, lang: Lang) {
      const steps = using(new Core(source), (core) => core.step_locations());
      return { steps, title: outline(source, lang).title };
    },
  }),
  explorer: (saved: string, lesson: string, request: Exploration) =>
    withRun(saved, lesson, (run) => run.explore(request)),
  solver: (saved: string, lesson: string, fromStart: boolean) =>
    withRun(saved, lesson, (run) => run.solve(fromStart)),
};

/** Restores a saved run, calls `use` with it, and frees it. */
export const withRun = <T>(saved: string, lesson: string, use: (run: Core) => T): T =>
  using(Core.restore(saved, lesson), use);

export type Jobs = typeof jobs;

/** First the job's name, with the compiled module; then the names of its methods. */
export interface Request {
  name: string;
  args: unknown[];
  module?: WebAssembly.Module;
}

export type Reply = { value: unknown; elapsedMs: number } | { error: unknown };

type Callable = Record<string, (...args: unknown[]) => unknown>;

/** Holds one job's object and answers calls to it, in a worker or in the page. */
export class JobHost {
  #opened: Callable | undefined;

  async answer({ name, args, module }: Request): Promise<Reply> {
    try {
      if (module) {
        await init({ module_or_path: module });
        this.#opened = (jobs as unknown as Callable)[name]?.(...args) as Callable;
        return { value: undefined, elapsedMs: 0 };
      }
      const began = performance.now();
      const value = this.#opened?.[name]?.(...args);
      return { value, elapsedMs: performance.now() - began };
    } catch (error) {
      return { error };
    }
  }

  close() {
    this.#opened?.free?.();
    this.#opened = undefined;
  }
}
