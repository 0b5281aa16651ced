// The searches from one moment of a run: what is asked, how far one has come, and what it found.

import type { Lang, LocalizedError, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { toLocalizedError } from "../core/words.ts";
import {
  type Asking,
  type Bounds,
  type Findings,
  type SearchProgress,
  startJob,
} from "../core/worker.ts";
import { BOUNDS, formOf, type SearchForm } from "./search-form.ts";

const MAX_OUTCOMES = 30;
/** Enough for most lessons, and about a millisecond. */
export const FIRST_SLICE = 50_000;

export class SearchSession {
  /** Where every search starts. */
  readonly origin: View;
  readonly form: SearchForm;
  /** The bounds of the last search that began. */
  bounds?: Bounds;
  /** Present while a search runs. */
  progress?: Pick<SearchProgress, "states" | "outcomes">;
  /** The last search that ended, with the questions that it added to the built-in ones. */
  result?: { questions: Asking[]; findings: Record<Lang, Findings> };
  error?: LocalizedError;

  #running = new AbortController();
  #stopped = false;
  #visible = false;

  constructor(
    private readonly player: Player,
    private readonly redraw: () => void,
  ) {
    this.origin = player.view;
    this.form = formOf(player);
  }

  /** Until this is called, a search gives up after its first slice. */
  show(): void {
    this.#visible = true;
    if (!this.result && !this.progress) this.search();
  }

  /** Takes the place of any search that is running. If it is refused, the last result stays. */
  async search(questions = this.form.questions): Promise<void> {
    this.abort();
    const running = new AbortController();
    this.#running = running;
    this.#stopped = false;
    this.error = undefined;
    this.#report({ states: 0, outcomes: 0 });
    try {
      this.result = { questions, findings: await this.#find(questions, running.signal) };
      const { form } = this;
      form.questions = questions;
      if (questions.includes(form.draft)) form.draft = { ...form.draft, about: "" };
    } catch (error) {
      if (running.signal.aborted) return;
      this.error = toLocalizedError(error);
    }
    this.abort();
    this.#report(undefined);
  }

  /** Searches within these bounds, as if they had been typed. */
  searchWithin(bounds: Bounds): void {
    for (const name of BOUNDS) this.form.bounds[name] = `${bounds[name]}`;
    this.search();
  }

  /** Ends the search with what it has found so far. */
  stop(): void {
    this.#stopped = true;
  }

  /** Ends the search at once, and frees its memory. */
  abort(): void {
    this.#running.abort();
    this.progress = undefined;
  }

  async #find(questions: Asking[], signal: AbortSignal): Promise<Record<Lang, Findings>> {
    const { core, lesson } = this.player;
    const request = { second: this.form.second, bounds: this.form.readBounds(), questions };
    const job = await startJob(signal, "explorer", core.save(false), lesson.source, request);
    this.bounds = await job.call("bounds");
    for (let work = FIRST_SLICE; ; work = job.nextSliceSize(work)) {
      const progress = await job.call("advance", work);
      if (progress.complete || progress.limit || this.#stopped) break;
      if (!this.#visible) this.abort();
      signal.throwIfAborted();
      this.#report(progress);
    }
    // Shortening a long run takes time too, so the page's own thread does one at a time.
    for (let most = 0; job.inPage && most < MAX_OUTCOMES; most++)
      if ((await job.call("findings", "en", most)).found <= most) break;
    const worded = (lang: Lang) => job.call("findings", lang, MAX_OUTCOMES);
    const [en, zh] = await Promise.all([worded("en"), worded("zh")]);
    return { en, zh };
  }

  #report(progress: SearchSession["progress"]): void {
    this.progress = progress;
    if (this.#visible) this.redraw();
  }
}
