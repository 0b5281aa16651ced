// <swim-scope>: one lesson or experiment, in any page.

import { html, LitElement, type PropertyValues } from "lit";
import type { Snapshot } from "../core/engine.ts";
import { writeLink } from "../core/link.ts";
import type { Player } from "../core/player.ts";
import { explain, tagOf } from "../core/words.ts";
import { preloadExplorer } from "../explore/open.ts";
import { emit, langOfElement } from "../parts/dom.ts";
import { syncDialog } from "../parts/modal.ts";
import type { Scene } from "../parts/scene.ts";
import { Viewport } from "../parts/viewport.ts";
import { onKey, stepOf } from "../screen/keys.ts";
import { screen } from "../screen/screen.ts";
import { styles } from "../screen/styles.ts";
import { experiment } from "./experiment.ts";
import { toggleFullScreen } from "./full-screen.ts";
import { type BookmarkStore, Loader } from "./loader.ts";
import type { Bookmark } from "./open-lesson.ts";
import { refused } from "./refused.ts";
import { share } from "./share.ts";
import { linkOf } from "./source.ts";

const SOURCES = ["link", "lesson", "src", "ending", "step", "experiment", "parameters"] as const;

export class SwimScope extends LitElement {
  static override styles = styles;
  static override properties = Object.fromEntries([...SOURCES, "lang"].map((name) => [name, {}]));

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
  /** For the site, which brings its lessons back after a reload. */
  bookmarkStore?: BookmarkStore;

  #loader = new Loader(this, (player) => this.#follow(player));
  #viewport = new Viewport(this);
  #hadFocus = false;

  /** Settles once the lesson is loaded and drawn, or fails with the cause. */
  get ready(): Promise<void> {
    return this.#settle();
  }

  /** Shows the state after step `step` of the present ending, or of another. 0 is the start. */
  goto(step: number, endingId?: string): void {
    this.#actOrThrow((player) => {
      if (endingId) return player.goto(endingId, step);
      const { branches, branch } = player.view;
      const ending = branches.findIndex(({ id }) => id === branches[branch]?.id);
      player.goto(step > (branches[ending]?.steps ?? 0) ? branch : ending, step);
    });
  }

  /** Plays one move, or throws the cause. */
  play(move: string): void {
    this.#actOrThrow((player) => player.play(move));
  }

  /** The present state, as plain objects. `second` asks for the right side of a comparison. */
  snapshot(second = false): Snapshot {
    return this.#player.core.snapshot(second);
  }

  /** Replaces the lesson with this text. If it is refused, the lesson on screen stays. */
  load(source: string): Promise<void> {
    this.#loader.load({ link: { source } });
    return this.ready;
  }

  /** The fragment of a link to this very view. */
  async fragment(): Promise<string> {
    const { lesson, lab, lang } = this.#loader;
    return writeLink(lesson || !lab ? this.#player.link() : { ...lab, lang });
  }

  /** For a `bookmarkStore`: the lesson as it is now. */
  bookmark(): Bookmark | undefined {
    return this.#loader.bookmark();
  }

  /** Prints a handout of the lesson's steps. An experiment prints as it stands. */
  async print(): Promise<void> {
    const scene = this.#scene();
    if (!scene) return print();
    const { printHandout } = await import("../share/handout.ts").catch((error: unknown) => {
      scene.player.report(error);
      throw error;
    });
    return printHandout(scene);
  }

  override focus(options?: FocusOptions): void {
    this.renderRoot?.querySelector<HTMLElement>(".frame")?.focus(options);
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.#hadFocus = Boolean(this.shadowRoot?.activeElement);
    if (changed.has("lang") || !this.hasUpdated) this.#loader.lang = langOfElement(this);
    const link = () => linkOf(this);
    if (!this.hasUpdated) this.#loader.load({ link, bookmark: this.bookmarkStore?.bookmark });
    else if (SOURCES.some((name) => changed.has(name))) this.#loader.load({ link });
  }

  protected override render() {
    const { lab, error, lang } = this.#loader;
    const scene = this.#scene();
    const preload = () => preloadExplorer(scene);
    return html`<div class="frame ${this.#viewport.stacked ? "stacked" : ""}" tabindex="-1" lang=${tagOf(lang)}
      @keydown=${(event: KeyboardEvent) => (scene ? onKey(scene, event) : this.#onKeyWhileStalled(event))}
      @keyup=${preload} @pointerup=${preload}>
      ${scene ? html`<div class="screen">${screen(scene)}</div>` : ""}
      ${lab && !scene && !error ? experiment(this.#loader) : ""}
      ${error && !scene ? html`<div class="refused"><slot name="start"></slot>${refused(error, lang, this.#loader.retry)}</div>` : ""}
    </div>`;
  }

  protected override updated(): void {
    syncDialog(this.renderRoot, Boolean(this.#loader.lesson?.ui.dialog));
    // The focused button may have been removed, and the keyboard must keep working.
    if (this.#hadFocus && !this.shadowRoot?.activeElement) this.focus({ preventScroll: true });
  }

  /** Keeps a presentation clicker working while offline: Next retries, and Back leaves. */
  #onKeyWhileStalled(event: KeyboardEvent): void {
    const direction = stepOf(event);
    if (!direction || !this.#loader.stalled) return;
    event.preventDefault();
    event.stopPropagation();
    if (direction > 0) this.#loader.retry();
    else emit(this, "swim-leave", { direction });
  }

  get #player(): Player {
    const { lesson } = this.#loader;
    if (!lesson) throw new Error("No lesson is loaded. Wait for `ready` first.");
    return lesson.player;
  }

  #actOrThrow(action: (player: Player) => void): void {
    this.#loader.lesson?.autoplay.stop();
    action(this.#player);
    const { error, lang } = this.#player;
    if (error) throw new Error(error[lang]);
  }

  async #settle(): Promise<void> {
    await this.updateComplete;
    await this.#loader.settled();
    const { error, lang } = this.#loader;
    if (error) throw new Error(explain(error, lang), { cause: error });
    await this.updateComplete;
    await this.renderRoot.querySelector("swim-lab")?.ready;
    this.#viewport.measureNow();
    await this.updateComplete;
  }

  /** Forwards the player's events as `swim-change` and `swim-answer`. */
  #follow(player: Player): void {
    const changed = () => {
      const { view, branched, lang } = player;
      const { title, step, branches, branch } = view;
      this.requestUpdate();
      emit(this, "swim-change", { title, step, ending: branches[branch]?.id, branched, lang });
    };
    player.addEventListener("change", changed);
    player.addEventListener("answer", (event) =>
      emit(this, "swim-answer", (event as CustomEvent).detail),
    );
    changed();
  }

  #scene(): Scene | undefined {
    const { lesson, lab } = this.#loader;
    return lesson?.scene({
      viewport: this.#viewport,
      open: (source) => this.#loader.load({ link: { source, view: lesson.player.chosenPicture } }),
      toLab: lab && (() => this.#loader.load({ link: lab })),
      leave: (direction) => emit(this, "swim-leave", { direction }),
      toggleFullScreen: () => toggleFullScreen(this),
      share,
    });
  }
}
