// Defines <swim-lab>. A page may load the script more than once.

import { SwimLab } from "./swim-lab.ts";

if (!customElements.get("swim-lab")) customElements.define("swim-lab", SwimLab);

declare global {
  interface HTMLElementTagNameMap {
    "swim-lab": SwimLab;
  }
}
