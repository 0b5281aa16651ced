// The searches from one moment of a run: what is asked, how far one has come, and what it found.

import type { Fault, Lang, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { faultOf, refusal } from "../core/words.ts";
import {
  type Asking,
  type Bounds,
  type Findings,
  type Progress,
  startJob,
} from "../core/worker.ts";

export const BOUNDS = ["until", "drops", "copies", "late"] as const;

const MOST_OUTCOMES = 30;
/** Enough for most lessons, and about a millisecond. */
export const FIRST_SLICE = 50_000;

export class Inquiry {
  /** Where every search starts. */
  readonly origin: View;
  /** The bounds as typed. Until the first search has begun there are none, and it suggests some. */
  fields?: Record<keyof Bounds, string>;
  /** Whether to search the second side. */
  second = false;
  /** The question that is being typed. */
  draft: Asking = { mode: "ever", about: "" };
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
  }

  /** Until this is called, a search gives up after its first slice. */
  watch(): void {
    this.#watched = true;
    if (!this.result && !this.progress) this.search();
  }

  /** Takes the place of any search that is running. If it is refused, the last result stays. */
  async search(questions = this.result?.questions ?? []): Promise<void> {
    this.abandon();
    const running = new AbortController();
    this.#running = running;
    this.#stopped = false;
    this.fault = undefined;
    this.#report({ states: 0, outcomes: 0 });
    try {
      this.result = { questions, findings: await this.#find(questions, running.signal) };
      if (questions.includes(this.draft)) this.draft = { ...this.draft, about: "" };
    } catch (error) {
      if (running.signal.aborted) return;
      this.fault = faultOf(error);
    }
    this.abandon();
    this.#report(undefined);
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
    const request = {
      second: this.second,
      bounds: this.fields && boundsIn(this.fields),
      questions,
    };
    const job = await startJob(signal, "explorer", core.save(false), lesson.source, request);
    this.fields ??= fieldsOf(await job.call("bounds"));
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

const eachBound = <T>(value: (name: keyof Bounds) => T) =>
  Object.fromEntries(BOUNDS.map((name) => [name, value(name)])) as Record<keyof Bounds, T>;

const fieldsOf = (bounds: Bounds) => eachBound((name) => `${bounds[name]}`);

const boundsIn = (fields: Record<keyof Bounds, string>): Bounds =>
  eachBound((name) => {
    const text = fields[name].normalize("NFKC").trim();
    if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
    throw refusal(
      `${name} must be a whole number from 0 to its limit, not “${text}”`,
      `${name} 必须是从 0 到其上限的整数，不能是“${text}”`,
    );
  });
