// <swim-scope>: one lesson or experiment, in any page.

import { html, LitElement, type PropertyValues } from "lit";
import { live } from "lit/directives/live.js";
import { Autoplay } from "../core/autoplay.ts";
import type { Fault, Lang, Snapshot } from "../core/engine.ts";
import { type Link, writeLink } from "../core/link.ts";
import { Player } from "../core/player.ts";
import { explain, faultOf, langOf } from "../core/words.ts";
import { syncDialog } from "../dialogs/dialog.ts";
import { onKey } from "../screen/keys.ts";
import { Room } from "../screen/room.ts";
import type { Desk, Scene } from "../screen/scene.ts";
import { screen } from "../screen/screen.ts";
import { toggleFullScreen } from "./full-screen.ts";
import { linkOf, startEngine } from "./source.ts";
import { styles } from "./styles.ts";

const SOURCES = ["link", "lesson", "src", "ending", "experiment", "parameters"] as const;

export class SwimScope extends LitElement {
  static override styles = styles;
  static override properties = Object.fromEntries(
    [...SOURCES, "step", "lang"].map((name) => [name, {}]),
  );

  /** A shared link, or its fragment. It takes the place of the other attributes. */
  link?: string;
  /** A built-in lesson's name. */
  lesson?: string;
  /** A lesson file's address. */
  src?: string;
  /** The fork and the step to open at. */
  ending?: string;
  step?: string;
  /** A lab experiment's name, and its parameters as a query string. */
  experiment?: string;
  parameters?: string;

  #open?: { player: Player; autoplay: Autoplay };
  /** The experiment that is on screen, or whose trial is. */
  #lab?: Link;
  #fault?: Fault;
  #loading: Promise<void> = Promise.resolve();
  /** Where the viewer was when the element left the page. */
  #parked?: Link;
  #desk: Desk = {};
  #room = new Room(this);
  #lang: Lang = "en";
  #hadFocus = false;

  /** Settles once the lesson is loaded and drawn, or fails with the cause. */
  get ready(): Promise<void> {
    return this.#settle();
  }

  /** Shows the state after step `step` of the present ending, or of another. 0 is the start. */
  goto(step: number, endingId?: string): void {
    this.#demand((player) => {
      if (endingId) return player.goto(endingId, step);
      const { lines, line } = player.view;
      const ending = lines.findIndex(({ id }) => id === lines[line]?.id);
      player.goto(step > (lines[ending]?.steps ?? 0) ? line : ending, step);
    });
  }

  /** Plays one move, or throws the cause. */
  play(move: string): void {
    this.#demand((player) => player.play(move));
  }

  /** The present state, as plain objects. */
  snapshot(): Snapshot {
    return this.#player.core.snapshot(false);
  }

  /** Replaces the lesson with this text. If it is refused, the lesson on screen stays. */
  load(source: string): Promise<void> {
    this.#load(async () => ({ source }));
    return this.ready;
  }

  /** The fragment of a link to this very view. */
  async fragment(): Promise<string> {
    return writeLink(
      this.#open || !this.#lab ? this.#player.link() : { ...this.#lab, lang: this.#lang },
    );
  }

  /** Prints a handout of the lesson's steps. An experiment prints as it stands. */
  async print(): Promise<void> {
    const scene = this.#scene();
    return scene ? (await import("../share/handout.ts")).printHandout(scene) : print();
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector<HTMLElement>(".frame")?.focus(options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const parked = this.#parked;
    if (parked) this.#load(async () => parked);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#park();
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#hadFocus = Boolean(this.shadowRoot?.activeElement);
    if (changed.has("lang") || !this.hasUpdated) {
      this.#lang = langOf(this.lang || (this.closest<HTMLElement>("[lang]")?.lang ?? ""));
      this.#open?.player.look({ lang: this.#lang });
    }
    if (!this.hasUpdated || [...SOURCES, "step"].some((name) => changed.has(name)))
      this.#load(() => linkOf(this));
  }

  protected override render() {
    const scene = this.#scene();
    const fault = this.#fault && explain(this.#fault, this.#lang);
    return html`<div class="frame" tabindex="-1" lang=${this.#lang === "zh" ? "zh-Hans" : "en"}
      @keydown=${(event: KeyboardEvent) => scene && onKey(scene, event)}>
      ${scene ? html`<div class="screen">${screen(scene)}</div>` : ""}
      ${this.#lab && !scene && !fault ? this.#experiment(this.#lab) : ""}
      ${fault && !scene ? html`<div class="refused"><slot name="start"></slot><p class="error" role="alert">${fault}</p></div>` : ""}
    </div>`;
  }

  protected override updated(): void {
    syncDialog(this.renderRoot, Boolean(this.#desk.dialog));
    // A button that has done its job may be gone, and the keys must go on working.
    if (this.#hadFocus && !this.shadowRoot?.activeElement) this.focus({ preventScroll: true });
  }

  #experiment(link: Link) {
    const changed = ({ detail: { experiment, parameters, lang } }: CustomEvent) => {
      this.#lab = { experiment, parameters };
      this.#lang = lang;
    };
    return html`<swim-lab .experiment=${live(link.experiment)} .parameters=${live(link.parameters)}
      .lang=${live(this.#lang)} @swim-change=${changed}
      @swim-trial=${({ detail }: CustomEvent) => this.#load(async () => ({ source: detail }), this.#lab)}
      ><slot name="start" slot="start"></slot></swim-lab>`;
  }

  get #player(): Player {
    if (!this.#open) throw new Error("No lesson is loaded. Wait for `ready` first.");
    return this.#open.player;
  }

  #demand(action: (player: Player) => void): void {
    this.#open?.autoplay.stop();
    action(this.#player);
    const { fault } = this.#player;
    if (fault) throw new Error(fault[this.#lang]);
  }

  async #settle(): Promise<void> {
    await this.updateComplete;
    let awaited: Promise<void> | undefined;
    while (awaited !== this.#loading) {
      awaited = this.#loading;
      await awaited;
    }
    if (this.#fault) throw new Error(explain(this.#fault, this.#lang), { cause: this.#fault });
    await this.updateComplete;
    await this.renderRoot.querySelector("swim-lab")?.ready;
    this.#room.measureNow();
    await this.updateComplete;
  }

  /** Only the latest request is shown. `lab` is the experiment that it is a trial of. */
  #load(request: () => Promise<Link>, lab?: Link): void {
    const opening = Promise.all([request(), startEngine()]).then(async ([link, engine]) => {
      const lang = link.lang ? langOf(link.lang) : this.#lang;
      if (!link.experiment) return { lab, lang, player: await Player.open(engine, link, lang) };
      await import("../lab/element.ts");
      return { lab: link, lang };
    });
    const loading: Promise<void> = opening.then(
      ({ lab, lang, player }) => {
        if (loading !== this.#loading) return player?.core.free();
        this.#lab = lab;
        if (player) return this.#show(player);
        this.#close();
        this.#fault = this.#parked = undefined;
        this.#lang = lang;
        this.requestUpdate();
      },
      (error: unknown) => {
        if (loading !== this.#loading) return;
        this.#fault = faultOf(error);
        if (this.#open) this.#open.player.fault = this.#fault;
        this.requestUpdate();
      },
    );
    this.#loading = loading;
  }

  #show(player: Player): void {
    this.#close();
    this.#open = { player, autoplay: new Autoplay(player) };
    this.#fault = this.#parked = undefined;
    this.#lang = player.lang;
    this.#desk = {};
    player.addEventListener("change", () => this.#changed());
    player.addEventListener("answer", (event) =>
      this.#tell("swim-answer", (event as CustomEvent).detail),
    );
    if (this.isConnected) this.#changed();
    else this.#park();
  }

  #park(): void {
    const source = this.#open?.player.lesson.source;
    try {
      this.#parked = this.#open?.player.link();
    } catch {
      // A run that is too long to save starts afresh.
      this.#parked = { source };
    }
    this.#close();
  }

  #close(): void {
    this.#open?.autoplay.stop();
    this.#open?.player.core.free();
    this.#open = undefined;
  }

  #changed(): void {
    const { view, branched, lang } = this.#player;
    const { title, step, lines, line } = view;
    const { dialog, strip, fields, wholeQueue, bench, card } = this.#desk;
    // The viewer's bench lasts until the lesson sets one.
    this.#desk = { dialog, strip, fields, wholeQueue, ...(view.bench ? {} : { bench, card }) };
    this.requestUpdate();
    this.#tell("swim-change", { title, step, ending: lines[line]?.id, branched, lang });
  }

  #tell(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #scene(): Scene | undefined {
    if (!this.#open) return undefined;
    const { player } = this.#open;
    return {
      ...this.#open,
      view: player.view,
      lang: player.lang,
      room: this.#room,
      desk: this.#desk,
      set: (change) => {
        Object.assign(this.#desk, change);
        this.requestUpdate();
      },
      open: (source) => this.#load(async () => ({ source, view: player.link().view })),
      speak: (lang) => {
        this.#lang = lang;
        player.look({ lang });
      },
      toLab: this.#lab && (() => this.#load(async () => ({ ...this.#lab }))),
      leave: (direction) => this.#tell("swim-leave", { direction }),
      toggleFullScreen: () => toggleFullScreen(this),
    };
  }
}
