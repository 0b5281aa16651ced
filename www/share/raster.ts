// Paints the SVG that `flatten` writes on a canvas. As an <img> it could not use the page's fonts,
// and a Content Security Policy would have to allow it.

type Pen = OffscreenCanvasRenderingContext2D;

function pathOf(shape: Element): Path2D {
  const get = (name: string) => Number(shape.getAttribute(name));
  const path = new Path2D(shape.getAttribute("d") ?? "");
  if (shape instanceof SVGRectElement)
    path.roundRect(get("x"), get("y"), get("width"), get("height"), get("rx"));
  if (shape instanceof SVGCircleElement) path.arc(get("cx"), get("cy"), get("r"), 0, 2 * Math.PI);
  if (shape instanceof SVGLineElement) {
    path.moveTo(get("x1"), get("y1"));
    path.lineTo(get("x2"), get("y2"));
  }
  return path;
}

function paintShape(pen: Pen, shape: SVGGeometryElement): void {
  const [style, path] = [getComputedStyle(shape), pathOf(shape)];
  if (style.fill !== "none") {
    pen.fillStyle = style.fill;
    pen.globalAlpha = Number(style.fillOpacity);
    pen.fill(path);
  }
  if (style.stroke !== "none") {
    pen.strokeStyle = style.stroke;
    pen.globalAlpha = Number(style.strokeOpacity);
    pen.lineWidth = Number.parseFloat(style.strokeWidth);
    pen.lineCap = style.strokeLinecap as CanvasLineCap;
    pen.lineJoin = style.strokeLinejoin as CanvasLineJoin;
    pen.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    pen.stroke(path);
  }
}

/** An element's own text, which comes before that of any <tspan> in it. */
function paintText(pen: Pen, text: SVGTextContentElement): void {
  const own = [...text.childNodes].map((it) => (it instanceof Text ? it.data : "")).join("");
  if (!own.trim()) return;
  const { fill, fillOpacity, fontWeight, fontSize, fontFamily } = getComputedStyle(text);
  const { x, y } = text.getStartPositionOfChar(0);
  pen.fillStyle = fill;
  pen.globalAlpha = Number(fillOpacity);
  pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  pen.fillText(own.trim(), x, y);
}

function paint(pen: Pen, part: Element): void {
  if (!(part instanceof SVGGraphicsElement)) return;
  pen.save();
  for (const { matrix } of part.transform.baseVal)
    pen.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  const [id] = part.getAttribute("clip-path")?.match(/#[\w-]+/) ?? [];
  const clip = id && part.ownerSVGElement?.querySelector(`${id} > *`);
  if (clip) pen.clip(pathOf(clip));
  if (part instanceof SVGGeometryElement) paintShape(pen, part);
  if (part instanceof SVGTextContentElement) paintText(pen, part);
  for (const child of part.children) paint(pen, child);
  pen.restore();
}

/** `scale` is the number of pixels for each unit of the drawing. */
export function rasterize(drawing: SVGSVGElement, scale: number): OffscreenCanvas {
  const { width, height } = drawing.viewBox.baseVal;
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  const pen = canvas.getContext("2d") as Pen;
  pen.scale(scale, scale);
  pen.textRendering = "geometricPrecision";

  // The browser resolves inherited looks and places the text, out of reach of the page's styles.
  const host = document.createElement("div");
  host.style.cssText = "all: initial; position: fixed";
  host.attachShadow({ mode: "open" }).append(drawing);
  document.documentElement.append(host);
  try {
    paint(pen, drawing);
  } finally {
    host.remove();
  }
  return canvas;
}
