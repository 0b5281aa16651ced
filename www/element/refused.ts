// The error shown in place of a lesson, with a retry button if it is transient.

import { html } from "lit";
import { isRetryable, tryAgain } from "../core/download.ts";
import type { Fault, Lang } from "../core/engine.ts";
import { explain, words } from "../core/words.ts";

const AGAIN = words("Try again", "重试");

export const refused = (fault: Fault, lang: Lang, repeat: () => void) =>
  html`<p class="error" role="alert">${explain(fault, lang)}</p>
    ${isRetryable(fault) ? html`<p><button class="primary again" @click=${() => tryAgain(fault, repeat)}>${AGAIN[lang]}</button></p>` : ""}`;
