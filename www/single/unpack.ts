// The files embedded in a single-file build. See tools/single-file.js.

import { packed } from "virtual:embedded";
import { decompress } from "fzstd";
import { fromBase64 } from "./base64.ts";

let unpacked: Uint8Array | undefined;

export function embeddedFile([start, end]: [number, number]): Uint8Array<ArrayBuffer> {
  unpacked ??= decompress(fromBase64(packed));
  return unpacked.slice(start, end);
}
