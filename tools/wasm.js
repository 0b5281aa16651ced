// `npm run wasm [-- MODULE...]`: rebuilds the wasm modules whose sources have changed.

import { buildModules } from "./modules.js";
import { wasmToolchain } from "./setup.js";

const names = process.argv.slice(2);
buildModules(wasmToolchain(), names.length > 0 ? names : undefined);
