// One experiment with its values, and what has been measured so far.

import type { Lang, LocalizedError } from "../core/engine.ts";
import { toLocalizedError } from "../core/words.ts";
import type { Description, Full, Lab, Report } from "../core/worker.ts";

export type Plan = ConstructorParameters<typeof Lab>;

/** It fires `change` whenever there is something new to draw. */
export abstract class Study extends EventTarget {
  readonly lab: Lab;
  /** Whether anything has been measured. */
  begun = false;
  running = false;
  error?: LocalizedError;
  protected readonly plan: Plan;
  #about?: [Lang, Description];
  #report?: [Lang, Report];

  /** Throws the cause if a value is refused. */
  constructor(full: Full, plan: Plan) {
    super();
    this.plan = plan;
    this.lab = full.Lab.labelled(...plan);
  }

  /** The values that were given, as they would be typed. */
  get values(): string {
    return this.plan[1]
      .map((word, index) => (index % 2 ? `${word} ` : `${word}=`))
      .join("")
      .trim();
  }

  /** Starts, or goes on. */
  abstract start(): void;
  abstract stop(): void;

  /** Ends its workers and frees its memory. */
  close(): void {
    this.stop();
    this.lab.free();
  }

  about(lang: Lang): Description {
    if (this.#about?.[0] !== lang) this.#about = [lang, this.lab.describe(lang)];
    return this.#about[1];
  }

  report(lang: Lang): Report {
    if (this.#report?.[0] !== lang) this.#report = [lang, this.lab.report(lang)];
    return this.#report[1];
  }

  /** Adds a worker's measurements, and says whether there is more to run. */
  protected add(measurements: BigUint64Array): boolean {
    this.begun = true;
    this.#report = undefined;
    return this.lab.add(measurements);
  }

  protected changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  /** Shows the error if the work fails, unless it was aborted. */
  protected guard(signal: AbortSignal, work: Promise<unknown>): void {
    work.catch((error: unknown) => {
      if (signal.aborted) return;
      this.error = toLocalizedError(error);
      this.stop();
    });
  }
}
