// The one modal dialog, which shows `UiState.dialog`.

import { html } from "lit";
import type { Lang } from "../core/engine.ts";
import { words } from "../core/words.ts";
import type { Dialog, Scene } from "./scene.ts";

const CLOSE = words("Close", "关闭");

/** Opens or closes the dialog once it is drawn. Closing it hands the focus back. */
export function syncDialog(root: ParentNode, wanted: boolean): void {
  const element = root.querySelector("dialog");
  if (!wanted) element?.close();
  else if (!element?.open) element?.showModal();
}

export function closeDialog({ set, player }: Scene): void {
  set({ dialog: undefined, fields: undefined });
  if (player.options.log || player.options.opened !== undefined)
    player.updateView({ log: false, opened: undefined });
}

export const dialog = (scene: Scene) =>
  modal(scene.ui.dialog?.(scene), scene.lang, () => closeDialog(scene));

export function modal(shown: ReturnType<Dialog> | undefined, lang: Lang, close: () => void) {
  const outside = ({ target, currentTarget }: Event) => target === currentTarget && close();
  const content =
    shown &&
    html`<div>
    <header><h3 id="dialog-title">${shown.title}</h3><button @click=${close}>${CLOSE[lang]}</button></header>
    ${shown.body}
  </div>`;
  return html`<dialog class="panel" aria-labelledby="dialog-title" @cancel=${close} @pointerdown=${outside}>${content}</dialog>`;
}
