// Where the typeface comes from.

import address from "../styles/lesson-sans.woff2?url";

export const source: string | BufferSource = `url("${address}")`;
