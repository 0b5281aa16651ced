// A lesson while it is on screen, and the Scene that is drawn of it.

import type { ReactiveControllerHost } from "lit";
import { Autoplay } from "../core/autoplay.ts";
import type { Link } from "../core/link.ts";
import type { Player } from "../core/player.ts";
import type { Desk, Scene } from "../screen/scene.ts";

/** The parts of a scene that outlast the lesson. */
type Surroundings = Pick<Scene, "room" | "open" | "toLab" | "leave" | "toggleFullScreen">;

export class OpenLesson {
  readonly autoplay: Autoplay;
  desk: Desk = {};

  constructor(
    private readonly host: ReactiveControllerHost,
    readonly player: Player,
  ) {
    this.autoplay = new Autoplay(player);
    player.addEventListener("change", () => this.#clearDesk());
  }

  scene(surroundings: Surroundings): Scene {
    const { player, autoplay, desk } = this;
    return {
      ...surroundings,
      player,
      autoplay,
      desk,
      view: player.view,
      lang: player.lang,
      set: (change) => {
        Object.assign(this.desk, change);
        this.host.requestUpdate();
      },
      speak: (lang) => player.look({ lang }),
    };
  }

  /** A link to come back by. A run that is too long to save starts afresh. */
  bookmark(): Link {
    try {
      return this.player.link();
    } catch {
      return { source: this.player.lesson.source };
    }
  }

  close(): void {
    this.autoplay.stop();
    this.player.core.free();
  }

  #clearDesk(): void {
    const { dialog, strip, fields, wholeQueue, bench, card } = this.desk;
    // The viewer's bench lasts until the lesson sets one.
    const arranged = this.player.view.bench ? {} : { bench, card };
    this.desk = { dialog, strip, fields, wholeQueue, ...arranged };
  }
}
