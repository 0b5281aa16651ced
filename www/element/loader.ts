// What an element shows. Only the latest request counts, and a refused one changes nothing.
// An element that has left the page holds no wasm memory, only a link to come back by.

import type { ReactiveController, ReactiveElement } from "lit";
import type { Fault, Lang } from "../core/engine.ts";
import { builtIn, isBuiltIn } from "../core/lessons.ts";
import type { Link } from "../core/link.ts";
import { Player } from "../core/player.ts";
import { faultOf, langOf } from "../core/words.ts";
import { OpenLesson } from "./open-lesson.ts";
import { startEngine } from "./source.ts";

export class Loader implements ReactiveController {
  lesson?: OpenLesson;
  /** The experiment that is on screen, or whose trial is. */
  lab?: Link;
  /** Why the latest request was refused. */
  fault?: Fault;

  #lang: Lang = "en";
  #loading?: Promise<void>;
  #parked?: Link;

  constructor(
    private readonly host: ReactiveElement,
    private readonly onShow: (player: Player) => void,
  ) {
    host.addController(this);
  }

  get lang(): Lang {
    return this.lesson?.player.lang ?? this.#lang;
  }

  set lang(lang: Lang) {
    this.#lang = lang;
    this.lesson?.player.look({ lang });
  }

  /** `lab` is the experiment that the request is a trial of. */
  load(request: Link | Promise<Link>, lab?: Link): void {
    const loading: Promise<void> = this.#open(request).then(
      ({ link, lang, player }) => {
        if (loading !== this.#loading) return player?.core.free();
        this.lesson?.close();
        this.lesson = player && new OpenLesson(this.host, player);
        this.lab = player ? lab : link;
        this.#lang = lang;
        if (request !== this.#parked) this.fault = undefined;
        this.#parked = undefined;
        this.#finish();
        if (this.lesson) this.onShow(this.lesson.player);
      },
      (error: unknown) => {
        if (loading !== this.#loading) return;
        this.fault = faultOf(error);
        if (this.lesson) this.lesson.player.fault = this.fault;
        // What cannot be reopened is not tried again.
        if (request === this.#parked) this.#parked = undefined;
        this.#finish();
      },
    );
    this.#loading = loading;
  }

  /** Waits until no request is under way. */
  async settled(): Promise<void> {
    while (this.#loading) await this.#loading;
  }

  hostConnected(): void {
    this.#followHost();
  }

  /** An element that is only being moved is back by the next microtask, and keeps everything. */
  hostDisconnected(): void {
    queueMicrotask(() => this.#followHost());
  }

  async #open(request: Link | Promise<Link>): Promise<{ link: Link; lang: Lang; player?: Player }> {
    const fetchLesson = async () => {
      const link = await request;
      if (link.lesson && isBuiltIn(link.lesson)) await builtIn(link.lesson);
      return link;
    };
    // The lesson is fetched while the engine compiles.
    const [link, engine] = await Promise.all([fetchLesson(), startEngine()]);
    const lang = link.lang ? langOf(link.lang) : this.lang;
    if (link.experiment) {
      await import("../lab/element.ts");
      return { link, lang };
    }
    const player = await Player.open(engine, link, lang);
    if (player.view.challenge)
      player.referee = await (await import("../challenge/referee.ts")).appoint(player);
    return { link, lang, player };
  }

  #finish(): void {
    this.#loading = undefined;
    this.#followHost();
    this.host.requestUpdate();
  }

  #followHost(): void {
    if (this.host.isConnected) {
      if (this.#parked && !this.#loading) this.load(this.#parked, this.lab);
    } else if (this.lesson) {
      this.#lang = this.lang;
      this.#parked = this.lesson.bookmark();
      this.lesson.close();
      this.lesson = undefined;
    }
  }
}
