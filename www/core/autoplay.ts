// Autoplay: a lesson at reading pace, a free run tick by tick.

import type { Player } from "./player.ts";

export const SPEEDS = [0.5, 1, 2, 4, 8, 16];

const TICK_MS = 600;
const STEP_MS = 1500;
const READING_MS = { en: 45, zh: 130 };

export class Autoplay {
  speed = 1;
  #timer?: number;

  constructor(private readonly player: Player) {}

  get playing(): boolean {
    return this.#timer !== undefined;
  }

  /** How long one tick of a free run lasts. */
  get tickMs(): number {
    return TICK_MS / this.speed;
  }

  toggle(): void {
    if (this.playing) {
      this.stop();
      this.player.updateView({});
    } else {
      this.#advance();
    }
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #advance(): void {
    const { player } = this;
    const started = performance.now();
    const moved = player.forward("tick");
    const { say, question } = player.view;
    this.stop();
    if (!moved || question || (player.atEnd && !player.branched)) return;
    const reading = (STEP_MS + say.length * READING_MS[player.lang]) / this.speed;
    const rest = (player.branched ? this.tickMs : reading) - (performance.now() - started);
    this.#timer = window.setTimeout(() => this.#advance(), rest);
  }
}
