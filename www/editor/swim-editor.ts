// <swim-editor>: a draft's text beside its preview. It belongs to the site only.

import { html, LitElement, unsafeCSS } from "lit";
import type { Fault, Lang } from "../core/engine.ts";
import { type Route, rewrite } from "../core/route.ts";
import { saveFile } from "../core/save-file.ts";
import { faultOf, makeFault, tagOf } from "../core/words.ts";
import { draftToShare } from "../share/draft.ts";
import controls from "../styles/controls.css?inline";
import { Code } from "./code.ts";
import { allDrafts, anyAtRisk, Draft } from "./drafts.ts";
import editor from "./editor.css?inline";
import { draftAt, draftInFile, latestDraft } from "./open-draft.ts";
import { Preview, type Show } from "./preview.ts";
import { recorder } from "./recorder-panel.ts";
import { Recording } from "./recording.ts";
import { openTake, type StoredTake } from "./takes.ts";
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
  #take?: StoredTake;
  #recording?: Recording;
  /** An error of the editor itself, such as a failed file read, rather than of the lesson. */
  #fault?: Fault;
  #pause?: number;
  #lang: Lang;

  constructor(private readonly route: Route) {
    super();
    this.#lang = route.lang;
    const { element } = this.#preview;
    element.lang = route.lang;
    element.addEventListener("swim-change", (event) => {
      this.#lang = (event as CustomEvent).detail.lang;
      this.#recording?.notice();
      this.requestUpdate();
    });
    for (const gesture of ["click", "keydown", "input"])
      element.addEventListener(gesture, () => this.#recording?.interrupt(), true);
    this.addEventListener("dragover", (event) => event.preventDefault());
    this.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer), true);
    this.addEventListener("paste", (event) => this.#receive(event, event.clipboardData), true);
  }

  /** Stores the draft now. */
  keep(): void {
    const { title } = this.#preview;
    const change = { text: this.#code.text, take: this.#take, ...(title ? { title } : {}) };
    if (this.#draft?.change(change) !== "forked") return;
    this.#fault = makeFault(WORDS.en.forked, WORDS.zh.forked);
    this.#list();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    current = this;
    draftToShare.text = () => this.#textToShare();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (current === this) current = draftToShare.text = undefined;
    clearTimeout(this.#pause);
    this.keep();
    this.#setTake(undefined);
    this.#draft = undefined;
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
      save: () => this.#attempt(() => this.#save()),
      remove: () => this.#remove(),
      record: preview.filled && !take ? () => this.#attempt(() => this.#record()) : undefined,
    });
    return html`${tools}
      <p class="panel error trouble" role="alert" ?hidden=${!this.#fault}>${this.#fault?.[lang]}</p>
      <main>
        <div class="writing">
          <div class="panel code" ?hidden=${Boolean(take)}>${this.#code.element}</div>
          ${take ? recorder(lang, this.#recording, { finish: () => this.#attempt(() => this.#finish()), discard: () => this.#stop() }) : verdict(lang, preview, { goToLine: (line) => this.#code.goToLine(line), update: () => this.#check("now") })}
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

  /** Runs an action and shows any error. A draft is always open afterwards. */
  async #attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!this.#draft && this.isConnected) this.#open(latestDraft(this.#lang));
      this.#fail(error);
    }
    this.requestUpdate();
  }

  #fail(error: unknown): void {
    this.#fault = faultOf(error);
    this.requestUpdate();
  }

  #open(draft: Draft): void {
    this.keep();
    const { text, take } = draft.last;
    this.#draft = draft;
    // A recording with no link has not begun.
    this.#setTake(take && ("seen" in take || take.fragment) ? take : undefined);
    this.#fault = this.#preview.fault = undefined;
    [this.#preview.title, this.#preview.filled] = ["", false];
    this.#list();
    this.#attempt(async () => {
      await this.updateComplete;
      if (this.#take) (await this.#resume(this.#take))?.show();
      else await this.#check("now");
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

  async #save(): Promise<void> {
    const file = this.#recording ? (await this.#recording.result()).file : this.#code.text;
    this.keep();
    saveFile(this.#draft?.last.title ?? "", "toml", file);
    this.#draft?.exported();
  }

  async #textToShare(): Promise<string> {
    if (this.#recording) return (await this.#recording.result()).file;
    if (this.#preview.state === "checking") await this.#check("later");
    if (this.#preview.fault) throw this.#preview.fault;
    return this.#code.text;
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
      if (!this.#take) this.#attempt(() => this.#check("if small"));
    }, PAUSE_MS);
  }

  async #check(show: Show): Promise<void> {
    clearTimeout(this.#pause);
    if (!(await this.#preview.update(this.#code.text, this.#lang, show))) return;
    const { fault } = this.#preview;
    this.#code.markError(fault?.line, fault?.[this.#lang]);
    this.#follow();
    this.keep();
  }

  #follow(): void {
    this.#preview.follow(this.#code.line);
    this.requestUpdate();
  }

  /** Ends the recording under way, and whatever else was to change the preview. */
  #setTake(take: StoredTake | undefined): void {
    this.#recording?.close();
    [this.#take, this.#recording] = [take, undefined];
    clearTimeout(this.#pause);
    this.#preview.cancel();
    this.requestUpdate();
  }

  async #record(): Promise<void> {
    if (this.#preview.state !== "shown") await this.#check("now");
    const take = { fragment: await this.#preview.element.fragment(), sentences: [] };
    this.#setTake(take);
    (await this.#resume(take))?.notice();
  }

  /** Opens a take, unless the editor has turned to something else meanwhile. */
  async #resume(take: StoredTake): Promise<Recording | undefined> {
    const opened = await openTake(take);
    if (take !== this.#take || this.#recording) return void opened.free();
    this.#recording = new Recording(opened, this.#code.text, this.#preview, {
      change: (take) => {
        this.#take = take;
        this.keep();
        this.requestUpdate();
      },
      fail: (error) => this.#fail(error),
      mayReplace: (steps) => confirm(WORDS[this.#lang].sureReplace(steps)),
    });
    return this.#recording;
  }

  #stop(): void {
    this.#setTake(undefined);
    this.keep();
    this.#attempt(() => this.#check("now"));
  }

  async #finish(): Promise<void> {
    const recording = this.#recording;
    const result = await recording?.result();
    if (!result || recording !== this.#recording) return;
    if (result.addition) this.#code.append(result.addition);
    this.#stop();
    if (!result.addition) this.#create(result.file);
    await this.updateComplete;
    this.#code.goToLine();
  }
}

customElements.define("swim-editor", SwimEditor);
