// `npm run typeface`: cuts Adobe's Source Sans 3 down to the characters and weights that are used.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

const FROM = "node_modules/source-sans";
const TO = "www/styles";

const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, it) => 32 + it));
const CHARACTERS = `${ASCII}\u00a0§²³⁴ᵏ·×÷−≈Δλ–—‘’“”…‹›←↑→↓○●✓`;
const LICENCE_NAME_IDS = [13, 14];

const cut = (font, options) =>
  subsetFont(font, CHARACTERS, {
    keepFeatures: ["kern"],
    noHinting: true,
    preserveNameIds: LICENCE_NAME_IDS,
    ...options,
  });

const sfnt = await cut(readFileSync(`${FROM}/VF/SourceSans3VF-Upright.ttf`), {
  variationAxes: { wght: { min: 400, max: 700 } },
});

// The licence reserves the name "Source" for the unmodified font. The new name is as long as the
// old one, so nothing in the file moves.
const utf16 = (text) => Buffer.from(text, "utf16le").swap16().toString("latin1");
let renamed = sfnt.toString("latin1");
for (const rest of [" Sans", "Sans"])
  renamed = renamed.replaceAll(utf16(`Source${rest}`), utf16(`Lesson${rest}`));

const woff2 = await cut(Buffer.from(renamed, "latin1"), { targetFormat: "woff2" });
writeFileSync(`${TO}/lesson-sans.woff2`, woff2);
copyFileSync(`${FROM}/LICENSE.md`, "www/public/font-licence.txt");
console.log(`${TO}/lesson-sans.woff2: ${woff2.length} bytes`);
