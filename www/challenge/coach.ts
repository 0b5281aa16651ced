// What the explorer knows about a challenge: the best score, and a hint at the present moment.

import type { Fault, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { faultOf } from "../core/words.ts";
import { type Hint, startJob } from "../core/worker.ts";
import { FIRST_SLICE } from "../explore/inquiry.ts";

/** It holds only for the view that it was asked in, and has no hint while that is sought. */
interface Advice {
  view: View;
  hint?: Pick<Hint, "text" | "moves">;
}

export class Coach {
  /** What can be made of the start, once that is known. */
  proof?: Hint;
  proving?: Promise<Hint | undefined>;
  /** Why the last search could not run. */
  fault?: Fault;
  redraw = () => {};

  #advice?: Advice;
  #nudged = false;
  #prover = new AbortController();
  #hinter = new AbortController();

  constructor(private readonly player: Player) {
    player.addEventListener("change", () => this.#hinter.abort());
  }

  get advice(): Advice | undefined {
    return this.#advice?.view === this.player.view ? this.#advice : undefined;
  }

  prove(): void {
    this.proving = this.#solve(true, this.#prover).then((proof) => {
      this.proof = proof;
      this.redraw();
      return proof;
    });
  }

  /** The author's nudge comes first, if there is one. After that, the explorer gives the hints. */
  async advise(nudge: string): Promise<void> {
    const advice: Advice = { view: this.player.view };
    this.#advice = advice;
    if (nudge && !this.#nudged) {
      this.#nudged = true;
      advice.hint = { text: nudge, moves: [] };
    } else {
      this.#hinter.abort();
      this.#hinter = new AbortController();
      this.redraw();
      advice.hint = await this.#solve(false, this.#hinter);
    }
    this.redraw();
  }

  /** Ends every search. */
  dismiss(): void {
    this.#prover.abort();
    this.#hinter.abort();
  }

  async #solve(fromStart: boolean, search: AbortController): Promise<Hint | undefined> {
    const { core, lesson, lang } = this.player;
    const { signal } = search;
    try {
      this.fault = undefined;
      const job = await startJob(signal, "adviser", core.save(false), lesson.source, fromStart);
      for (let work = FIRST_SLICE; ; work = job.paced(work)) {
        const hint = await job.call("advance", work, lang);
        if (hint) return hint;
      }
    } catch (error) {
      if (!signal.aborted) this.fault = faultOf(error);
      return undefined;
    } finally {
      search.abort();
    }
  }
}
