// <swim-editor>: a draft's text beside its preview. It belongs to the site only.

import { html, LitElement, unsafeCSS } from "lit";
import type { Fault, Lang } from "../core/engine.ts";
import { faultOf, refusal, tagOf } from "../core/words.ts";
import { saveFile } from "../share/file.ts";
import { type Route, rewrite } from "../site/route.ts";
import controls from "../styles/controls.css?inline";
import { Code } from "./code.ts";
import { allDrafts, anyAtRisk, Draft, type Take } from "./drafts.ts";
import editor from "./editor.css?inline";
import { draftAt, draftInFile, latestDraft } from "./opening.ts";
import { Preview } from "./preview.ts";
import { type Recorded, recordedIn, recorder, stepsOf } from "./recorder.ts";
import { type Listed, toolbar, verdict } from "./toolbar.ts";
import { STARTER, WORDS } from "./words.ts";

/** The pause after which a change is stored and checked. */
const PAUSE_MS = 250;

let current: SwimEditor | undefined;

// These outlive the editor, as do drafts that the browser would not store.
addEventListener("beforeunload", (event) => {
  current?.keep();
  if (anyAtRisk()) event.preventDefault();
});
document.addEventListener("visibilitychange", () => current?.keep());

export class SwimEditor extends LitElement {
  static override styles = [controls, editor].map(unsafeCSS);

  #draft?: Draft;
  #others: Listed[] = [];
  #preview = new Preview();
  #code = new Code({ edit: () => this.#changed(), move: () => this.#follow() });
  #take?: Take;
  #recorded?: Recorded;
  /** What went wrong around the text, rather than in it. */
  #trouble?: Fault;
  #pause?: number;
  #lang: Lang;

  constructor(private readonly route: Route) {
    super();
    this.#lang = route.lang;
    const { element } = this.#preview;
    element.lang = route.lang;
    element.addEventListener("swim-change", (event) => {
      this.#lang = (event as CustomEvent).detail.lang;
      if (this.#take) this.#changed();
      this.requestUpdate();
    });
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer), true);
    this.addEventListener("paste", (event) => this.#receive(event, event.clipboardData), true);
  }

  /** Stores the draft now. */
  keep(): void {
    const { title } = this.#preview;
    const change = { text: this.#code.text, take: this.#take, ...(title ? { title } : {}) };
    if (this.#draft?.change(change) !== "forked") return;
    this.#trouble = refusal(WORDS.en.forked, WORDS.zh.forked);
    this.#list();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    current = this;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (current === this) current = undefined;
    clearTimeout(this.#pause);
    this.keep();
    this.#preview.cancel();
    this.#code.close();
  }

  protected override firstUpdated(): void {
    this.#attempt(async () =>
      this.#open((await draftAt(`${this.route.fields}`)) ?? latestDraft(this.#lang)),
    );
  }

  protected override render() {
    const [lang, draft, preview, take] = [this.#lang, this.#draft, this.#preview, this.#take];
    if (!draft) return "";
    const say = WORDS[lang];
    const tools = toolbar(lang, [draft.last, ...this.#others], {
      choose: (id) => this.#open(Draft.find(id) ?? draft),
      fresh: () => this.#create(STARTER[lang]),
      open: (file) => this.#openFile(file),
      save: () => this.#save(),
      remove: () => this.#remove(),
      record:
        preview.filled && !take ? () => this.#record({ fragment: "", sentences: [] }) : undefined,
    });
    return html`${tools}
      <p class="panel error trouble" role="alert" ?hidden=${!this.#trouble}>${this.#trouble?.[lang]}</p>
      <main>
        <div class="writing">
          <div class="panel code" ?hidden=${Boolean(take)}>${this.#code.element}</div>
          ${take ? this.#recorder(take) : verdict(lang, preview, { visit: (line) => this.#code.visit(line), update: () => this.#check(true) })}
          <p class="keeping ${draft.kept ? "muted" : "error"}">${draft.kept ? say.kept : say.unkept}</p>
        </div>
        <section class="panel preview ${preview.filled ? "" : "blank"}" aria-label=${say.preview}>
          ${preview.element}<p class="muted" ?hidden=${preview.filled || !preview.fault}>${say.blank}</p>
        </section>
      </main>`;
  }

  protected override updated(): void {
    if (!this.isConnected || !this.#draft) return;
    document.title = `${WORDS[this.#lang].title} · swimscope`;
    document.documentElement.lang = tagOf(this.#lang);
    rewrite(this.route, { write: "", draft: this.#draft.last.id, lang: this.#lang });
  }

  #recorder({ sentences }: Take) {
    const recorded = this.#recorded;
    const appends = Boolean(recorded?.continues) && recorded?.source === this.#draft?.last.text;
    return recorder(this.#lang, recorded?.steps ?? [], sentences, {
      appends,
      type: (step, text) => {
        if (!this.#take) return;
        this.#take = {
          ...this.#take,
          sentences: Object.assign([...this.#take.sentences], { [step]: text }),
        };
        this.#changed();
      },
      finish: () => this.#attempt(() => this.#finish()),
      discard: () => {
        if (!recorded?.steps.length || confirm(WORDS[this.#lang].sureDiscard))
          this.#record(undefined);
      },
    });
  }

  /** Whatever fails is said, and leaves a draft open. */
  async #attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!this.#draft) this.#open(latestDraft(this.#lang));
      this.#trouble = faultOf(error);
    }
    this.requestUpdate();
  }

  #open(draft: Draft): void {
    this.keep();
    clearTimeout(this.#pause);
    const { text, take } = draft.last;
    [this.#draft, this.#take] = [draft, take];
    this.#trouble = this.#recorded = this.#preview.fault = undefined;
    [this.#preview.title, this.#preview.filled] = ["", false];
    this.#list();
    this.#attempt(async () => {
      await this.updateComplete;
      if (take?.fragment) await this.#preview.restore(take.fragment);
      else await this.#check(true);
    });
    this.#code.open(text, WORDS[this.#lang].code, this.renderRoot as ShadowRoot);
  }

  #create(text: string): void {
    this.keep();
    this.#open(Draft.of({ text }));
  }

  #list(): void {
    this.#others = allDrafts().filter(({ id }) => id !== this.#draft?.last.id);
    this.requestUpdate();
  }

  #receive(event: Event, data: DataTransfer | null): void {
    if (!data?.files[0]) return;
    event.preventDefault();
    event.stopPropagation();
    this.#openFile(data.files[0]);
  }

  #openFile(file?: File): void {
    this.keep();
    if (file) this.#attempt(async () => this.#open(await draftInFile(file)));
  }

  #save(): void {
    this.keep();
    saveFile(this.#draft?.last.title ?? "", "toml", this.#code.text);
    this.#draft?.exported();
  }

  #remove(): void {
    const say = WORDS[this.#lang];
    if (!confirm(say.sure(this.#draft?.last.title || say.untitled))) return;
    this.#draft?.remove();
    this.#draft = undefined;
    this.#open(latestDraft(this.#lang));
  }

  #changed(): void {
    if (!this.#take) this.#preview.cancel();
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => {
      this.keep();
      this.#attempt(() => (this.#take ? this.#listen() : this.#check(false)));
    }, PAUSE_MS);
  }

  async #check(asked: boolean): Promise<void> {
    if (!(await this.#preview.update(this.#code.text, this.#lang, asked))) return;
    const { fault } = this.#preview;
    this.#code.blame(fault?.line, fault?.[this.#lang]);
    this.#follow();
    this.keep();
  }

  #follow(): void {
    this.#preview.follow(this.#code.line);
    this.requestUpdate();
  }

  /** Starts a recording, or ends it. */
  #record(take: Take | undefined): void {
    [this.#take, this.#recorded] = [take, undefined];
    clearTimeout(this.#pause);
    this.#preview.cancel();
    this.keep();
    this.#attempt(() => (take ? this.#listen() : this.#check(true)));
    this.requestUpdate();
  }

  /** Brings the recording up to date with the preview. */
  async #listen(): Promise<void> {
    const fragment = await this.#preview.element.fragment();
    if (!this.#take || (this.#recorded && fragment === this.#take.fragment)) return;
    this.#take = { ...this.#take, fragment };
    this.keep();
    const recorded = await recordedIn(fragment);
    if (fragment === this.#take?.fragment) this.#recorded = recorded;
  }

  async #finish(): Promise<void> {
    const recorded = await recordedIn(await this.#preview.element.fragment());
    if (!this.#take) return;
    const steps = stepsOf(recorded, this.#take.sentences);
    const appends = recorded.continues && recorded.source === this.#code.text;
    if (appends) this.#code.append(steps);
    this.#record(undefined);
    if (!appends) this.#create(recorded.start + steps);
    await this.updateComplete;
    this.#code.visit();
  }
}

customElements.define("swim-editor", SwimEditor);
