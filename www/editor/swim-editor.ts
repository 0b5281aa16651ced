// <swim-editor>: a draft's text beside its preview. It belongs to the site only.

import { html, LitElement, unsafeCSS } from "lit";
import type { Lang, LocalizedError } from "../core/engine.ts";
import { type Route, rewrite } from "../core/route.ts";
import { saveFile } from "../core/save-file.ts";
import { makeError, tagOf, toLocalizedError } from "../core/words.ts";
import { draftToShare } from "../share/draft.ts";
import controls from "../styles/controls.css?inline";
import { Code } from "./code.ts";
import { allDrafts, anyAtRisk, Draft } from "./drafts.ts";
import editor from "./editor.css?inline";
import { draftAt, draftInFile, latestDraft } from "./open-draft.ts";
import { Preview, type Show } from "./preview.ts";
import { recorder } from "./recorder-panel.ts";
import { Recording } from "./recording.ts";
import { openRecording, type StoredRecording } from "./stored-recording.ts";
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
  #saved?: StoredRecording;
  #recording?: Recording;
  /** An error of the editor itself, such as a failed file read, rather than of the lesson. */
  #error?: LocalizedError;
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
    const change = { text: this.#code.text, take: this.#saved, ...(title ? { title } : {}) };
    if (this.#draft?.change(change) !== "forked") return;
    this.#error = makeError(WORDS.en.forked, WORDS.zh.forked);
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
    this.#setSaved(undefined);
    this.#draft = undefined;
    this.#code.close();
  }

  protected override firstUpdated(): void {
    this.#attempt(async () =>
      this.#open((await draftAt(`${this.route.fields}`)) ?? latestDraft(this.#lang)),
    );
  }

  protected override render() {
    const [lang, draft, preview, saved] = [this.#lang, this.#draft, this.#preview, this.#saved];
    if (!draft) return "";
    const say = WORDS[lang];
    const tools = toolbar(lang, [draft.last, ...this.#others], {
      choose: (id) => this.#open(Draft.find(id) ?? draft),
      fresh: () => this.#create(STARTER[lang]),
      open: (file) => this.#openFile(file),
      save: () => this.#attempt(() => this.#save()),
      remove: () => this.#remove(),
      record: preview.filled && !saved ? () => this.#attempt(() => this.#record()) : undefined,
    });
    return html`${tools}
      <p class="panel error trouble" role="alert" ?hidden=${!this.#error}>${this.#error?.[lang]}</p>
      <main>
        <div class="writing">
          <div class="panel code" ?hidden=${Boolean(saved)}>${this.#code.element}</div>
          ${saved ? recorder(lang, this.#recording, { finish: () => this.#attempt(() => this.#finish()), discard: () => this.#stop() }) : verdict(lang, preview, { goToLine: (line) => this.#code.goToLine(line), update: () => this.#check("now") })}
          <p class="keeping ${draft.kept ? "muted" : "error"}">${draft.kept ? say.kept : say.unkept}</p>
        </div>
        <section class="panel preview ${preview.filled ? "" : "blank"}" aria-label=${say.preview}>
          ${preview.element}<p class="muted" ?hidden=${preview.filled || !preview.error}>${say.blank}</p>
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
    this.#error = toLocalizedError(error);
    this.requestUpdate();
  }

  #open(draft: Draft): void {
    this.keep();
    const { text, take: saved } = draft.last;
    this.#draft = draft;
    // A recording with no link has not begun.
    this.#setSaved(saved && ("seen" in saved || saved.fragment) ? saved : undefined);
    this.#error = this.#preview.error = undefined;
    [this.#preview.title, this.#preview.filled] = ["", false];
    this.#list();
    this.#attempt(async () => {
      await this.updateComplete;
      if (this.#saved) (await this.#resume(this.#saved))?.show();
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
    if (this.#preview.error) throw this.#preview.error;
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
    if (!this.#saved) this.#preview.cancel();
    clearTimeout(this.#pause);
    this.#pause = window.setTimeout(() => {
      this.keep();
      if (!this.#saved) this.#attempt(() => this.#check("if small"));
    }, PAUSE_MS);
  }

  async #check(show: Show): Promise<void> {
    clearTimeout(this.#pause);
    if (!(await this.#preview.update(this.#code.text, this.#lang, show))) return;
    const { error } = this.#preview;
    this.#code.markError(error?.line, error?.[this.#lang]);
    this.#follow();
    this.keep();
  }

  #follow(): void {
    this.#preview.follow(this.#code.line);
    this.requestUpdate();
  }

  /** Ends the recording under way, and whatever else was to change the preview. */
  #setSaved(saved: StoredRecording | undefined): void {
    this.#recording?.close();
    [this.#saved, this.#recording] = [saved, undefined];
    clearTimeout(this.#pause);
    this.#preview.cancel();
    this.requestUpdate();
  }

  async #record(): Promise<void> {
    if (this.#preview.state !== "shown") await this.#check("now");
    const saved = { fragment: await this.#preview.element.fragment(), sentences: [] };
    this.#setSaved(saved);
    (await this.#resume(saved))?.notice();
  }

  /** Opens a stored recording, unless the editor has turned to something else meanwhile. */
  async #resume(saved: StoredRecording): Promise<Recording | undefined> {
    const opened = await openRecording(saved);
    if (saved !== this.#saved || this.#recording) return void opened.free();
    this.#recording = new Recording(opened, this.#code.text, this.#preview, {
      change: (saved) => {
        this.#saved = saved;
        this.keep();
        this.requestUpdate();
      },
      fail: (error) => this.#fail(error),
      mayReplace: (steps) => confirm(WORDS[this.#lang].sureReplace(steps)),
    });
    return this.#recording;
  }

  #stop(): void {
    this.#setSaved(undefined);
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
