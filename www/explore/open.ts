// The explorer's button. The explorer itself is fetched on the viewer's first input.

import { html } from "lit";
import { compileFull, isOnlyModule } from "../core/full.ts";
import { toLocalizedError, words } from "../core/words.ts";
import type { Scene } from "../parts/scene.ts";

export const TITLE = words("Try every order", "试遍所有顺序");

/** An error while preloading recurs on the click, and is shown then. */
const ignore = () => {};

function load() {
  compileFull().catch(ignore);
  return import("./dialog.ts");
}

export async function explore(scene: Scene): Promise<void> {
  scene.autoplay.stop();
  try {
    (await load()).showExplorer(scene);
  } catch (error) {
    scene.player.error = toLocalizedError(error);
    scene.set({});
  }
}

const warmUp = (scene: Scene) => () => load().then((it) => it.searchAhead(scene), ignore);

let preloaded = false;

/** A key or a tap has no hover before it, so the first input of any kind preloads the explorer. */
export function preloadExplorer(scene: Scene | undefined): void {
  if (!scene || preloaded || isOnlyModule) return;
  preloaded = true;
  warmUp(scene)();
}

export const exploreButton = (scene: Scene) =>
  html`<button class="explore" aria-label=${TITLE[scene.lang]} title=${TITLE[scene.lang]}
    @pointerenter=${warmUp(scene)} @focus=${warmUp(scene)} @click=${() => explore(scene)}>
    <svg viewBox="0 0 12 12" aria-hidden="true"><path d="M0 6h12M3 6l4-4.5h5M3 6l4 4.5h5" /></svg><span>${TITLE[scene.lang]}</span>
  </button>`;
