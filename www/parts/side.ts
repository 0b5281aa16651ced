// Facts about one side of a run: its setup, its cut links and its flaws.

import { html } from "lit";
import type { SideView, View } from "../core/engine.ts";
import { words } from "../core/words.ts";
import type { Scene } from "./scene.ts";

const FLAW_ON = words("Flaw on:", "已开启缺陷：");

export const setting = (side: SideView, key: string): string =>
  side.setup.find(([known]) => known === key)?.[1] ?? "";

/** Whether the two sides run different detectors. */
export const mixesDetectors = ({ sides }: View): boolean =>
  new Set(sides.map((side) => setting(side, "detector"))).size > 1;

export const isCut = (side: SideView, from: number, to: number): boolean =>
  side.cards[from]?.cut_from.includes(to) ?? false;

/** A red badge for the flaws that are on. */
export function flaws({ lang }: Scene, side: SideView) {
  if (side.flaws.length === 0) return "";
  return html`<span class="badge flaw" title=${side.flaws.map(([, effect]) => effect).join("\n")}>
    ${FLAW_ON[lang]} ${side.flaws.map(([name]) => name).join(", ")}
  </span>`;
}
