// The files that a build in one file carries inside it. See tools/single-file.js.

import { packed } from "virtual:cargo";
import { decompress } from "fzstd";

let unpacked: Uint8Array | undefined;

function unpack(): Uint8Array {
  const binary = atob(packed);
  return decompress(new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at)));
}

export function carried([start, end]: [number, number]): Uint8Array<ArrayBuffer> {
  unpacked ??= unpack();
  return unpacked.slice(start, end);
}
