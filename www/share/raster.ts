// Paints the SVG that `flatten` writes on a canvas. As an <img> it could not use the page's fonts,
// and a Content Security Policy would have to allow it.

type Context = OffscreenCanvasRenderingContext2D;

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

function paintShape(context: Context, shape: SVGGeometryElement): void {
  const [style, path] = [getComputedStyle(shape), pathOf(shape)];
  if (style.fill !== "none") {
    context.fillStyle = style.fill;
    context.globalAlpha = Number(style.fillOpacity);
    context.fill(path);
  }
  if (style.stroke !== "none") {
    context.strokeStyle = style.stroke;
    context.globalAlpha = Number(style.strokeOpacity);
    context.lineWidth = Number.parseFloat(style.strokeWidth);
    context.lineCap = style.strokeLinecap as CanvasLineCap;
    context.lineJoin = style.strokeLinejoin as CanvasLineJoin;
    context.setLineDash(style.strokeDasharray.match(/[\d.]+/g)?.map(Number) ?? []);
    context.stroke(path);
  }
}

/** An element's own text, which comes before that of any <tspan> in it. */
function paintText(context: Context, text: SVGTextContentElement): void {
  const own = [...text.childNodes].map((it) => (it instanceof Text ? it.data : "")).join("");
  if (!own.trim()) return;
  const { fill, fillOpacity, fontWeight, fontSize, fontFamily } = getComputedStyle(text);
  const { x, y } = text.getStartPositionOfChar(0);
  context.fillStyle = fill;
  context.globalAlpha = Number(fillOpacity);
  context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
  context.fillText(own.trim(), x, y);
}

function paint(context: Context, part: Element): void {
  if (!(part instanceof SVGGraphicsElement)) return;
  context.save();
  for (const { matrix } of part.transform.baseVal)
    context.transform(matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f);
  const [id] = part.getAttribute("clip-path")?.match(/#[\w-]+/) ?? [];
  const clip = id && part.ownerSVGElement?.querySelector(`${id} > *`);
  if (clip) context.clip(pathOf(clip));
  if (part instanceof SVGGeometryElement) paintShape(context, part);
  if (part instanceof SVGTextContentElement) paintText(context, part);
  for (const child of part.children) paint(context, child);
  context.restore();
}

/** `scale` is the number of pixels for each unit of the drawing. */
export function rasterize(drawing: SVGSVGElement, scale: number): OffscreenCanvas {
  const { width, height } = drawing.viewBox.baseVal;
  const canvas = new OffscreenCanvas(scale * width, scale * height);
  const context = canvas.getContext("2d") as Context;
  context.scale(scale, scale);
  context.textRendering = "geometricPrecision";

  // The browser resolves inherited looks and places the text, out of reach of the page's styles.
  const host = document.createElement("div");
  host.style.cssText = "all: initial; position: fixed";
  host.attachShadow({ mode: "open" }).append(drawing);
  document.documentElement.append(host);
  try {
    paint(context, drawing);
  } finally {
    host.remove();
  }
  return canvas;
}
