// The searches from one moment of a run: what is asked, how far one has come, and what it found.

import type { Fault, Lang, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { faultOf } from "../core/words.ts";
import {
  type Asking,
  type Bounds,
  type Findings,
  type Progress,
  startJob,
} from "../core/worker.ts";
import { BOUNDS, type Typed, typedIn } from "./typed.ts";

const MOST_OUTCOMES = 30;
/** Enough for most lessons, and about a millisecond. */
export const FIRST_SLICE = 50_000;

export class Inquiry {
  /** Where every search starts. */
  readonly origin: View;
  readonly typed: Typed;
  /** The bounds of the last search that began. */
  bounds?: Bounds;
  /** Present while a search runs. */
  progress?: Pick<Progress, "states" | "outcomes">;
  /** The last search that ended, with the questions that it added to the built-in ones. */
  result?: { questions: Asking[]; findings: Record<Lang, Findings> };
  fault?: Fault;

  #running = new AbortController();
  #stopped = false;
  #watched = false;

  constructor(
    private readonly player: Player,
    private readonly redraw: () => void,
  ) {
    this.origin = player.view;
    this.typed = typedIn(player);
  }

  /** Until this is called, a search gives up after its first slice. */
  watch(): void {
    this.#watched = true;
    if (!this.result && !this.progress) this.search();
  }

  /** Takes the place of any search that is running. If it is refused, the last result stays. */
  async search(questions = this.typed.questions): Promise<void> {
    this.abandon();
    const running = new AbortController();
    this.#running = running;
    this.#stopped = false;
    this.fault = undefined;
    this.#report({ states: 0, outcomes: 0 });
    try {
      this.result = { questions, findings: await this.#find(questions, running.signal) };
      const { typed } = this;
      typed.questions = questions;
      if (questions.includes(typed.draft)) typed.draft = { ...typed.draft, about: "" };
    } catch (error) {
      if (running.signal.aborted) return;
      this.fault = faultOf(error);
    }
    this.abandon();
    this.#report(undefined);
  }

  /** Searches within these bounds, as if they had been typed. */
  searchWithin(bounds: Bounds): void {
    for (const name of BOUNDS) this.typed.bounds[name] = `${bounds[name]}`;
    this.search();
  }

  /** Ends the search with what it has found so far. */
  stop(): void {
    this.#stopped = true;
  }

  /** Ends the search at once, and frees its memory. */
  abandon(): void {
    this.#running.abort();
    this.progress = undefined;
  }

  async #find(questions: Asking[], signal: AbortSignal): Promise<Record<Lang, Findings>> {
    const { core, lesson } = this.player;
    const request = { second: this.typed.second, bounds: this.typed.readBounds(), questions };
    const job = await startJob(signal, "explorer", core.save(false), lesson.source, request);
    this.bounds = await job.call("bounds");
    for (let work = FIRST_SLICE; ; work = job.paced(work)) {
      const progress = await job.call("advance", work);
      if (progress.complete || progress.limit || this.#stopped) break;
      if (!this.#watched) this.abandon();
      signal.throwIfAborted();
      this.#report(progress);
    }
    // Shortening a long run takes time too, so the page's own thread does one at a time.
    for (let most = 0; job.inPage && most < MOST_OUTCOMES; most++)
      if ((await job.call("findings", "en", most)).found <= most) break;
    const worded = (lang: Lang) => job.call("findings", lang, MOST_OUTCOMES);
    const [en, zh] = await Promise.all([worded("en"), worded("zh")]);
    return { en, zh };
  }

  #report(progress: Inquiry["progress"]): void {
    this.progress = progress;
    if (this.#watched) this.redraw();
  }
}
