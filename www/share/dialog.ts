// The Share dialog of a lesson.

import { html } from "lit";
import type { Link } from "../core/link.ts";
import { saveFile } from "../core/save-file.ts";
import { explain, toLocalizedError } from "../core/words.ts";
import type { Scene } from "../parts/scene.ts";
import { draftToShare } from "./draft.ts";
import { saveEvents, savePng, saveRun, saveSvg } from "./exports.ts";
import { printHandout } from "./handout.ts";
import { type ShareTarget, sharePanel } from "./panel.ts";
import { WORDS } from "./words.ts";

function targetOf(scene: Scene, draft?: string): ShareTarget {
  const { player, view, lang } = scene;
  const say = WORDS[lang];
  const { name, source: shown } = player.lesson;
  const source = draft ?? shown;
  const start: Link = draft === undefined && name ? { lesson: name, lang } : { source, lang };
  const hasRun = view.step + view.events > 0 && draft === undefined;
  const whole = () => saveFile(view.title, "toml", source);
  const ownMoves = () => ({ source: player.core.save(true), lang });
  return {
    title: view.title,
    lang,
    // A run opens in the draft as it is now, unless the viewer has turned it into a sandbox.
    link: () => ({ ...player.link(), ...(draft !== undefined && !view.sandbox && { source }) }),
    fromStart: {
      [say.fromStart]: () => start,
      ...(player.branched && source === shown && { [say.withMoves]: ownMoves }),
    },
    // An author's preview is wherever the cursor was, which is most often at the answer.
    preferred: draft === undefined ? undefined : say.fromStart,
    files: {
      [say.diagram]: { SVG: () => saveSvg(scene), PNG: () => savePng(scene) },
      [say.run]: {
        [say.csv]: () => saveEvents(scene),
        ...(hasRun && { [say.lesson]: () => saveRun(scene) }),
      },
      [say.everyStep]: { [hasRun ? say.wholeLesson : say.lesson]: whole },
      ...(source === shown && { [say.paper]: { [say.print]: () => printHandout(scene) } }),
    },
  };
}

export async function showShare(shown: Scene): Promise<void> {
  shown.autoplay.stop();
  const { player, lang } = shown;
  const say = WORDS[lang];
  let body: unknown;
  try {
    const draft = await draftToShare.text?.();
    // The run may have moved on while this code was fetched.
    body = sharePanel(targetOf({ ...shown, view: player.view }, draft));
  } catch (error) {
    body = html`<p>${say.faulty}</p><p class="error" role="alert">${explain(toLocalizedError(error), lang)}</p>`;
  }
  shown.set({ dialog: () => ({ title: say.title, body }) });
}
