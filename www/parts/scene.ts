// What every part of the screen is drawn from.

import type { Autoplay } from "../core/autoplay.ts";
import type { Bench, Lang, View } from "../core/engine.ts";
import type { Player } from "../core/player.ts";
import { words } from "../core/words.ts";
import type { Viewport } from "./viewport.ts";

export interface Scene {
  player: Player;
  view: View;
  lang: Lang;
  autoplay: Autoplay;
  viewport: Viewport;
  ui: UiState;
  /** Updates the UI state, and redraws. */
  set(change: UiState): void;
  /** Replaces the lesson. */
  open(source: string): void;
  /** Switches the language. */
  setLang(lang: Lang): void;
  /** Returns to the experiment that this run is a trial of. */
  toLab?: () => void;
  /** Tells the page that the viewer has stepped off the lesson's start (-1) or end (1). */
  leave(direction: -1 | 1): void;
  toggleFullScreen(): void;
  /** Opens the Share dialog. */
  share(scene: Scene): void;
}

/** Selections, drags and open dialogs. None of it is part of the run. */
export interface UiState {
  dialog?: Dialog;
  /** A strip under the header, for a run that the explorer found. */
  strip?: (scene: Scene) => unknown;
  /** The key of the chosen pending event. */
  chosen?: string;
  /** Whether it was chosen in the picture, rather than in the queue. */
  onArrow?: boolean;
  /** Whether the viewer is typing a tick to delay it to. */
  delaying?: boolean;
  /** Whether the queue lists every event. */
  wholeQueue?: boolean;
  /** Where a dragged arrow's tip would land. */
  landing?: { key: string; x: number; text: string };
  /** Where a dragged row or card would land: before the one at this place. */
  gap?: number;
  /** The viewer's own arrangement of the merge bench, and the card that is explained. */
  bench?: Bench;
  card?: number;
  /** The setup's fields, as typed. */
  fields?: Record<string, string>;
}

export type Dialog = (scene: Scene) => { title: string; body: unknown };

/** A node's name. */
export const nameOf = ({ view }: Scene, node: number): string => view.nodes[node] ?? "";

const SIDES = words(["Left", "Right"], ["左", "右"]);

/** What lessons call a side, also on a screen so narrow that it is above or below the other. */
export const sideName = (lang: Lang, side: number): string => SIDES[lang][side] ?? "";
