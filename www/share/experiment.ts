// The Share dialog of an experiment. The lab has no dialog of its own, so it brings one.

import { render, unsafeCSS } from "lit";
import dialogs from "../dialogs/dialogs.css?inline";
import { modal } from "../parts/modal.ts";
import controls from "../styles/controls.css?inline";
import { type ShareTarget, sharePanel } from "./panel.ts";
import { WORDS } from "./words.ts";

export function shareExperiment(within: Element, target: ShareTarget): void {
  const holder = within.appendChild(document.createElement("div"));
  holder.style.display = "contents";
  const root = holder.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [controls, dialogs].flatMap((css) => unsafeCSS(css).styleSheet ?? []);
  const close = () => {
    root.querySelector("dialog")?.close();
    holder.remove();
  };
  const { lang } = target;
  render(modal({ title: WORDS[lang].title, body: sharePanel(target) }, lang, close), root);
  root.querySelector("dialog")?.showModal();
}
