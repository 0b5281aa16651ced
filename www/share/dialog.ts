// The Share dialog of a lesson.

import type { Scene } from "../screen/scene.ts";
import { saveEvents, savePng, saveRun, saveSvg } from "./exports.ts";
import { printHandout } from "./handout.ts";
import { sharePanel } from "./panel.ts";
import { WORDS } from "./words.ts";

export function showShare(shown: Scene): void {
  shown.autoplay.stop();
  const { player, lang } = shown;
  // The run may have moved on while this code was fetched.
  const scene = { ...shown, view: player.view };
  const say = WORDS[lang];
  const body = sharePanel({
    title: scene.view.title,
    lang,
    link: () => player.link(),
    files: {
      [say.diagram]: { SVG: () => saveSvg(scene), PNG: () => savePng(scene) },
      [say.run]: { [say.csv]: () => saveEvents(scene), [say.lesson]: () => saveRun(scene) },
      [say.paper]: { [say.print]: () => printHandout(scene) },
    },
  });
  scene.set({ dialog: () => ({ title: say.title, body }) });
}
