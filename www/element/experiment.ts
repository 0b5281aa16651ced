// The lab inside the element. A trial that is picked there opens as a lesson.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Loader } from "./loader.ts";

export function experiment(loader: Loader) {
  const { lab, lang } = loader;
  const changed = ({ detail: { experiment, parameters, lang } }: CustomEvent) => {
    loader.lab = { experiment, parameters };
    loader.lang = lang;
  };
  const picked = ({ detail }: CustomEvent) =>
    loader.load({ link: { source: detail }, lab: loader.lab });
  return html`<swim-lab .experiment=${live(lab?.experiment)} .parameters=${live(lab?.parameters)}
    .lang=${live(lang)} @swim-change=${changed} @swim-trial=${picked}
    ><slot name="start" slot="start"></slot></swim-lab>`;
}
