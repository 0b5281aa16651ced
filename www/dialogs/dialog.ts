// The one modal dialog, which shows whatever the desk holds.

import { html } from "lit";
import { words } from "../core/words.ts";
import type { Scene } from "../screen/scene.ts";

const CLOSE = words("Close", "关闭");

/** Opens or closes the dialog once it is drawn. Closing it hands the focus back. */
export function syncDialog(root: ParentNode, wanted: boolean): void {
  const element = root.querySelector("dialog");
  if (!wanted) element?.close();
  else if (!element?.open) element?.showModal();
}

export function closeDialog({ set, player }: Scene): void {
  set({ dialog: undefined, fields: undefined });
  if (player.lens.log || player.lens.opened !== undefined)
    player.look({ log: false, opened: undefined });
}

export function dialog(scene: Scene) {
  const shown = scene.desk.dialog?.(scene);
  const close = () => closeDialog(scene);
  const outside = ({ target, currentTarget }: Event) => target === currentTarget && close();
  const content =
    shown &&
    html`<div>
    <header><h3 id="dialog-title">${shown.title}</h3><button @click=${close}>${CLOSE[scene.lang]}</button></header>
    ${shown.body}
  </div>`;
  return html`<dialog class="panel" aria-labelledby="dialog-title" @cancel=${close} @pointerdown=${outside}>${content}</dialog>`;
}
