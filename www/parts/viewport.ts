// The size of a picture's area. It is measured in units of a sixteenth of an em, so that drawings
// scale with the text around them.

import type { ReactiveControllerHost } from "lit";

export const EM = 16;

const textMeasurer = new OffscreenCanvas(0, 0).getContext("2d");
if (textMeasurer) textMeasurer.textRendering = "geometricPrecision";

export class Viewport {
  width = 0;
  height = 0;
  /** Whether the screen is so narrow that its parts stack. */
  stacked = false;
  #font = "";
  #widths = new Map<string, number>();
  #observer = new ResizeObserver(() => this.measureNow());
  #plot?: Element;

  constructor(private readonly host: ReactiveControllerHost) {}

  /** For Lit's `ref`: the element that the picture fills. */
  readonly watch = (element?: Element): void => {
    this.#observer.disconnect();
    this.#plot = element;
    if (!element) return;
    this.#observer.observe(element);
    document.fonts.ready.then(() => this.measureNow());
  };

  /** The width of a label's text. */
  widthOf(text: string): number {
    let width = this.#widths.get(text);
    if (width === undefined && textMeasurer) {
      if (this.#widths.size > 2000) this.#widths.clear();
      textMeasurer.font = this.#font;
      width = textMeasurer.measureText(text).width;
      this.#widths.set(text, width);
    }
    return width ?? 0;
  }

  measureNow(): void {
    if (!this.#plot) return;
    const style = getComputedStyle(this.#plot);
    const scale = EM / Number.parseFloat(style.fontSize);
    this.width = this.#plot.clientWidth * scale;
    this.height = this.#plot.clientHeight * scale;
    this.stacked = style.getPropertyValue("--stacked") === "1";
    this.#font = `600 14px ${style.fontFamily}`;
    this.#widths.clear();
    this.host.requestUpdate();
  }
}
