// A recording under way. It shows the core's recorder each view of the preview, in order.

import { writeLink } from "../core/link.ts";
import type { RecordedStep, Recorder, SavedRecording } from "../core/worker.ts";
import type { Preview } from "./preview.ts";
import { previewStateOf } from "./stored-recording.ts";

/** How often the recorder catches up with Play. */
const CATCH_UP_MS = 250;

interface Listener {
  change(saved: SavedRecording): void;
  fail(error: unknown): void;
  /** Asks the author whether so many steps may be replaced. */
  mayReplace(steps: number): boolean;
}

export class Recording {
  steps: RecordedStep[];
  /** Whether the steps can be added to the draft's text. */
  appends = false;

  #work = Promise.resolve();
  /** Increases whenever the preview is restored, so that earlier readings of it are discarded. */
  #showing = 0;
  #unseen = false;
  #acted = true;
  #timer?: number;
  #closed = false;

  constructor(
    private readonly recorder: Recorder,
    private readonly text: string,
    private readonly preview: Preview,
    private readonly on: Listener,
  ) {
    this.steps = recorder.steps();
  }

  /** The author is about to act in the preview. All that went before is a step of its own. */
  interrupt(): void {
    this.#watch();
    this.#acted = true;
    this.#queue(() => this.recorder.interrupt());
  }

  /** The preview has changed. */
  notice(): void {
    this.#unseen = true;
    if (this.#acted) queueMicrotask(() => this.#watch());
    else this.#timer ??= window.setTimeout(() => this.#watch(), CATCH_UP_MS);
    this.#acted = false;
  }

  say(step: number, sentence: string): void {
    this.recorder.say(step, sentence);
    this.#report();
  }

  removeLast(): void {
    this.#queue(() => {
      this.recorder.pop();
      this.#report();
      return this.#show();
    });
  }

  /** Puts the preview at the last step. */
  show(): void {
    this.#queue(() => this.#show());
  }

  /** The lesson with all that is recorded by now, and what that adds to the text if it only adds. */
  async result(): Promise<{ file: string; addition?: string }> {
    this.#watch();
    await this.#work;
    const addition = this.recorder.addition(this.text);
    return {
      file: addition === undefined ? this.recorder.lesson() : this.text + addition,
      addition,
    };
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#timer);
    this.recorder.free();
  }

  #watch(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.#unseen || this.#closed) return;
    this.#unseen = false;
    const showing = this.#showing;
    const reading = this.preview.element.fragment().then(previewStateOf).catch(this.on.fail);
    this.#queue(async () => {
      const state = await reading;
      if (!state || showing !== this.#showing || this.#closed) return;
      const replaced = this.recorder.follow(state, false);
      if (replaced && !this.on.mayReplace(replaced)) return this.#show();
      if (replaced) this.recorder.follow(state, true);
      this.appends = this.recorder.addition(this.text) !== undefined;
      this.#report();
    });
  }

  async #show(): Promise<void> {
    const { lesson, run, picture, focus, eyes } = this.recorder.save().seen;
    const display = { view: picture, focus: focus?.toString(), eyes: eyes?.toString() };
    const fragment = await writeLink({ source: lesson, run, ...display });
    if (this.#closed) return;
    await this.preview.restore(fragment);
    this.#showing++;
    this.#acted = true;
    this.notice();
  }

  #report(): void {
    this.steps = this.recorder.steps();
    this.on.change(this.recorder.save());
  }

  #queue(task: () => void | Promise<void>): void {
    this.#work = this.#work.then(() => (this.#closed ? undefined : task())).catch(this.on.fail);
  }
}
