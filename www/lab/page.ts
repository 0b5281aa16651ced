// The lab's screen: the question, its figures, a plot, the controls, and what to notice.

import { html } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Lang, LocalizedError } from "../core/engine.ts";
import { nextLang } from "../core/words.ts";
import type { Description, Figure, Report } from "../core/worker.ts";
import { select } from "../parts/select.ts";
import type { Viewport } from "../parts/viewport.ts";
import { chart } from "./chart.ts";
import { controls, type Values } from "./controls.ts";
import { LiveCluster } from "./live.ts";
import { picks } from "./picks.ts";
import { actions, pixels } from "./pixels.ts";
import type { Study } from "./study.ts";
import { table } from "./table.ts";
import { digits, WORDS, type Words } from "./words.ts";

/** All that the screen shows, and all that it can ask for. */
export interface Page {
  lang: Lang;
  viewport: Viewport;
  experiments: Description[];
  about?: Description;
  values: Values;
  study?: Study;
  report?: Report;
  /** Whether the report is still that of earlier values. */
  stale: boolean;
  /** The chosen plot's name. */
  plot: string | null;
  error?: LocalizedError;
  choose(experiment: string): void;
  setLang(lang: Lang): void;
  restart(): void;
  save(format: "csv" | "svg"): void;
  share(): void;
  open(trial: number): void;
}

/** The live cluster's other figures are for files: the picture and the progress show them. */
const LIVE_FIGURES = ["packets_per_period", "crashed_removed_by", "false_removals"];

/** The figures above the plot. A report that has more gets a table of them all. */
const MAX_HEADLINES = 3;

function headlines({ figures }: Report, live: boolean): Figure[] {
  if (live) return figures.filter(({ name }) => LIVE_FIGURES.includes(name));
  return figures.filter(({ detector }) => !detector).slice(0, MAX_HEADLINES);
}

const hasTable = ({ study, report }: Page) =>
  !(study instanceof LiveCluster) && (report?.figures.length ?? 0) > MAX_HEADLINES;
const showsTable = (page: Page) => hasTable(page) && page.plot === "table";

const RESTART_ICON = html`<svg viewBox="0 0 12 12" width="0.8em" height="0.8em" fill="none" stroke="currentColor" stroke-width="1.4" aria-hidden="true">
  <path d="M2.2 3.6A4.5 4.5 0 1 1 1.6 7M1.6.6v3.4H5" />
</svg>`;

function header(page: Page, say: Words) {
  const { lang, experiments, about, study } = page;
  const options = experiments.map(({ name, title }): [string, string] => [name, title]);
  const other = nextLang(lang);
  const save = (format: "csv" | "svg") =>
    html`<button ?disabled=${!study?.begun || (format === "svg" && showsTable(page))} title=${say.save(format.toUpperCase())}
      @click=${() => page.save(format)}>${format.toUpperCase()}</button>`;
  return html`<header>
    <slot name="start"></slot>
    <h2><span aria-hidden="true">${about?.title ?? say.experiment}</span>
      ${select(say.experiment, about ? options : [["", ""], ...options], about?.name ?? "", page.choose)}</h2>
    <span class="row">${save("csv")}${save("svg")}
      <button @click=${page.share}>${say.share}</button>
      <button lang=${other} @click=${() => page.setLang(other)}>${say.other}</button></span>
  </header>`;
}

function figure({ name, label, measured, ci95, theory, caveat }: Figure, say: Words) {
  const interval = ci95 && ci95[0] < ci95[1] && say.interval(digits(ci95[0]), digits(ci95[1]));
  return html`<div class="panel figure" data-name=${name}>
    <dt>${label}</dt>
    <dd><b>${measured === undefined ? "–" : digits(measured)}</b>
      ${theory === undefined ? "" : html`<span class="expected">${say.theory} ${digits(theory)}</span>`}
      ${interval ? html`<small class="muted">${interval}</small>` : ""}
      ${caveat ? html`<small class="muted caveat">${caveat}</small>` : ""}</dd>
  </div>`;
}

function plots(page: Page, report: Report, say: Words) {
  const { viewport, study, plot, values, lang } = page;
  const views = report.plots.map((it) => ({ ...it, draw: () => chart(it, viewport, say) }));
  const tabs: { name: string; title: string; caveats: string[]; draw?(): unknown }[] = [...views];
  if (report.picks.length > 0)
    tabs.push({
      name: "picks",
      title: say.picks,
      caveats: [],
      draw: () => picks(report.picks, viewport, say),
    });
  if (hasTable(page)) tabs.push({ name: "table", title: say.table, caveats: [] });
  const shown = tabs.find(({ name }) => name === plot) ?? tabs[0];
  const { width, height } = viewport;
  const tab = ({ name, title }: (typeof tabs)[number], index: number) =>
    html`<button aria-pressed=${name === shown?.name}
      @click=${() => values.set("plot", index > 0 ? name : "")}>${title}</button>`;
  const live = study instanceof LiveCluster;
  return html`<div class="panel stage">
    ${live ? actions(study, say) : html`<div class="tabs" role="group" aria-label=${say.plots}>${tabs.map(tab)}</div>`}
    ${live ? pixels(study, say) : ""}
    ${showsTable(page) ? table(report.figures, say) : ""}
    <div class="plot" ?hidden=${showsTable(page)} data-name=${shown?.name ?? ""} ${ref(viewport.watch)}>
      <svg role="img" aria-label=${shown?.title ?? ""} viewBox="0 0 ${width} ${height}" font-size="15">
        ${guard([report, shown?.name, width, height, lang], () => (width > 0 ? shown?.draw?.() : ""))}
      </svg>
    </div>
    ${shown?.caveats.map((caveat) => html`<small class="muted caveat">${caveat}</small>`)}
  </div>`;
}

function progress(page: Page, study: Study, report: Report, say: Words) {
  const live = study instanceof LiveCluster;
  const [done, all] = live
    ? [Math.floor(study.frame?.periods ?? 0), study.frame?.end ?? 0]
    : [page.stale ? 0 : report.trials, study.lab.trials()];
  const over = live ? study.frame?.over : done === all || report.stopped;
  const [stop, resume] = live ? [say.pause, say.play] : [say.stop, say.resume];
  const { unusual } = report;
  return html`<div class="progress">
    ${unusual ? html`<button class="open" ?disabled=${page.stale} @click=${() => page.open(unusual.trial)}>${say.open(unusual.label)}</button>` : ""}
    <div class="row">
      <label><span>${(live ? say.period : say.trials)(digits(done), digits(all))}</span>
        <progress value=${done} max=${all || 1}></progress></label>
      ${live ? html`<button aria-label=${say.restart} title=${say.restart} @click=${page.restart}>${RESTART_ICON}</button>` : ""}
      <button class=${over ? "" : "primary"} aria-disabled=${!study.running && Boolean(over)}
        @click=${() => (study.running ? study.stop() : over || study.start())}
        >${study.running || over ? stop : resume}</button>
    </div>
  </div>`;
}

export function screen(page: Page) {
  const { about, study, report, lang } = page;
  const say = WORDS[lang];
  const live = study instanceof LiveCluster;
  const figures = report ? headlines(report, live) : [];
  const error = (page.error ?? study?.error)?.[lang] ?? (page.stale ? "" : report?.stopped);
  return html`${header(page, say)}
    <div class="results ${page.stale || page.error ? "stale" : ""} ${live ? "live" : ""}" aria-busy=${study?.running ?? false}>
      <dl>${figures.map((it) => figure(it, say))}</dl>
      ${report ? plots(page, report, say) : ""}
    </div>
    ${
      about
        ? html`<div class="panel side">
            ${controls(about.parameters, page.values, say)}
            ${study && report ? progress(page, study, report, say) : ""}
          </div>`
        : ""
    }
    <div class="panel words">
      <p class="error" role="alert" ?hidden=${!error}>${error}</p>
      ${about && !error ? html`<p class="notice">${about.notice}</p>` : ""}
      ${about ? html`<p class="muted assumed"><b>${say.assumed}</b> ${about.assumes} ${report?.bytes_model}</p>` : ""}
    </div>`;
}
