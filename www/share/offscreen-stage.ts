// Static pictures of a run. The stage is laid out off screen, so they do not depend on the viewer's
// window or theme.

import { html, LitElement, unsafeCSS } from "lit";
import { Autoplay } from "../core/autoplay.ts";
import type { Player } from "../core/player.ts";
import type { Scene } from "../parts/scene.ts";
import { Viewport } from "../parts/viewport.ts";
import { stage } from "../pictures/stage.ts";
import { styles } from "../screen/styles.ts";
import { flatten } from "./flatten.ts";
import css from "./offscreen-stage.css?inline";

/** In em. A few nodes get their whole tables, and more get the rows that matter. */
function sizeFor({ view, picture }: Player): { width: number; height?: number } {
  const { length } = view.nodes;
  const paired = view.sides.length > 1;
  const width = paired || length > 16 ? 80 : 64;
  // A table takes the height that it needs.
  if (picture === "ledger" || picture === "bench") return { width };
  const lines = length <= 4 ? length + 1 : length <= 12 ? 2 : 1;
  const heights = { lanes: 2 + length * (2.2 + 1.43 * lines), ring: length <= 16 ? 29 : 43 };
  return { width, height: heights[picture] + (paired ? 1.7 : 0) };
}

class OffscreenStage extends LitElement {
  static override styles = [...styles, unsafeCSS(css)];

  #viewport = new Viewport(this);
  #scene?: Scene;
  #headline: unknown;

  capture(scene: Scene, headline: unknown): SVGSVGElement {
    const { player, view, lang } = scene;
    const { width, height } = sizeFor(player);
    const ui = { bench: scene.ui.bench, card: scene.ui.card };
    this.#scene = { ...scene, ui, viewport: this.#viewport, autoplay: new Autoplay(player) };
    this.#headline = headline;
    this.lang = lang;
    this.inert = true;
    this.style.width = `${16 * width}px`;
    this.style.setProperty("--height", height ? `${Math.ceil(16 * height)}px` : "auto");
    document.documentElement.append(this);
    try {
      this.performUpdate();
      this.#viewport.measureNow();
      this.performUpdate();
      return flatten(this.renderRoot.querySelector(".screen") ?? this, view.title);
    } finally {
      this.remove();
    }
  }

  protected override render() {
    const headline = this.#headline ? html`<div class="row headline">${this.#headline}</div>` : "";
    return html`<div class="frame"><div class="screen">${headline}${this.#scene && stage(this.#scene)}</div></div>`;
  }
}

if (!customElements.get("swim-offscreen-stage"))
  customElements.define("swim-offscreen-stage", OffscreenStage);

/** The scene's stage as SVG, under a headline if one is given. */
export const stageToSvg = (scene: Scene, headline?: unknown): SVGSVGElement =>
  (document.createElement("swim-offscreen-stage") as OffscreenStage).capture(scene, headline);
