// What the viewer has typed into the explorer. It lasts as long as the lesson is open.

import type { Player } from "../core/player.ts";
import { refusal } from "../core/words.ts";
import type { Asking, Bounds } from "../core/worker.ts";

export const BOUNDS = ["until", "drops", "copies", "late"] as const;

export class Typed {
  /** The bounds that the viewer has set. The core suggests the others. */
  bounds: Partial<Record<keyof Bounds, string>> = {};
  /** The questions that have been answered, beside the built-in ones. */
  questions: Asking[] = [];
  /** The question that is being typed. */
  draft: Asking = { mode: "ever", about: "" };
  /** Whether to search the second side. */
  second = false;

  /** The bounds that are set, as numbers. */
  readBounds(): Partial<Bounds> {
    const read = ([name, text]: [string, string]) => [name, wholeNumber(name, text)];
    return Object.fromEntries(Object.entries(this.bounds).map(read));
  }
}

const kept = new WeakMap<Player, Map<string, Typed>>();

/** Questions name nodes, so endings with other nodes keep their own. */
export function typedIn(player: Player): Typed {
  const { nodes, sides } = player.view;
  const cast = JSON.stringify([nodes, sides.length]);
  const byCast = kept.get(player) ?? new Map<string, Typed>();
  const typed = byCast.get(cast) ?? new Typed();
  kept.set(player, byCast.set(cast, typed));
  // A last tick that the run has passed is of no more use.
  if (sides.some(({ now }) => now > Number(typed.bounds.until))) delete typed.bounds.until;
  return typed;
}

function wholeNumber(name: string, typed: string): number {
  const text = typed.normalize("NFKC").trim();
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw refusal(
    `${name} must be a whole number from 0 to its limit, not “${text}”`,
    `${name} 必须是从 0 到其上限的整数，不能是“${text}”`,
  );
}
