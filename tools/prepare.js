// Takes a fresh clone to where Vite can run.

import { buildModules } from "./modules.js";
import { installPackages, wasmToolchain } from "./setup.js";

installPackages();
buildModules(wasmToolchain());
