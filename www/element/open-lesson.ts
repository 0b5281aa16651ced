// A lesson while it is on screen, and the Scene that is drawn of it.

import type { ReactiveControllerHost } from "lit";
import { Autoplay } from "../core/autoplay.ts";
import type { Link } from "../core/link.ts";
import type { Player, Progress } from "../core/player.ts";
import type { Desk, Scene } from "../screen/scene.ts";

/** The parts of a scene that outlast the lesson. */
type Surroundings = Pick<Scene, "room" | "open" | "toLab" | "leave" | "toggleFullScreen">;

/** A lesson as it was left, as plain data. */
export interface Bookmark extends Progress {
  desk: Pick<Desk, "bench" | "card" | "wholeQueue">;
  speed: number;
  /** The experiment that it is a trial of. */
  lab?: Link;
}

const momentOf = ({ view }: Player): string => `${view.line} ${view.step} ${view.events}`;

export class OpenLesson {
  readonly autoplay: Autoplay;
  desk: Desk;

  #moment: string;

  constructor(
    private readonly host: ReactiveControllerHost,
    readonly player: Player,
    left?: Bookmark,
  ) {
    this.autoplay = new Autoplay(player);
    if (left) this.autoplay.speed = left.speed;
    this.desk = { ...left?.desk };
    this.#moment = momentOf(player);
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

  bookmark(): Bookmark {
    const { bench, card, wholeQueue } = this.desk;
    const { speed } = this.autoplay;
    return { ...this.player.progress(), desk: { bench, card, wholeQueue }, speed };
  }

  close(): void {
    this.autoplay.stop();
    this.player.core.free();
  }

  #clearDesk(): void {
    const { dialog, strip, fields, wholeQueue, bench, card } = this.desk;
    const moved = this.#moment !== momentOf(this.player);
    this.#moment = momentOf(this.player);
    // The viewer's bench lasts until they come to a step that sets one.
    const arranged = moved && this.player.view.bench ? {} : { bench, card };
    this.desk = { dialog, strip, fields, wholeQueue, ...arranged };
  }
}
