// Files that are fetched after the page, when the connection may have gone.

import type { LocalizedError } from "./engine.ts";
import { makeError } from "./words.ts";

/** A transient error, which is worth a retry. */
export interface RetryableError extends LocalizedError {
  /** Whether a retry needs a page reload, rather than the same request again. */
  reloads: boolean;
}

export const retryableError = (en: string, zh: string): RetryableError => ({
  ...makeError(en, zh),
  reloads: false,
});

export const isRetryable = (error: LocalizedError | undefined): error is RetryableError =>
  "reloads" in Object(error);

/** A reload waits until the server answers, or the browser's own error page would take over. */
export function tryAgain({ reloads }: RetryableError, repeat: () => void): void {
  if (!reloads) repeat();
  else
    fetch(location.href, { method: "HEAD", cache: "no-store" }).then(
      () => location.reload(),
      () => {},
    );
}

export const NO_CONNECTION = retryableError(
  "This could not be loaded. Check the connection, then try again or reload the page.",
  "加载失败。请检查网络连接，然后重试或刷新页面。",
);

/** Throws `unreachable` if no answer comes, or only part of one. */
export async function download(address: string, unreachable = NO_CONNECTION): Promise<ArrayBuffer> {
  const fail = () => Promise.reject(unreachable);
  const response = await fetch(address).catch(fail);
  if (response.ok) return response.arrayBuffer().catch(fail);
  const cause = `HTTP ${response.status}`;
  throw retryableError(`Cannot load “${address}”: ${cause}`, `无法加载“${address}”：${cause}`);
}

export const downloadText = async (
  address: string,
  unreachable?: RetryableError,
): Promise<string> => new TextDecoder().decode(await download(address, unreachable));
