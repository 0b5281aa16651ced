// What the browser has laid out, as SVG that needs no style sheet: plain shapes, text and attributes.
// Reading the layout keeps an export like the screen, without drawing anything twice.

import { STATES, shape } from "../parts/belief.ts";

type Attributes = Record<string, string | number | undefined>;

/** Inherited, so each is written only where it changes. */
const INHERITED_STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin", "font-size", "font-weight", "text-anchor"],
];
const GEOMETRY = /^(d|d?[xy][12]?|[cr][xy]|r|width|height|points|transform)$/;
/** Elements that exist only for pointer interaction. */
const HANDLES = ".reach, .tip, .dot, title";
const SIDES = ["top", "right", "bottom", "left"] as const;

const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
const paints = new Map<string, string>();
let clips = 0;

const rounded = (value: number) => Math.round(100 * value) / 100;

function make(name: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined)
      element.setAttribute(key, `${typeof value === "number" ? rounded(value) : value}`);
  element.append(...children);
  return element;
}

/** XML cannot hold control characters. */
const xmlSafe = (text: string) => text.replace(/[\s\p{Cc}\ufffe\uffff]+/gu, " ");

/** Keeps a line of text as wide as it was laid out, in a program that has other fonts. */
const fitted = (textLength: number) => ({ textLength, lengthAdjust: "spacingAndGlyphs" });

/** Any CSS colour as `#rrggbb`, which every program reads. */
function paint(colour: string, grey = false): string {
  if (!context || colour === "none") return "none";
  let hex = paints.get(colour + grey);
  if (!hex) {
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha] = context.getImageData(0, 0, 1, 1).data;
    const light = Math.round(0.21 * red + 0.72 * green + 0.07 * blue);
    const digits = [red, green, blue].map((it) =>
      (grey ? light : it).toString(16).padStart(2, "0"),
    );
    hex = alpha ? `#${digits.join("")}` : "none";
    paints.set(colour + grey, hex);
  }
  return hex;
}

/** A part of a drawing, with its styles as attributes. */
function figure(part: Element, around: Attributes): SVGElement[] {
  const style = getComputedStyle(part);
  if (style.display === "none" || part.matches(HANDLES)) return [];
  const styles = INHERITED_STYLES.map((property) => {
    const value = style.getPropertyValue(property);
    return [
      property,
      property === "fill" || property === "stroke" ? paint(value) : value.replaceAll("px", ""),
    ];
  });
  const drawn = (child: Node): (Node | string)[] => {
    if (child instanceof Element) return figure(child, Object.fromEntries(styles));
    return child instanceof Text && part instanceof SVGTextContentElement
      ? [xmlSafe(child.data)]
      : [];
  };
  const attributes = Object.fromEntries([
    ...[...part.attributes].flatMap(({ name, value }) =>
      GEOMETRY.test(name) ? [[name, value]] : [],
    ),
    ...styles.filter(([property = "", value]) => around[property] !== value),
  ]);
  if (style.transform !== "none") attributes.transform = style.transform;
  if (part instanceof SVGTextElement && part.childElementCount === 0)
    Object.assign(attributes, fitted(part.getComputedTextLength()));
  const children = [...part.childNodes].flatMap(drawn);
  if (!(part instanceof SVGSVGElement)) return [make(part.localName, attributes, ...children)];
  const { a, d, e, f } = part.getScreenCTM() ?? new DOMMatrix();
  const transform = `matrix(${[a, 0, 0, d, e, f].map(rounded)})`;
  return [make("g", { ...attributes, transform }, ...children)];
}

/** A box's edge, or a line so far inside it. */
function outline(box: DOMRect, style: CSSStyleDeclaration, inset: number, styles: Attributes = {}) {
  const corner = style.borderTopLeftRadius;
  const radius = corner.endsWith("%") ? box.width : Number.parseFloat(corner);
  const [width, height] = [box.width - 2 * inset, box.height - 2 * inset];
  const rx = Math.min(height / 2, radius) || undefined;
  return make("rect", { x: box.x + inset, y: box.y + inset, width, height, rx, ...styles });
}

/** A box's background, borders and inset ring. */
function frame(box: DOMRect, style: CSSStyleDeclaration, grey: boolean): SVGElement[] {
  const ring = (width: number, styles: Attributes) =>
    outline(box, style, width / 2, { fill: "none", "stroke-width": width, ...styles });
  const borders = SIDES.flatMap((side) => {
    const border = (part: string) => style.getPropertyValue(`border-${side}-${part}`);
    const [width, stroke] = [Number.parseFloat(border("width")), paint(border("color"), grey)];
    const dashes = border("style") === "dashed" ? "3 3" : undefined;
    const styles = { stroke, "stroke-width": width, "stroke-dasharray": dashes };
    return width > 0 && stroke !== "none" ? [{ side, width, styles }] : [];
  });
  const { top, right, bottom, left } = box;
  const ends = {
    top: { x1: left, x2: right, y1: top, y2: top },
    right: { x1: right, x2: right, y1: top, y2: bottom },
    bottom: { x1: left, x2: right, y1: bottom, y2: bottom },
    left: { x1: left, x2: left, y1: top, y2: bottom },
  };
  const fill = paint(style.backgroundColor, grey);
  const [, colour, spread = ""] =
    style.boxShadow.match(/^(.+\)) 0px 0px 0px ([\d.]+)px inset$/) ?? [];
  return [
    ...(fill === "none" ? [] : [outline(box, style, 0, { fill })]),
    ...(borders[3]
      ? [ring(borders[3].width, borders[3].styles)]
      : borders.map(({ side, styles }) => make("line", { ...ends[side], ...styles }))),
    ...(colour ? [ring(+spread, { stroke: paint(colour, grey) })] : []),
  ];
}

/** A record's shape is a pseudo-element, which cannot be measured. */
function recordShape(element: Element, style: CSSStyleDeclaration, grey: boolean): SVGElement[] {
  const state = STATES.find((it) => element.matches(`.record.${it}`));
  if (!state) return [];
  const { x, y, height } = element.getBoundingClientRect();
  const radius = 0.35 * Number.parseFloat(style.fontSize);
  return [
    make("path", {
      d: shape(state, x + radius, y + height / 2, radius),
      fill: paint(style.color, grey),
    }),
  ];
}

/** Text, a line at a time. */
function textLines(node: Text, style: CSSStyleDeclaration, grey: boolean): SVGElement[] {
  const range = new Range();
  const lines: { box: DOMRect; right: number; text: string }[] = [];
  for (const { 0: letter, index } of node.data.matchAll(/\S\s*/gu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.trimEnd().length);
    const [box, line] = [range.getBoundingClientRect(), lines.at(-1)];
    if (line && box.top < line.box.top + box.height / 2)
      Object.assign(line, { right: box.right, text: line.text + letter });
    else lines.push({ box, right: box.right, text: letter });
  }
  if (!context || lines.length === 0) return [];
  context.font = `${style.fontSize} ${style.fontFamily}`;
  const { fontBoundingBoxAscent } = context.measureText("");
  const styles = {
    fill: paint(style.color, grey),
    "font-size": Number.parseFloat(style.fontSize),
    "font-weight": style.fontWeight,
  };
  return lines.map(({ box, right, text }) =>
    make(
      "text",
      { x: box.x, y: box.y + fontBoundingBoxAscent, ...fitted(right - box.x), ...styles },
      xmlSafe(text).trimEnd(),
    ),
  );
}

function parts(element: Element, greyAround: boolean): SVGElement[] {
  if (element instanceof SVGElement) return figure(element, {});
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || element.matches(".unseen")) return [];
  const grey = greyAround || style.filter.includes("grayscale");
  const inside = [...element.childNodes].flatMap((child) => {
    if (child instanceof Element) return parts(child, grey);
    return child instanceof Text ? textLines(child, style, grey) : [];
  });
  const drawn = [...frame(box, style, grey), ...recordShape(element, style, grey)];
  if (style.overflow === "visible") return [...drawn, ...inside];
  const [id, border] = [`clip-${++clips}`, element.clientLeft];
  const clip = make("clipPath", { id }, outline(box, style, border));
  return [...drawn, clip, make("g", { "clip-path": `url(#${id})` }, ...inside)];
}

/** The element must be at the top left corner of the window. */
export function flatten(element: Element, title: string): SVGSVGElement {
  const { width, height } = element.getBoundingClientRect();
  const { fontFamily } = getComputedStyle(element);
  const viewBox = `0 0 ${rounded(width)} ${rounded(height)}`;
  return make(
    "svg",
    { width, height, viewBox, role: "img", "font-family": fontFamily },
    make("title", {}, xmlSafe(title)),
    make("rect", { width, height, fill: "#ffffff" }),
    ...parts(element, false),
  ) as SVGSVGElement;
}
