// Every figure of a report: one row for each measure, and one column for each detector.

import { html } from "lit";
import type { Figure } from "../core/worker.ts";
import { digits, type Words } from "./words.ts";

const MARGIN = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

const distinct = <T>(values: T[]) => [...new Set(values)];

function cell({ measured, ci95, theory, caveat }: Figure, footnotes: string[], say: Words) {
  const margin =
    ci95 && measured !== undefined ? Math.max(ci95[1] - measured, measured - ci95[0]) : 0;
  return html`<td><b>${measured === undefined ? "–" : digits(measured)}</b>
    ${margin > 0 ? html`<small class="muted" title=${say.whisker}>±${MARGIN.format(margin)}</small>` : ""}
    ${theory === undefined ? "" : html`<small class="muted">${say.theory} ${digits(theory)}</small>`}
    ${caveat ? html`<small class="muted" title=${caveat}>[${footnotes.indexOf(caveat) + 1}]</small>` : ""}</td>`;
}

export function table(figures: Figure[], say: Words) {
  const detectors = distinct(figures.flatMap(({ detector }) => detector ?? []));
  const footnotes = distinct(figures.flatMap(({ caveat }) => caveat ?? []));
  const row = (label: string) =>
    html`<tr><th scope="row">${label}</th>
      ${figures.filter((it) => it.label === label).map((it) => cell(it, footnotes, say))}</tr>`;
  return html`<div>
    <table aria-label=${say.table}>
      ${detectors.length > 0 ? html`<thead><tr><td></td>${detectors.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>` : ""}
      <tbody>${distinct(figures.map(({ label }) => label)).map(row)}</tbody>
    </table>
    ${footnotes.map((text, index) => html`<small class="muted footnote">[${index + 1}] ${text}</small> `)}
  </div>`;
}
