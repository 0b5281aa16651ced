// The live preview. A worker reads each text first, so typing never waits for the core.

import type { Lang, LocalizedError } from "../core/engine.ts";
import { toLocalizedError } from "../core/words.ts";
import { type StepLocation, startJob } from "../core/worker.ts";
import type { SwimScope } from "../element/swim-scope.ts";

/** Above either limit, loading the lesson in the page would make typing lag. */
const LARGE = { characters: 100_000, milliseconds: 150 };

/** When to show a valid text. */
export type Show = "now" | "if small" | "later";

export class Preview {
  readonly element: SwimScope = document.createElement("swim-scope");
  /** A valid text is `waiting` if too large to show unasked, and `held` if shown "later". */
  state: "checking" | "shown" | "waiting" | "held" | "refused" = "checking";
  error?: LocalizedError;
  title = "";
  /** Whether any text has been valid yet. */
  filled = false;

  #steps: StepLocation[] = [];
  #followed?: StepLocation;
  #checking = new AbortController();

  /** Drops the check under way, as its text is out of date. */
  cancel(): void {
    this.#checking.abort();
    this.state = "checking";
  }

  /** Checks a text, and shows it if it is valid. Says whether it is still the latest. */
  async update(source: string, lang: Lang, show: Show): Promise<boolean> {
    this.cancel();
    const checking = new AbortController();
    this.#checking = checking;
    try {
      const job = await startJob(checking.signal, "reader");
      const { title, steps } = await job.call("read", source, lang);
      const large = source.length > LARGE.characters || job.elapsedMs > LARGE.milliseconds;
      const state = show === "later" ? "held" : show === "if small" && large ? "waiting" : "shown";
      await this.element.updateComplete;
      checking.signal.throwIfAborted();
      if (state === "shown") await this.element.load(source);
      checking.signal.throwIfAborted();
      [this.title, this.error, this.filled] = [title, undefined, true];
      [this.#steps, this.#followed] = [steps, undefined];
      this.state = state;
    } catch (error) {
      if (checking.signal.aborted) return false;
      [this.error, this.state] = [toLocalizedError(error), "refused"];
    }
    checking.abort();
    return true;
  }

  /** Shows the step that a line belongs to. */
  follow(line: number): void {
    const step = this.#steps.findLast((it) => it.line <= line);
    if (this.state !== "shown" || step === this.#followed) return;
    this.#followed = step;
    try {
      this.element.goto(step?.step ?? 0, step?.ending ?? "main");
    } catch {
      // The viewer has turned the preview into a sandbox, which has no such step.
      this.state = "waiting";
    }
  }

  /** Shows a run instead of the text. */
  async restore(fragment: string): Promise<void> {
    this.cancel();
    this.element.link = fragment;
    this.element.requestUpdate("link", "");
    await this.element.ready;
    this.filled = true;
  }
}
