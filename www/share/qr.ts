// A link as a QR code, black on white in either theme.

import { html } from "lit";
import { encode } from "uqr";

/** What the largest code holds. A link is ASCII. */
const MAX_BYTES = 2953;
/** Past this version a code has more than 100 modules a side. */
const MAX_SPARSE_VERSION = 20;

export function qrCode(link: string, label: string) {
  if (link.length > MAX_BYTES) return undefined;
  // A screen has no scratches, so the least error correction does, and gives the largest modules.
  const { data, size, version } = encode(link, { ecc: "L", border: 4 });
  const modules = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const picture = html`<svg class="qr" role="img" aria-label=${label} viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">
    <rect width=${size} height=${size} fill="#fff" /><path d=${modules.join("")} />
  </svg>`;
  return { picture, dense: version > MAX_SPARSE_VERSION };
}
