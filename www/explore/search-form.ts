// What the viewer has typed into the explorer. It lasts as long as the lesson is open.

import type { Player } from "../core/player.ts";
import { makeError } from "../core/words.ts";
import type { Asking, Bounds } from "../core/worker.ts";

export const BOUNDS = ["until", "drops", "copies", "late"] as const;

export class SearchForm {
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

const forms = new WeakMap<Player, Map<string, SearchForm>>();

/** Questions name nodes, so endings with other nodes keep their own. */
export function formOf(player: Player): SearchForm {
  const { nodes, sides } = player.view;
  const key = JSON.stringify([nodes, sides.length]);
  const byNodes = forms.get(player) ?? new Map<string, SearchForm>();
  const form = byNodes.get(key) ?? new SearchForm();
  forms.set(player, byNodes.set(key, form));
  // Forget an `until` that the run has already passed.
  if (sides.some(({ now }) => now > Number(form.bounds.until))) delete form.bounds.until;
  return form;
}

function wholeNumber(name: string, input: string): number {
  const text = input.normalize("NFKC").trim();
  if (/^\d+$/.test(text) && Number(text) < 2 ** 32) return Number(text);
  throw makeError(
    `${name} must be a whole number from 0 to its limit, not “${text}”`,
    `${name} 必须是从 0 到其上限的整数，不能是“${text}”`,
  );
}
