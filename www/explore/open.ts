// The way in. The explorer itself is fetched only once somebody uses the lesson.

import { html } from "lit";
import { compileFull, playsLessons } from "../core/full.ts";
import { faultOf, words } from "../core/words.ts";
import type { Scene } from "../screen/scene.ts";

export const TITLE = words("Try every order", "试遍所有顺序");

/** Whatever goes wrong while warming goes wrong again on the click, and is shown then. */
const later = () => {};

function load() {
  compileFull().catch(later);
  return import("./dialog.ts");
}

export async function explore(scene: Scene): Promise<void> {
  scene.autoplay.stop();
  try {
    (await load()).showExplorer(scene);
  } catch (error) {
    scene.player.fault = faultOf(error);
    scene.set({});
  }
}

const warm = (scene: Scene) => () => load().then((it) => it.anticipate(scene), later);

let rehearsed = false;

/** No hover announces a key or a tap, so the site's first input tries the explorer out. */
export function rehearseExplorer(scene: Scene | undefined): void {
  if (!scene || rehearsed || playsLessons) return;
  rehearsed = true;
  warm(scene)();
}

export const exploreButton = (scene: Scene) =>
  html`<button class="explore" aria-label=${TITLE[scene.lang]} title=${TITLE[scene.lang]}
    @pointerenter=${warm(scene)} @focus=${warm(scene)} @click=${() => explore(scene)}>
    <svg viewBox="0 0 12 12" aria-hidden="true"><path d="M0 6h12M3 6l4-4.5h5M3 6l4 4.5h5" /></svg><span>${TITLE[scene.lang]}</span>
  </button>`;
