// The engine without a page: `import { open, check, lab } from "swimscope"`.

import { compileFull } from "../core/full.ts";
import init, {
  type Asking,
  type Bounds,
  Core,
  type Experiment,
  type Findings,
  Lab,
  type Lang,
  type Report,
  type Snapshot,
} from "../core/generated/full.js";
import { builtIn, names } from "../core/lessons.ts";
import { stepNumber } from "../core/player.ts";
import { using } from "../core/using.ts";
import { toLocalizedError } from "../core/words.ts";

export type { Asking, Bounds, Experiment, Findings, Lang, Report, Snapshot };

await init({ module_or_path: compileFull() });

/** How much of a search to do in one call. */
const SLICE = 1_000_000;

/** The names of the built-in lessons and challenges. */
export const lessons: readonly string[] = names;

/** Whatever the engine refuses. Nothing has changed. */
export class Refusal extends Error {
  override name = "Refusal";
  /** The line in the lesson, if the cause has one. */
  readonly line: number | undefined;

  constructor(thrown: unknown, lang: Lang) {
    const error = toLocalizedError(thrown);
    super(error[lang]);
    this.line = error.line;
  }
}

function attempt<T>(lang: Lang, action: () => T): T {
  try {
    return action();
  } catch (thrown) {
    throw new Refusal(thrown, lang);
  }
}

export interface Search extends Partial<Bounds> {
  /** The last tick. */
  until: number;
  /** What to ask, beside the built-in questions. */
  questions?: Asking[];
  /** The most outcomes to list with their runs. 100 if left out. */
  most?: number;
}

/** A lesson being played. */
export class Session {
  #core: Core;
  #lang: Lang;

  /** Opens a lesson's text at its start. `open` takes built-in names too. */
  constructor(source: string, lang: Lang = "en") {
    this.#core = attempt(lang, () => new Core(source));
    this.#lang = lang;
  }

  /** The lesson's endings, the main one first. */
  get endings(): { id: string; title: string; steps: number }[] {
    const scripted = this.#view().branches.filter(({ own }) => !own);
    return scripted.map(({ id, title, steps }) => ({ id, title, steps }));
  }

  /** Goes to the state after this step of an ending, or of the main one. 0 is the start. */
  goto(step: number, ending?: string): void {
    this.#do((core) => core.goto(ending ? core.ending(ending) : 0, stepNumber(step)));
  }

  /** Plays one move, which branches from the lesson. */
  play(move: string): void {
    this.#do((core) => core.play(move));
  }

  /** The present state. A lesson with two sides has a second one. */
  snapshot(second = false): Snapshot {
    return this.#do((core) => core.snapshot(second));
  }

  /** The run up to now, as a lesson file. */
  save(): string {
    return this.#do((core) => core.save(true));
  }

  /** Tries every order from the present moment. */
  explore({
    until,
    drops = 0,
    copies = 0,
    late = 0,
    questions = [],
    most = 100,
  }: Search): Findings {
    const bounds = { until, drops, copies, late };
    return this.#do((core) =>
      using(core.explore({ second: false, bounds, questions }), (explorer) => {
        for (let over = false; !over; ) {
          const { complete, limit } = explorer.advance(SLICE);
          over = complete || limit !== undefined;
        }
        return explorer.findings(this.#lang, most);
      }),
    );
  }

  /** The least score that solves the lesson's challenge, if it has one. */
  prove(): number | undefined {
    if (!this.#view().challenge) return undefined;
    return this.#do((core) =>
      using(core.solve(true), (solver) => {
        for (;;) {
          const hint = solver.advance(SLICE, this.#lang);
          if (hint?.best !== undefined) return hint.best;
          if (hint) throw new Error(hint.text);
        }
      }),
    );
  }

  /** Frees its memory at once, rather than when it is collected. */
  free(): void {
    this.#core.free();
  }

  #do<T>(action: (core: Core) => T): T {
    return attempt(this.#lang, () => action(this.#core));
  }

  #view() {
    const unset = { focus: undefined, eyes: undefined, opened: undefined };
    return this.#do((core) =>
      core.view({ ...unset, lang: this.#lang, by_event: false, log: false }),
    );
  }
}

/** Opens a lesson, given as its text or as a built-in name. */
export async function open(lesson: string, lang: Lang = "en"): Promise<Session> {
  if (/[=\n]/.test(lesson)) return new Session(lesson, lang);
  const source = await builtIn(lesson).catch((thrown: unknown) => {
    throw new Refusal(thrown, lang);
  });
  return new Session(source, lang);
}

/** Checks every move and claim of every ending, and that a challenge can be solved. */
export async function check(lesson: string, lang: Lang = "en"): Promise<void> {
  using(await open(lesson, lang), (session) => session.prove());
}

/** Runs an experiment on this thread. Values are named as the command line's options, with `_`. */
export function lab(
  experiment: Experiment,
  values: Record<string, string | number | boolean> = {},
  lang: Lang = "en",
): Report {
  return attempt(lang, () =>
    using(new Lab(experiment, Object.entries(values).flat().map(String)), (plan) => {
      plan.add(plan.run(0, plan.trials()));
      return plan.report(lang);
    }),
  );
}
