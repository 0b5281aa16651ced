// `npm run wasm [-- MODULE...]`: rebuilds the wasm modules whose sources have changed.

import { buildModules } from "./modules.js";
import { installPackages, wasmToolchain } from "./setup.js";

const names = process.argv.slice(2);
installPackages();
buildModules(wasmToolchain(), names.length > 0 ? names : undefined);
