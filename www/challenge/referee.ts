// A challenge in play. The full module judges each move on a copy of the run, before it is made.

import type { LocalizedError, StepSize, View } from "../core/engine.ts";
import type { Player, Referee } from "../core/player.ts";
import { makeError, toLocalizedError } from "../core/words.ts";
import { type ChallengeStatus, type Core, loadFull } from "../core/worker.ts";
import { withRun } from "../core/worker-jobs.ts";
import { Coach } from "./coach.ts";
import { strip } from "./strip.ts";

/** The detail of `swim-answer` when an attempt reaches the last tick. */
interface Result {
  /** The task. */
  question: string;
  /** Whether the goal is met. */
  right: boolean;
  score: number;
  /** The proved best score, if there is one. */
  best?: number;
}

export async function createReferee(player: Player): Promise<ChallengeReferee> {
  await loadFull();
  const referee = new ChallengeReferee(player);
  // A challenge with no opening narration starts at step 1.
  const { step, events, say, branches } = player.view;
  if (step + events === 0 && !say && branches[0]?.steps) player.goto(0, 1);
  return referee;
}

const stepsIn = ({ branches }: View): number =>
  branches.reduce((sum, branch) => sum + branch.steps, 0);

export class ChallengeReferee implements Referee {
  readonly coach: Coach;
  readonly strip = strip(this);
  status: ChallengeStatus;

  #steps: number;

  constructor(private readonly player: Player) {
    this.coach = new Coach(player);
    this.status = this.#judge();
    this.#steps = stepsIn(player.view);
    player.addEventListener("change", () => this.#changed());
  }

  whyRefused(...moves: string[]): LocalizedError | undefined {
    const { attempt, foul } = this.status;
    if (!attempt && !foul)
      return makeError(
        "You take over after the lesson’s last step. Go on to there first.",
        "课程的最后一步之后才轮到你，请先走到那里。",
      );
    try {
      this.#onCopy((copy) => {
        for (const move of moves) copy.attempt(move);
      });
      return undefined;
    } catch (error) {
      return toLocalizedError(error);
    }
  }

  next(size: StepSize): string | undefined {
    const { attempt } = this.status;
    if (!attempt || attempt.over) return undefined;
    if (size === "event" && !this.whyRefused("step")) return "step";
    return this.#onCopy((copy) => copy.wait());
  }

  #onCopy<T>(use: (copy: Core) => T): T {
    const { core, lesson } = this.player;
    return withRun(core.save(false), lesson.source, use);
  }

  #judge(): ChallengeStatus {
    return this.#onCopy((copy) => copy.challenge(this.player.lang));
  }

  #changed(): void {
    const [before, steps] = [this.status.attempt, stepsIn(this.player.view)];
    this.status = this.#judge();
    const { say, attempt } = this.status;
    // Going back and forth through an attempt does not end it again.
    if (attempt?.over && !before?.over && steps > this.#steps)
      this.#announce({ question: say, right: attempt.met, score: attempt.score });
    this.#steps = steps;
  }

  async #announce(result: Result): Promise<void> {
    const detail: Result = { ...result, best: (await this.coach.proving)?.best };
    this.player.dispatchEvent(new CustomEvent("answer", { detail }));
  }
}
