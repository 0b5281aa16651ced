// A plot as a file that needs nothing around it.

const LOOKS = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"],
  ...["stroke-linejoin", "font-size", "font-weight", "text-anchor"],
];
const MARGIN = 16;
const LINE = 24;

/** Keeps a line of text as wide as it is here, in a program that has other fonts. */
function keepWidth(text: Element | undefined, width: number | undefined): void {
  if (!text || !width) return;
  text.setAttribute("textLength", width.toFixed(2));
  text.setAttribute("lengthAdjust", "spacingAndGlyphs");
}

/** The drawing as it looks now, under a title and lines that say where it came from. */
export function standalone(drawing: SVGSVGElement, heading: string[]): string {
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const parts = copy.querySelectorAll("*");
  drawing.querySelectorAll("*").forEach((part, place) => {
    const style = getComputedStyle(part);
    for (const look of LOOKS) parts[place]?.setAttribute(look, style.getPropertyValue(look));
    if (part instanceof SVGTextElement) keepWidth(parts[place], part.getComputedTextLength());
  });
  const shape = (name: string, attributes: Record<string, string | number>, text = "") => {
    const element = document.createElementNS(drawing.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
    element.textContent = text;
    return element;
  };
  const { color: fill, backgroundColor, fontFamily } = getComputedStyle(drawing);
  const [x, y] = [-MARGIN, -MARGIN - LINE * heading.length];
  const width = drawing.viewBox.baseVal.width + 2 * MARGIN;
  const height = drawing.viewBox.baseVal.height + MARGIN - y;
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const lines = heading.map((text, row) => {
    const looks = { "font-size": row ? 13 : 17, "font-weight": row ? 400 : 700 };
    const line = shape("text", { y: y + LINE * (row + 1), fill, ...looks }, text);
    if (pen) pen.font = `${looks["font-weight"]} ${looks["font-size"]}px ${fontFamily}`;
    keepWidth(line, pen?.measureText(text).width);
    return line;
  });
  const viewBox = `${x} ${y} ${width} ${height}`;
  const file = shape("svg", { viewBox, width, height, "font-family": fontFamily });
  file.append(shape("rect", { x, y, width, height, fill: backgroundColor }), ...lines);
  file.append(...copy.children);
  return new XMLSerializer().serializeToString(file).replaceAll(/<!--.*?-->/g, "");
}
