// The Share dialog of an experiment. The lab has no dialog of its own, so it brings one.

import { render, unsafeCSS } from "lit";
import { modal } from "../dialogs/dialog.ts";
import dialogs from "../dialogs/dialogs.css?inline";
import controls from "../styles/controls.css?inline";
import { type Subject, sharePanel } from "./panel.ts";
import { WORDS } from "./words.ts";

export function shareExperiment(within: Element, subject: Subject): void {
  const holder = within.appendChild(document.createElement("div"));
  holder.style.display = "contents";
  const root = holder.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [controls, dialogs].flatMap((css) => unsafeCSS(css).styleSheet ?? []);
  const close = () => {
    root.querySelector("dialog")?.close();
    holder.remove();
  };
  const { lang } = subject;
  render(modal({ title: WORDS[lang].title, body: sharePanel(subject) }, lang, close), root);
  root.querySelector("dialog")?.showModal();
}
