// Keyboard shortcuts, including those that a presentation clicker sends.

import { PICTURES } from "../core/player.ts";
import { nextLang } from "../core/words.ts";
import { help } from "../dialogs/help.ts";
import { explore } from "../explore/open.ts";
import type { Scene } from "../parts/scene.ts";
import { back, forward } from "./transport.ts";

const STEPS: Record<string, -1 | 1> = {
  ArrowRight: 1,
  PageDown: 1,
  " ": 1,
  ArrowLeft: -1,
  PageUp: -1,
};

const modified = (event: KeyboardEvent) => event.ctrlKey || event.metaKey || event.altKey;

/** Which way a key steps, if it does. */
export const stepOf = (event: KeyboardEvent): -1 | 1 | undefined =>
  modified(event) ? undefined : STEPS[event.key];

function actionFor(scene: Scene, { key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const { player, view, autoplay, lang } = scene;
  const size = shiftKey ? "event" : "step";
  const jump = (step: number) => () => {
    autoplay.stop();
    player.goto(view.branch, step);
  };
  if (view.question && /^[1-9]$/.test(key)) return () => player.answer(Number(key) - 1);
  if (STEPS[key]) return () => (STEPS[key] === 1 ? forward : back)(scene, size);
  switch (key.length === 1 ? key.toLowerCase() : key) {
    case "Home":
      return jump(0);
    case "End":
      return jump(view.branches[view.branch]?.steps ?? 0);
    case "p":
      return () => autoplay.toggle();
    case "r":
      return () => [autoplay.stop(), player.rejoin()];
    case "v":
      return () =>
        player.updateView({}, PICTURES[(PICTURES.indexOf(player.picture) + 1) % PICTURES.length]);
    case "o":
      return () => explore(scene);
    case "l":
      return () => scene.setLang(nextLang(lang));
    case "f":
      return scene.toggleFullScreen;
    case "?":
      return () => scene.set({ dialog: help });
    case "Escape":
      return scene.ui.chosen ? () => scene.set({ chosen: undefined }) : undefined;
    default:
      return undefined;
  }
}

/** Handles a key, unless the focused control needs it. A handled key does not propagate. */
export function onKey(scene: Scene, event: KeyboardEvent): void {
  const target = event.composedPath()[0] as Element;
  if (scene.ui.dialog || target.matches("input, textarea")) {
    event.stopPropagation();
    if (event.key !== "Escape" || scene.ui.dialog) return;
  }
  const presses = event.key === " " && target.matches("button, select, summary");
  const action = presses || modified(event) ? undefined : actionFor(scene, event);
  if (presses || action) event.stopPropagation();
  if (!action) return;
  event.preventDefault();
  action();
}
