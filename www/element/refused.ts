// The error shown in place of a lesson, with a retry button if it is transient.

import { html } from "lit";
import { isRetryable, tryAgain } from "../core/download.ts";
import type { Lang, LocalizedError } from "../core/engine.ts";
import { explain, words } from "../core/words.ts";

const AGAIN = words("Try again", "重试");

export const refused = (error: LocalizedError, lang: Lang, repeat: () => void) =>
  html`<p class="error" role="alert">${explain(error, lang)}</p>
    ${isRetryable(error) ? html`<p><button class="primary again" @click=${() => tryAgain(error, repeat)}>${AGAIN[lang]}</button></p>` : ""}`;
