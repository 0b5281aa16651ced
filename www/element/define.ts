// Defines <swim-scope>. A page may load the script more than once.

import "../core/script.ts";
import { SwimScope } from "./swim-scope.ts";

if (!customElements.get("swim-scope")) customElements.define("swim-scope", SwimScope);

declare global {
  interface HTMLElementTagNameMap {
    "swim-scope": SwimScope;
  }
}
