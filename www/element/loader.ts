// What an element shows. Only the latest request counts, and a refused one changes nothing.
// An element that has left the page holds no wasm memory, only a bookmark to come back by.

import type { ReactiveController, ReactiveElement } from "lit";
import { isRetryable, tryAgain } from "../core/download.ts";
import type { Lang, LocalizedError } from "../core/engine.ts";
import { compileFull } from "../core/full.ts";
import { builtIn, isBuiltIn } from "../core/lessons.ts";
import type { Link } from "../core/link.ts";
import { Player } from "../core/player.ts";
import { langOf, toLocalizedError } from "../core/words.ts";
import { type Bookmark, OpenLesson } from "./open-lesson.ts";
import { startEngine } from "./source.ts";

/** Where a page stores bookmarks, so that lessons reopen as they were left. */
export interface BookmarkStore {
  /** How the first lesson was left, if it has been open before. */
  readonly bookmark?: Bookmark;
  keep(bookmark: Bookmark): void;
  /** The lesson has been replaced, or removed from the page. */
  closed(bookmark: Bookmark): void;
}

interface Request {
  link: Link | (() => Promise<Link>);
  /** The experiment that it is a trial of. */
  lab?: Link;
  /** Takes the link's place, if its lesson is still the same. */
  bookmark?: Bookmark;
}

interface Opened {
  link: Link;
  lang: Lang;
  player?: Player;
  /** The bookmark, if it was followed. */
  left?: Bookmark;
}

export class Loader implements ReactiveController {
  lesson?: OpenLesson;
  /** The experiment that is on screen, or whose trial is. */
  lab?: Link;
  /** Why the latest request was refused. */
  error?: LocalizedError;

  #lang: Lang = "en";
  #loading?: Promise<void>;
  #suspended?: Request;
  #refused?: Request;

  constructor(
    private readonly host: ReactiveElement & { bookmarkStore?: BookmarkStore },
    private readonly onShow: (player: Player) => void,
  ) {
    host.addController(this);
  }

  get lang(): Lang {
    return this.lesson?.player.lang ?? this.#lang;
  }

  set lang(lang: Lang) {
    this.#lang = lang;
    this.lesson?.player.updateView({ lang });
  }

  load(request: Request): void {
    const loading: Promise<void> = this.#open(request).then(
      ({ link, lang, player, left }) => {
        if (loading !== this.#loading) return player?.core.free();
        this.#close();
        this.lesson = player && new OpenLesson(this.host, player, left);
        this.lab = player ? (left?.lab ?? request.lab) : link;
        this.#lang = lang;
        if (request !== this.#suspended) this.error = undefined;
        this.#suspended = this.#refused = undefined;
        this.#finish();
        if (this.lesson) this.onShow(this.lesson.player);
      },
      (error: unknown) => {
        if (loading !== this.#loading) return;
        this.error = toLocalizedError(error);
        this.#refused = request;
        if (this.lesson) this.lesson.player.error = this.error;
        // What cannot be reopened is not tried again.
        if (request === this.#suspended) this.#suspended = undefined;
        this.#finish();
      },
    );
    this.#loading = loading;
  }

  /** Whether there is nothing to show because of a transient error. */
  get stalled(): boolean {
    return !this.lesson && isRetryable(this.error);
  }

  readonly retry = (): void => {
    const [error, request] = [this.error, this.#refused];
    if (!this.lesson && request && isRetryable(error)) tryAgain(error, () => this.load(request));
  };

  bookmark(): Bookmark | undefined {
    return this.lesson && { ...this.lesson.bookmark(), lab: this.lab };
  }

  /** Waits until no request is under way. */
  async settled(): Promise<void> {
    while (this.#loading) await this.#loading;
  }

  hostConnected(): void {
    addEventListener("online", this.retry);
    this.#followHost();
  }

  /** An element that is only being moved is back by the next microtask, and keeps everything. */
  hostDisconnected(): void {
    removeEventListener("online", this.retry);
    queueMicrotask(() => this.#followHost());
  }

  async #open(request: Request): Promise<Opened> {
    const fetchLesson = async () => {
      const link = typeof request.link === "function" ? await request.link() : request.link;
      if (link.lesson && isBuiltIn(link.lesson)) await builtIn(link.lesson);
      return link;
    };
    // The lesson is fetched while the engine compiles.
    const [link, engine] = await Promise.all([fetchLesson(), startEngine()]);
    const { bookmark } = request;
    const lang = langOf((bookmark?.link ?? link).lang || this.lang);
    if (link.experiment) {
      // Once it is shown, the lab needs no connection.
      await Promise.all([
        import("../lab/element.ts"),
        import("../share/experiment.ts"),
        compileFull(),
      ]);
      return { link, lang };
    }
    const resumed = bookmark && (await Player.resume(engine, bookmark, lang));
    const player = resumed ?? (await Player.open(engine, link, lang));
    if (player.view.challenge) await attachReferee(player, Boolean(resumed));
    return { link, lang, player, left: resumed && bookmark };
  }

  /** Frees the lesson, and returns its bookmark if it may be reopened. */
  #close(suspending = false): Bookmark | undefined {
    const { bookmarkStore } = this.host;
    const bookmark = suspending || bookmarkStore ? this.bookmark() : undefined;
    if (bookmark) bookmarkStore?.closed(bookmark);
    this.lesson?.close();
    this.lesson = undefined;
    return bookmark;
  }

  #finish(): void {
    this.#loading = undefined;
    this.#followHost();
    this.host.requestUpdate();
  }

  #followHost(): void {
    if (this.host.isConnected) {
      if (this.#suspended && !this.#loading) this.load(this.#suspended);
    } else if (this.lesson) {
      this.#lang = this.lang;
      const bookmark = this.#close(true);
      this.#suspended = bookmark && { link: bookmark.link, bookmark };
    }
  }
}

async function attachReferee(player: Player, resumed: boolean): Promise<void> {
  const { branch, step } = player.view;
  try {
    player.referee = await (await import("../challenge/referee.ts")).createReferee(player);
  } catch (error) {
    player.core.free();
    throw error;
  }
  // `createReferee` skips an opening with no narration, but the viewer may have gone back to it.
  if (resumed && player.view.step !== step) player.goto(branch, step);
}
