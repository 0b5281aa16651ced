// Files that are fetched after the page, when the connection may have gone.

import type { Fault } from "./engine.ts";
import { makeFault } from "./words.ts";

/** A transient error, which is worth a retry. */
export interface RetryableFault extends Fault {
  /** Whether a retry needs a page reload, rather than the same request again. */
  reloads: boolean;
}

export const retryableFault = (en: string, zh: string): RetryableFault => ({
  ...makeFault(en, zh),
  reloads: false,
});

export const isRetryable = (fault: Fault | undefined): fault is RetryableFault =>
  "reloads" in Object(fault);

/** A reload waits until the server answers, or the browser's own error page would take over. */
export function tryAgain({ reloads }: RetryableFault, repeat: () => void): void {
  if (!reloads) repeat();
  else
    fetch(location.href, { method: "HEAD", cache: "no-store" }).then(
      () => location.reload(),
      () => {},
    );
}

export const NO_CONNECTION = retryableFault(
  "This could not be loaded. Check the connection, then try again or reload the page.",
  "加载失败。请检查网络连接，然后重试或刷新页面。",
);

/** Throws `unreachable` if no answer comes, or only part of one. */
export async function download(address: string, unreachable = NO_CONNECTION): Promise<ArrayBuffer> {
  const fail = () => Promise.reject(unreachable);
  const response = await fetch(address).catch(fail);
  if (response.ok) return response.arrayBuffer().catch(fail);
  const cause = `HTTP ${response.status}`;
  throw retryableFault(`Cannot load “${address}”: ${cause}`, `无法加载“${address}”：${cause}`);
}

export const downloadText = async (
  address: string,
  unreachable?: RetryableFault,
): Promise<string> => new TextDecoder().decode(await download(address, unreachable));
