// Stands in for core/lesson-files.ts.

import { lessons } from "virtual:embedded";
import type * as site from "../core/lesson-files.ts";
import { embeddedFile } from "./unpack.ts";

export const files: typeof site.files = Object.fromEntries(
  Object.entries(lessons).map(([path, span]) => [
    path,
    async () => new TextDecoder().decode(embeddedFile(span)),
  ]),
);
