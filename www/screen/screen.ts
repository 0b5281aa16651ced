// The whole screen: header, stage, narration and transport.

import { html } from "lit";
import { dialog } from "../parts/modal.ts";
import type { Scene } from "../parts/scene.ts";
import { stage } from "../pictures/stage.ts";
import { header } from "./header.ts";
import { narration } from "./narration.ts";
import { question } from "./question.ts";
import { queue } from "./queue.ts";
import { transport } from "./transport.ts";

export function screen(scene: Scene) {
  const { view, ui } = scene;
  const asking = view.question || (view.answers.length > 0 && !ui.chosen);
  return html`<div class="head">${header(scene)}${scene.player.referee?.strip(scene)}${ui.strip?.(scene)}</div>
    ${stage(scene)}
    ${narration(scene)}${asking ? question(scene) : queue(scene)}${transport(scene)}${dialog(scene)}`;
}
