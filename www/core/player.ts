// One lesson on screen: the core's session, and the viewer's view options.

import type {
  Core,
  Engine,
  Lang,
  LocalizedError,
  Picture,
  SavedHistory,
  StepSize,
  View,
  ViewOptions,
} from "./engine.ts";
import { type Link, sourceOf } from "./link.ts";
import { makeError, toLocalizedError } from "./words.ts";

export const PICTURES: Picture[] = ["lanes", "ring", "ledger", "bench"];
/** For `ViewOptions.eyes`: show the whole cluster, even if the lesson picks one node's point of view. */
export const GLOBAL_VIEW = -1;

/** A larger cluster opens in the ring. */
const MAX_LANES = 12;

/** The picture, the watched member and the point of view that a link asks for. */
export function viewOptionsOf(link: Link) {
  const [focus, eyes] = [link.focus, link.eyes].map((node) => (node ? +node | 0 : undefined));
  const picture = PICTURES.find((it) => it === link.view);
  return { picture, focus: focus && Math.abs(focus), eyes };
}

/** Identifies the position in the history that a view shows. */
export const momentOf = ({ branch, step, events }: View): string => `${branch} ${step} ${events}`;

export interface Answer {
  question: string;
  choice: number;
  text: string;
  right: boolean;
}

/** Everything needed to restore a player. */
export interface PlayerState {
  /** Opens the same lesson with the same view options. */
  link: Link;
  /** The text of a built-in lesson, which a later version of the site may have changed. */
  builtIn?: string;
  history: SavedHistory;
  byEvent: boolean;
  choice?: number;
}

/** What a challenge adds to a lesson. */
export interface Referee {
  /** Why these moves may not be made now, if they may not. */
  whyRefused(...moves: string[]): LocalizedError | undefined;
  /** The move that Next stands for, where the run has no further step. */
  next(size: StepSize): string | undefined;
  /** Draws how the attempt stands. */
  strip(scene: unknown): unknown;
}

/** Sends `change` after every action, and `answer` when a question or a challenge is settled. */
export class Player extends EventTarget {
  view: View;
  /** Why the last action was refused. */
  error?: LocalizedError;
  /** The choice that the viewer made, while its verdict is on screen. */
  choice?: number;
  /** In a challenge, it must allow every move. */
  referee?: Referee;

  #picture?: Picture;
  /** The saved run that it was opened with, which stands in for a lesson that no longer fits it. */
  #initialRun?: string;

  private constructor(
    readonly engine: Engine,
    readonly core: Core,
    /** The lesson's text, and its name if it is built in. */
    readonly lesson: { source: string; name?: string },
    readonly options: ViewOptions,
  ) {
    super();
    this.view = core.view(options);
  }

  /** Opens the view that a link describes. */
  static async open(engine: Engine, link: Link, lang: Lang): Promise<Player> {
    const { run, ending, step } = link;
    const { name, source } = await sourceOf(link);
    const core = run ? engine.Core.restore(run, source) : new engine.Core(source);
    try {
      if (!run) core.goto(ending ? core.ending(ending) : 0, stepNumber(step ?? 0));
    } catch (error) {
      core.free();
      throw error;
    }
    const { picture, focus, eyes } = viewOptionsOf(link);
    const options = { lang, focus, eyes, opened: undefined, by_event: false, log: false };
    const player = new Player(engine, core, { source, name }, options);
    player.#picture = picture;
    player.#initialRun = run;
    return player;
  }

  /** Opens a player as it was left, unless its lesson has changed since. */
  static async resume(engine: Engine, state: PlayerState, lang: Lang): Promise<Player | undefined> {
    const player = await Player.open(engine, state.link, lang);
    const { core, lesson } = player;
    const same = lesson.source === (state.builtIn ?? state.link.source);
    if (same) player.act(() => core.set_history(state.history));
    if (!same || player.error) {
      core.free();
      return undefined;
    }
    player.choice = state.choice;
    player.updateView({ by_event: state.byEvent }, viewOptionsOf(state.link).picture);
    return player;
  }

  /** The link that opens this very view. */
  link(): Link {
    const { branch, step, events } = this.view;
    return this.#linkTo(branch + step + events > 0 ? this.core.save(false) : undefined);
  }

  /** Unlike a link, it holds every step of every branch, and has no limit of size. */
  state(): PlayerState {
    const { lesson, options, choice } = this;
    return {
      link: this.#linkTo(this.#initialRun),
      builtIn: lesson.name && lesson.source,
      history: this.core.history(),
      byEvent: options.by_event,
      choice,
    };
  }

  #linkTo(run: string | undefined): Link {
    const { name, source } = this.lesson;
    const { lang, focus, eyes } = this.options;
    return {
      ...(name === undefined ? { source } : { lesson: name }),
      run,
      lang,
      view: this.#picture,
      focus: focus?.toString(),
      eyes: eyes?.toString(),
    };
  }

  get lang(): Lang {
    return this.options.lang;
  }

  /** The picture that the viewer has chosen instead of the lesson's. */
  get chosenPicture(): Picture | undefined {
    return this.#picture;
  }

  get picture(): Picture {
    const { picture, nodes } = this.view;
    return this.#picture ?? (picture === "lanes" && nodes.length > MAX_LANES ? "ring" : picture);
  }

  /** Whether the viewer has left the script. */
  get branched(): boolean {
    return this.view.branches[this.view.branch]?.own ?? false;
  }

  /** Whether the present ending or branch has no more steps. */
  get atEnd(): boolean {
    return this.view.step === this.view.branches[this.view.branch]?.steps;
  }

  /** Acts on the core. If that is refused, nothing changes and `error` says why. */
  act<T>(action: (core: Core) => T, size: StepSize = "step"): T | undefined {
    try {
      const result = action(this.core);
      this.options.by_event = size === "event";
      this.error = this.choice = undefined;
      return result;
    } catch (error) {
      this.error = toLocalizedError(error);
      return undefined;
    } finally {
      this.updateView({});
    }
  }

  /** Shows an error to the viewer. */
  report(error: unknown): void {
    this.error = toLocalizedError(error);
    this.updateView({});
  }

  /** Changes the view options, recomputes the view and sends `change`. */
  updateView(change: Partial<ViewOptions>, picture = this.#picture): void {
    const asked = this.view.picture;
    this.view = this.core.view(Object.assign(this.options, change));
    // When the lesson switches picture, that overrides the viewer's choice.
    this.#picture = this.view.picture === asked ? picture : undefined;
    this.dispatchEvent(new Event("change"));
  }

  /** Steps forward, and returns whether it moved. */
  forward(size: StepSize): boolean {
    if (!this.referee || !this.atEnd)
      return this.act((core) => core.forward(size, this.view.eyes), size) ?? false;
    const move = this.referee.next(size);
    if (move) this.play(move);
    else this.updateView({});
    return move !== undefined;
  }

  back(size: StepSize): void {
    this.act((core) => core.back(size, this.view.eyes), size);
  }

  /** A branch is given by its place, or by its ending's id. */
  goto(branch: number | string, step: number): void {
    this.act((core) =>
      core.goto(typeof branch === "string" ? core.ending(branch) : branch, stepNumber(step)),
    );
  }

  /** Plays each move as a step. */
  play(...moves: string[]): void {
    this.act((core) => {
      const error = this.referee?.whyRefused(...moves);
      if (error) throw error;
      for (const move of moves) core.play(move, this.view.eyes);
    });
  }

  rejoin(): void {
    this.act((core) => core.rejoin());
  }

  /** Answers the open question, and lets the run show whether that was right. */
  answer(choice: number): void {
    const { question } = this.view;
    if (!question?.choices[choice] || !this.forward("step")) return;
    this.choice = choice;
    const { text = "", right = false } = this.view.answers[choice] ?? {};
    const detail: Answer = { question: question.text, choice, text, right };
    this.dispatchEvent(new CustomEvent("answer", { detail }));
  }
}

export function stepNumber(step: string | number): number {
  const number = Number(step);
  if (number >>> 0 === number) return number;
  throw makeError(
    `A step is a whole number from 0, not “${step}”.`,
    `步数必须是从 0 开始的整数，不能是“${step}”。`,
  );
}
