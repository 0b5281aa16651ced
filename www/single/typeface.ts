// Stands in for core/typeface.ts. A font that is given as bytes needs no `font-src` in a page's policy.

import type * as site from "../core/typeface.ts";
import dataUrl from "../styles/lesson-sans.woff2?inline";
import { fromBase64 } from "./base64.ts";

export const source: typeof site.source = fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1));
