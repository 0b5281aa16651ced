// Handing in: a link to the attempt, which `swimscope check --against` marks.

import { html } from "lit";
import { writeLink } from "../core/link.ts";
import type { Dialog, Scene } from "../parts/scene.ts";
import { knownSite } from "../share/address.ts";
import { WORDS } from "./words.ts";

/** A frame may not be allowed to write to the clipboard, so the link is shown too. */
export async function handIn({ player, set }: Scene): Promise<void> {
  const link = `${knownSite().site}#${await writeLink(player.link())}`;
  let copied = true;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    copied = false;
  }
  const selectAll = ({ target }: Event) => (target as HTMLTextAreaElement).select();
  const dialog: Dialog = ({ lang }) => {
    const say = WORDS[lang];
    const body = html`<p>${copied ? say.copied : say.copyByHand}</p>
      <textarea readonly rows="5" aria-label=${say.link} .value=${link} @focus=${selectAll}></textarea>`;
    return { title: say.link, body };
  };
  set({ dialog });
}
