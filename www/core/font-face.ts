// Adds the bundled typeface to the document, because a shadow root cannot declare one.
// Text is drawn in a system font until it arrives.

import { source } from "./typeface.ts";

// Its letters are small for their size, beside system fonts and Chinese.
const descriptors = { weight: "400 700", display: "swap", sizeAdjust: "108%" } as const;
const face = new FontFace("Lesson Sans", source, descriptors);

document.fonts.add(face);
// If it cannot be fetched, the system font stays.
face.load().catch(() => {});
