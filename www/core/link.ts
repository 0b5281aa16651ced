// A view as the fragment of a link. No server ever sees it.

import { builtIn, isBuiltIn } from "./lessons.ts";
import { makeError } from "./words.ts";

/** The core's limit on a lesson file. */
export const MAX_BYTES = 2 ** 20;

/** Fields that are written as they are. */
const PLAIN = [
  ...["lesson", "ending", "step", "experiment", "parameters"],
  ...["lang", "view", "focus", "eyes"],
] as const;
/** Whole files, which are deflated: a lesson that is not built in, and the saved run. */
const DEFLATED = ["source", "run"] as const;

export type Link = { [Key in (typeof PLAIN | typeof DEFLATED)[number]]?: string };

export async function writeLink(link: Link): Promise<string> {
  const fields = new URLSearchParams();
  for (const key of PLAIN) if (link[key]) fields.set(key, link[key]);
  for (const key of DEFLATED) if (link[key]) fields.set(key, await pack(link[key]));
  return fields.toString();
}

/** Reads a whole address, or only its fragment. */
export async function readLink(address: string): Promise<Link> {
  const fields = new URLSearchParams(address.slice(address.indexOf("#") + 1).trim());
  const link: Link = {};
  for (const key of PLAIN) link[key] = fields.get(key) ?? undefined;
  for (const key of DEFLATED) {
    const packed = fields.get(key);
    if (packed !== null) link[key] = await unpack(packed);
  }
  return link;
}

/** The text of a link's lesson, and its name if it is built in. */
export async function sourceOf({ source, lesson, run }: Link) {
  // A run stands on its own, even if its lesson is gone.
  const name = source === undefined && (!run || isBuiltIn(lesson ?? "")) ? lesson : undefined;
  return { name, source: source ?? (name === undefined ? (run ?? "") : await builtIn(name)) };
}

async function pack(text: string): Promise<string> {
  const deflated = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MAX_BYTES) throw new RangeError();
      output.enqueue(chunk);
    },
  });
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const deflated = new Blob([Uint8Array.from(binary, (char) => char.charCodeAt(0))]).stream();
    const inflated = deflated.pipeThrough(new DecompressionStream("deflate-raw"));
    return await new Response(inflated.pipeThrough(limit)).text();
  } catch {
    throw size > MAX_BYTES
      ? makeError("This link unpacks to more than 1 MB.", "这个链接解压后超过了 1 MB 的上限。")
      : makeError(
          "This link is cut short or damaged. Copy the whole of it again.",
          "这个链接不完整或已损坏，请重新完整复制。",
        );
  }
}
