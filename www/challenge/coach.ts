// What the explorer knows about a challenge: the best score, and a hint at the present moment.

import type { LocalizedError, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { toLocalizedError } from "../core/words.ts";
import { type Hint, startJob } from "../core/worker.ts";
import { FIRST_SLICE } from "../explore/search-session.ts";

/** A hint, valid only for the view it was asked in. `hint` is unset while the search runs. */
interface HintState {
  view: View;
  hint?: Pick<Hint, "text" | "moves">;
}

export class Coach {
  /** The search result from the challenge's start, which gives the best score. */
  proof?: Hint;
  proving?: Promise<Hint | undefined>;
  /** Why the last search could not run. */
  error?: LocalizedError;
  redraw = () => {};

  #hintState?: HintState;
  #authorHintShown = false;
  #proofSearch = new AbortController();
  #hintSearch = new AbortController();

  constructor(private readonly player: Player) {
    player.addEventListener("change", () => this.#hintSearch.abort());
  }

  get hintState(): HintState | undefined {
    return this.#hintState?.view === this.player.view ? this.#hintState : undefined;
  }

  prove(): void {
    this.proving = this.#solve(true, this.#proofSearch).then((proof) => {
      this.proof = proof;
      this.redraw();
      return proof;
    });
  }

  /** The author's hint comes first, if there is one. After that, the explorer gives the hints. */
  async requestHint(authorHint: string): Promise<void> {
    const hintState: HintState = { view: this.player.view };
    this.#hintState = hintState;
    if (authorHint && !this.#authorHintShown) {
      this.#authorHintShown = true;
      hintState.hint = { text: authorHint, moves: [] };
    } else {
      this.#hintSearch.abort();
      this.#hintSearch = new AbortController();
      this.redraw();
      hintState.hint = await this.#solve(false, this.#hintSearch);
    }
    this.redraw();
  }

  /** Ends every search. */
  cancel(): void {
    this.#proofSearch.abort();
    this.#hintSearch.abort();
  }

  async #solve(fromStart: boolean, search: AbortController): Promise<Hint | undefined> {
    const { core, lesson, lang } = this.player;
    const { signal } = search;
    try {
      this.error = undefined;
      const job = await startJob(signal, "solver", core.save(false), lesson.source, fromStart);
      for (let work = FIRST_SLICE; ; work = job.nextSliceSize(work)) {
        const hint = await job.call("advance", work, lang);
        if (hint) return hint;
      }
    } catch (error) {
      if (!signal.aborted) this.error = toLocalizedError(error);
      return undefined;
    } finally {
      search.abort();
    }
  }
}
