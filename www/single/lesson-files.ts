// Stands in for core/lesson-files.ts.

import { lessons } from "virtual:cargo";
import type * as site from "../core/lesson-files.ts";
import { carried } from "./unpack.ts";

export const files: typeof site.files = Object.fromEntries(
  Object.entries(lessons).map(([path, span]) => [
    path,
    async () => new TextDecoder().decode(carried(span)),
  ]),
);
