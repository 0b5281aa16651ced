// A lesson while it is on screen, and the Scene that is drawn of it.

import type { ReactiveControllerHost } from "lit";
import { Autoplay } from "../core/autoplay.ts";
import type { Link } from "../core/link.ts";
import { momentOf, type Player, type PlayerState } from "../core/player.ts";
import type { Scene, UiState } from "../parts/scene.ts";

/** The parts of a scene that the element provides. */
type HostControls = Pick<
  Scene,
  "viewport" | "open" | "toLab" | "leave" | "toggleFullScreen" | "share"
>;

/** A lesson as it was left, as plain data. */
export interface Bookmark extends PlayerState {
  ui: Pick<UiState, "bench" | "card" | "wholeQueue">;
  speed: number;
  /** The experiment that it is a trial of. */
  lab?: Link;
}

export class OpenLesson {
  readonly autoplay: Autoplay;
  ui: UiState;

  #moment: string;

  constructor(
    private readonly host: ReactiveControllerHost,
    readonly player: Player,
    left?: Bookmark,
  ) {
    this.autoplay = new Autoplay(player);
    if (left) this.autoplay.speed = left.speed;
    this.ui = { ...left?.ui };
    this.#moment = momentOf(player.view);
    player.addEventListener("change", () => this.#resetUi());
  }

  scene(controls: HostControls): Scene {
    const { player, autoplay, ui } = this;
    return {
      ...controls,
      player,
      autoplay,
      ui,
      view: player.view,
      lang: player.lang,
      set: (change) => {
        Object.assign(this.ui, change);
        this.host.requestUpdate();
      },
      setLang: (lang) => player.updateView({ lang }),
    };
  }

  bookmark(): Bookmark {
    const { bench, card, wholeQueue } = this.ui;
    const { speed } = this.autoplay;
    return { ...this.player.state(), ui: { bench, card, wholeQueue }, speed };
  }

  close(): void {
    this.autoplay.stop();
    this.player.core.free();
  }

  #resetUi(): void {
    const { dialog, strip, fields, wholeQueue, bench, card } = this.ui;
    const moved = this.#moment !== momentOf(this.player.view);
    this.#moment = momentOf(this.player.view);
    // The viewer's bench lasts until they come to a step that sets one.
    const arranged = moved && this.player.view.bench ? {} : { bench, card };
    this.ui = { dialog, strip, fields, wholeQueue, ...arranged };
  }
}
