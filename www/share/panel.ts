// <swim-share>: a view's link, snippets and QR code, and buttons that make files of it.

import { html, LitElement, unsafeCSS } from "lit";
import type { Lang } from "../core/engine.ts";
import { type Link, writeLink } from "../core/link.ts";
import { toLocalizedError } from "../core/words.ts";
import { onValue } from "../parts/gestures.ts";
import controls from "../styles/controls.css?inline";
import {
  editorAt,
  folderOf,
  hasOwnEditor,
  isDownloaded,
  isLocal,
  knownSite,
  snippets,
} from "./address.ts";
import { canDownload, saveCourse, saveView } from "./offline.ts";
import { qrCode } from "./qr.ts";
import share from "./share.css?inline";
import { WORDS } from "./words.ts";

/** What is shared. */
export interface ShareTarget {
  title: string;
  lang: Lang;
  /** Throws if the view is too large for a link. */
  link(): Link;
  /** Links to offer instead, by their words, and the one to offer first. */
  fromStart?: Record<string, () => Link>;
  preferred?: string;
  /** Groups of buttons, by their words. */
  files: Record<string, Record<string, () => unknown>>;
}

/** What the viewer has typed lasts as long as the page. */
let typedSite: string | undefined;

class SharePanel extends LitElement {
  static override styles = [controls, share].map(unsafeCSS);

  /** Set once, before the panel is shown. */
  target!: ShareTarget;

  /** The words of the chosen link, unless it is to this very view. */
  #chosen?: string;
  #fragment?: string;
  #large = false;
  #busy = false;
  #outcome?: { text: string; failed?: boolean };

  protected override firstUpdated(): void {
    this.#choose(this.target.preferred);
  }

  protected override render() {
    const say = WORDS[this.target.lang];
    const known = knownSite();
    const site = folderOf(typedSite ?? known.site);
    const texts = site && this.#fragment ? snippets(site, this.#fragment) : undefined;
    const code = texts && qrCode(texts.link, say.code);
    const toggle = () => this.#enlarge(!this.#large);
    if (code && this.#large)
      return html`<div class="large">${code.picture}<button class="toggle" @click=${toggle}>${say.shrink}</button></div>`;

    const guessed = known.guessed && typedSite === undefined;
    const warning = !site ? say.noSite : guessed ? say.guessed : isLocal(site) ? say.local : "";
    const retype = (text: string) => {
      typedSite = text.trim();
      this.requestUpdate();
    };
    const { text, failed } = this.#outcome ?? {};
    return html`${this.#choices()}
      <div class="ways">
        <div class="texts">
          ${texts && (["link", "script", "iframe"] as const).map((way) => this.#field(way, texts[way]))}
          <div class="field" ?hidden=${!warning && typedSite === undefined}>
            <label for="site">${say.site}</label>
            <input id="site" type="url" value=${typedSite ?? known.site} @input=${onValue(retype)} />
            <p class="note muted">${warning}</p>
          </div>
        </div>
        <div class="code" ?hidden=${!texts}>
          ${code ? html`${code.picture}<button class="toggle" @click=${toggle}>${say.enlarge}</button>` : ""}
          <p class="note muted">${!code ? say.tooLong : code.dense ? say.dense : ""}</p>
          <p class="row links">
            <a href=${texts?.link ?? ""} target="_blank" rel="noreferrer">${say.open}</a>
            <a href=${editorAt(site ?? "", this.#fragment ?? "")} target="_blank" rel="noreferrer"
              ?hidden=${this.#isExperiment}>${isDownloaded && !hasOwnEditor() ? say.editOnline : say.edit}</a>
          </p>
        </div>
      </div>
      <div class="files">
        ${Object.entries(this.target.files).map((group) => this.#buttons(...group))}
        ${canDownload() ? this.#downloads(site ?? known.site) : ""}
      </div>
      <p class="note outcome ${failed ? "error" : "muted"}" role="status">${text ?? (isSandboxed() ? say.sandboxed : "")}</p>`;
  }

  #link(): Link {
    const { link, fromStart } = this.target;
    return (fromStart?.[this.#chosen ?? ""] ?? link)();
  }

  async #choose(chosen?: string): Promise<void> {
    this.#chosen = chosen;
    try {
      const fragment = await writeLink(this.#link());
      if (chosen !== this.#chosen) return;
      this.#fragment = fragment;
      this.#report();
    } catch (error) {
      this.#fragment = undefined;
      this.#report({ text: toLocalizedError(error)[this.target.lang], failed: true });
    }
  }

  #choices() {
    const { lang, fromStart } = this.target;
    if (!fromStart) return "";
    const say = WORDS[lang];
    const choice = (words?: string) => html`<label>
      <input type="radio" name="opens" .checked=${words === this.#chosen} @change=${() => this.#choose(words)} />
      ${words ?? say.here}
    </label>`;
    return html`<div class="row choices" role="radiogroup" aria-label=${say.opens}>
      ${[undefined, ...Object.keys(fromStart)].map(choice)}
    </div>`;
  }

  #field(way: "link" | "script" | "iframe", text: string) {
    const say = WORDS[this.target.lang];
    const label = way === "link" && this.#chosen ? say.startLink : say[way];
    const select = () => this.renderRoot.querySelector<HTMLTextAreaElement>(`#${way}`)?.select();
    const copy = async () => {
      try {
        await navigator.clipboard.writeText(text);
        this.#report({ text: say.copied });
      } catch {
        select();
        this.#report({ text: say.selected });
      }
    };
    return html`<div class="field">
      <label for=${way}>${label}</label>
      <textarea id=${way} rows="3" readonly .value=${text} @focus=${select}></textarea>
      <button aria-label="${say.copy}: ${label}" @click=${copy}>${say.copy}</button>
    </div>`;
  }

  #downloads(site: string) {
    const { title, lang } = this.target;
    const say = WORDS[lang];
    return this.#buttons(say.offline, {
      [this.#isExperiment ? say.thisExperiment : say.thisLesson]: async () =>
        saveView(title, lang, site, await writeLink(this.#link())),
      [say.course]: () => saveCourse(lang, site),
    });
  }

  get #isExperiment(): boolean {
    return new URLSearchParams(this.#fragment).has("experiment");
  }

  #buttons(legend: string, actions: Record<string, () => unknown>) {
    const button = ([label, action]: [string, () => unknown]) =>
      html`<button aria-disabled=${this.#busy} @click=${() => this.#attempt(action)}>${label}</button>`;
    return html`<fieldset><legend>${legend}</legend><div class="row">${Object.entries(actions).map(button)}</div></fieldset>`;
  }

  async #enlarge(large: boolean): Promise<void> {
    this.#large = large;
    this.requestUpdate();
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(".toggle")?.focus();
  }

  /** Does one thing at a time, and says why if it fails. */
  async #attempt(action: () => unknown): Promise<void> {
    if (this.#busy) return;
    const { lang } = this.target;
    this.#busy = true;
    this.#report({ text: WORDS[lang].working });
    try {
      await action();
      this.#report();
    } catch (error) {
      this.#report({ text: toLocalizedError(error)[lang], failed: true });
    }
    this.#busy = false;
  }

  #report(outcome?: { text: string; failed?: boolean }): void {
    this.#outcome = outcome;
    this.requestUpdate();
  }
}

const isSandboxed = () => window.origin === "null" && window !== window.top;

if (!customElements.get("swim-share")) customElements.define("swim-share", SharePanel);

export function sharePanel(target: ShareTarget): SharePanel {
  return Object.assign(document.createElement("swim-share") as SharePanel, { target });
}
