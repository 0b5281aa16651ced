// The whole site as one script, for the downloaded course.

import "./main.ts";
import site from "./site.css?inline";

document.head.append(Object.assign(document.createElement("style"), { textContent: site }));
