// <swim-lab>: one experiment, with its sliders.

import { html, LitElement, unsafeCSS } from "lit";
import type { Lang, LocalizedError } from "../core/engine.ts";
import { saveFile } from "../core/save-file.ts";
import { tagOf, toLocalizedError } from "../core/words.ts";
import { type Description, type Full, loadFull, type Report } from "../core/worker.ts";
import { emit, langOfElement, REDUCED_MOTION } from "../parts/dom.ts";
import { Viewport } from "../parts/viewport.ts";
import controls from "../styles/controls.css?inline";
import theme from "../styles/theme.css?inline";
import chart from "./chart.css?inline";
import lab from "./lab.css?inline";
import { LiveCluster } from "./live.ts";
import { type Page, screen } from "./page.ts";
import { coloursOf } from "./pixels.ts";
import { standalone } from "./save.ts";
import type { Plan, Study } from "./study.ts";
import { Trials } from "./trials.ts";
import { digits, WORDS } from "./words.ts";

/** How long the previous plot stays up while a new study computes its first. */
const GRACE_MS = 200;
const DARK = matchMedia("(prefers-color-scheme: dark)");

export class SwimLab extends LitElement {
  static override styles = [theme, controls, lab, chart].map(unsafeCSS);
  static override properties = {
    experiment: { reflect: true },
    parameters: { reflect: true },
    lang: { reflect: true },
  };

  experiment?: string;
  /** A query string of values. `plot` chooses the plot. */
  parameters?: string;

  #full?: Full;
  #loading?: Promise<void>;
  /** The view that `swim-change` last reported, as JSON. */
  #lastEmitted?: string;
  #lang: Lang = "en";
  #experiments: Description[] = [];
  #viewport = new Viewport(this);
  #study?: Study;
  /** The plan that was last tried, as JSON. */
  #tried?: string;
  #error?: LocalizedError;
  #report?: Report;
  /** The timer of that grace period, while it runs. */
  #grace?: ReturnType<typeof setTimeout>;
  #frame?: number;
  #needsColours = false;

  /** Settles once the experiment has started, or fails with the cause. */
  get ready(): Promise<void> {
    return this.#settle();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    DARK.addEventListener("change", this.#applyColours);
    this.#loading = this.#load();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    DARK.removeEventListener("change", this.#applyColours);
    this.#close();
  }

  protected override willUpdate(): void {
    const lang = langOfElement(this);
    if (lang !== this.#lang || this.#experiments.length === 0)
      this.#experiments = this.#full?.experiments(lang) ?? [];
    this.#lang = lang;
    if (this.#study?.begun) this.#endGrace();
    if (this.#full && this.isConnected && !this.#grace) this.#follow(this.#full);
    const same = this.#report?.experiment === this.#name;
    if (!this.#grace || !same) this.#report = this.#study?.report(lang);
  }

  protected override render() {
    return html`<div class="lab" lang=${tagOf(this.#lang)}>${screen(this.#page())}</div>`;
  }

  protected override updated(): void {
    if (this.#needsColours) this.#applyColours();
    const [experiment, parameters, lang] = [this.#name, this.parameters ?? "", this.#lang];
    const title = this.#about?.title ?? experiment;
    const view = JSON.stringify([experiment, parameters, lang]);
    if (!this.#full || view === this.#lastEmitted) return;
    this.#lastEmitted = view;
    emit(this, "swim-change", { experiment, parameters, lang, title });
  }

  async #load(): Promise<void> {
    try {
      this.#full = await loadFull();
    } catch (error) {
      this.#error = toLocalizedError(error);
    }
    this.requestUpdate();
  }

  async #settle(): Promise<void> {
    await this.#loading;
    await this.updateComplete;
    if (this.#error) throw new Error(this.#error[this.#lang], { cause: this.#error });
  }

  get #about(): Description | undefined {
    const planned = this.#study ? [this.#study.about(this.#lang)] : [];
    return [...planned, ...this.#experiments].find(({ name }) => name === this.#name);
  }

  get #name(): string {
    return this.experiment || "detection";
  }

  /** The values that the core is given: the last one of each name. */
  get #given(): Map<string, string> {
    const given = new Map(new URLSearchParams(this.parameters ?? ""));
    given.delete("plot");
    return given;
  }

  /** Starts the study that the attributes ask for. If it is refused, the last one stays. */
  #follow(full: Full): void {
    const plan: Plan = [this.#name, [...this.#given].flat()];
    if (this.#tried === JSON.stringify(plan)) return;
    let study: Study | undefined;
    try {
      study = this.#name === "cluster" ? new LiveCluster(full, plan) : new Trials(full, plan);
      this.#error = undefined;
    } catch (error) {
      this.#error = toLocalizedError(error);
    }
    if (study || this.#report?.experiment !== this.#name) this.#close();
    this.#tried = JSON.stringify(plan);
    if (!study) return;
    this.#study = study;
    this.#needsColours = study instanceof LiveCluster;
    study.addEventListener("change", () => this.#redraw());
    if (!(study instanceof LiveCluster && REDUCED_MOTION.matches)) study.start();
    this.#grace = setTimeout(() => {
      this.#endGrace();
      this.requestUpdate();
    }, GRACE_MS);
  }

  #endGrace(): void {
    clearTimeout(this.#grace);
    this.#grace = undefined;
  }

  #close(): void {
    this.#endGrace();
    this.#study?.close();
    this.#study = this.#tried = undefined;
  }

  /** However many workers report, it draws once a frame. */
  #redraw(): void {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.requestUpdate();
    });
  }

  #applyColours = (): void => {
    this.#needsColours = false;
    if (this.#study instanceof LiveCluster) this.#study.applyColours(coloursOf(this.renderRoot));
  };

  #set(name: string, value: string): void {
    const query = new URLSearchParams(this.parameters ?? "");
    if (name === "detector" && this.#full) {
      const kept = this.#full.keys_for_detector(this.#name, [...this.#given].flat(), value);
      for (const key of this.#given.keys()) if (!kept.includes(key)) query.delete(key);
    }
    if (value) query.set(name, value);
    else query.delete(name);
    this.parameters = query.toString();
  }

  #save(format: "csv" | "svg"): void {
    const drawing = this.renderRoot.querySelector<SVGSVGElement>(".plot svg");
    const [study, report] = [this.#study, this.#report];
    if (!study || !report || !drawing) return;
    if (format === "csv") {
      saveFile(report.experiment, "csv", study.lab.csv());
      return;
    }
    const count = study instanceof Trials ? [report.trials, study.lab.trials()].map(digits) : [];
    const trials = count.length > 0 ? WORDS[this.#lang].trials(...(count as [string, string])) : "";
    const origin = [report.experiment, study.values, trials].filter(Boolean).join(" · ");
    const plot = drawing.parentElement?.dataset.name;
    const caveats = report.plots.find(({ name }) => name === plot)?.caveats ?? [];
    const model = plot?.startsWith("bytes") ? (report.bytes_model ?? []) : [];
    const heading = [drawing.ariaLabel ?? "", origin, ...caveats].concat(model);
    saveFile(`${report.experiment}-${plot}`, "svg", standalone(drawing, heading));
  }

  async #share(): Promise<void> {
    const { shareExperiment } = await import("../share/experiment.ts");
    const [experiment, parameters, lang] = [this.#name, this.parameters, this.#lang];
    const title = this.#about?.title ?? experiment;
    const link = () => ({ experiment, parameters, lang });
    const screen = this.renderRoot.querySelector(".lab");
    if (screen) shareExperiment(screen, { title, lang, link, files: {} });
  }

  #open(trial: number): void {
    const study = this.#study;
    if (!study) return;
    try {
      emit(this, "swim-trial", study.lab.lesson(trial));
    } catch (error) {
      study.error = toLocalizedError(error);
      this.requestUpdate();
    }
  }

  #page(): Page {
    return {
      lang: this.#lang,
      viewport: this.#viewport,
      experiments: this.#experiments,
      about: this.#about,
      study: this.#study,
      report: this.#report,
      stale: Boolean(this.#grace),
      plot: new URLSearchParams(this.parameters ?? "").get("plot"),
      error: this.#error,
      values: {
        given: this.#given,
        refused: this.#error?.key,
        set: (name, value) => this.#set(name, value),
        reseed: () => this.#set("seed", String(this.#full?.fresh_seed())),
        reset: () => Object.assign(this, { parameters: "" }),
      },
      choose: (experiment) => {
        this.#close();
        Object.assign(this, { experiment, parameters: "" });
      },
      setLang: (lang) => Object.assign(this, { lang }),
      restart: () => {
        this.#close();
        this.requestUpdate();
      },
      save: (format) => this.#save(format),
      share: () => this.#share(),
      open: (trial) => this.#open(trial),
    };
  }
}
