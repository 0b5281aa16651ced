// The one modal dialog, which shows whatever the desk holds.

import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { words } from "../core/words.ts";
import type { Scene } from "../screen/scene.ts";

const CLOSE = words("Close", "关闭");

function show(element?: Element): void {
  // It is not yet in the page when Lit hands it over.
  if (element instanceof HTMLDialogElement)
    queueMicrotask(() => element.isConnected && element.showModal());
}

export function dialog(scene: Scene) {
  const { desk, player, lang } = scene;
  if (!desk.dialog) return "";
  const { title, body } = desk.dialog(scene);
  const closed = () => {
    scene.set({ dialog: undefined, fields: undefined });
    if (player.lens.log || player.lens.opened !== undefined)
      player.look({ log: false, opened: undefined });
  };
  const outside = ({ target, currentTarget }: Event) => target === currentTarget && closed();
  return html`<dialog class="panel" aria-labelledby="dialog-title" ${ref(show)} @close=${closed} @pointerdown=${outside}>
    <div>
      <header><h3 id="dialog-title">${title}</h3><button @click=${closed}>${CLOSE[lang]}</button></header>
      ${body}
    </div>
  </dialog>`;
}
