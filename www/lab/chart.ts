// A plot. Measurements are solid marks with whiskers, and theory is only ever a dashed line.

import { svg } from "lit";
import type { Plot, PlotPoint, Series } from "../core/worker.ts";
import type { Viewport } from "../parts/viewport.ts";
import { linear, logarithmic, type Scale } from "./scale.ts";
import { digits, type Words } from "./words.ts";

const LINE = 22;
/** Viewport at the ends of the horizontal axis, for marks and bars. */
const INSET = 18;

/** One shape for each colour, from its centre. */
const MARKS = [
  "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z",
  "m-5-5h10v10h-10z",
  "m0-7l6.5 12h-13z",
  "m0-7l7 7l-7 7l-7-7z",
];

const at = (x: number, y: number) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const whisker = (x: number, top: number, bottom: number, cap = 5) =>
  `M${at(x - cap, top)}h${2 * cap}m${-cap} 0V${bottom.toFixed(1)}m${-cap} 0h${2 * cap}`;
const isTheory = (series: Series) => series.style === "theory";

function classOf(series: Series, { series: all }: Plot): string {
  const first = all.find((it) => isTheory(it) && it.colour === series.colour);
  const second = isTheory(series) && series !== first ? "second" : "";
  return `series ${series.style} colour${series.colour} ${series.name} ${second}`;
}

/** The key, in as many rows as it needs, and its height. */
function legend(plot: Plot, room: Viewport, say: Words) {
  const entries = plot.series.map((series) => {
    const stroke = svg`<path class="stroke" d="M0 0h28" />`;
    const sample = {
      points: svg`<path class="mark" d="M14 0${MARKS[series.colour]}" />`,
      bars: svg`<path class="bar" d="M6-8h16v16h-16z" />`,
      line: stroke,
      theory: stroke,
    }[series.style];
    return { name: classOf(series, plot), sample, label: series.label };
  });
  if (plot.series.some(({ style }) => style === "points" || style === "bars")) {
    const sample = svg`<path class="whisker" d=${whisker(20, -7, 7)} />`;
    entries.push({ name: "series", sample, label: say.whisker });
  }
  let [x, y] = [0, LINE / 2];
  const drawing = entries.map(({ name, sample, label }) => {
    const width = 34 + room.widthOf(label) * 1.08;
    if (x > 0 && x + width > room.width) [x, y] = [0, y + LINE];
    const left = x;
    x += width + 18;
    return svg`<g transform="translate(${left} ${y})"><g class=${name}>${sample}</g>
      <text x="34" y="5">${label}</text></g>`;
  });
  return { drawing, height: y + LINE / 2 };
}

function scales(plot: Plot, width: number, height: number): [Scale, Scale] {
  const points = plot.series.flatMap((series) => series.points);
  const range = (values: number[]) =>
    values.length > 0 ? ([Math.min(...values), Math.max(...values)] as const) : ([1, 1] as const);
  const [left, right] = range(points.map(({ x }) => x));
  // The interval of the first few trials would flatten everything else.
  const [, highest] = range(points.map(({ y }) => y));
  const top = Math.min(2 * highest, range(points.map(({ y, ci95 }) => ci95?.[1] ?? y))[1]);
  const [lowest] = range(points.map(({ y }) => y).filter((y) => y > 0));
  const bottom = 10 ** Math.floor(Math.log10(lowest));
  const [across, up] = [Math.max(2, width / 80), Math.max(2, height / 45)];
  const whole = points.every(({ x }) => Number.isInteger(x));
  const barred = plot.series.some(({ style }) => style === "bars") ? 0.3 : 0;
  const most = whole ? Math.max(1, Math.min(across, right - left)) : across;
  return [
    plot.x.log
      ? logarithmic(left, right, across, 2)
      : linear(left - barred, right + barred, most + 2 * barred, true),
    plot.y.log ? logarithmic(bottom, Math.max(10 * bottom, 1.5 * top), up, 10) : linear(0, top, up),
  ];
}

type Place = (value: number) => number;

function marks(series: Series, plot: Plot, x: Place, y: Place) {
  const { points, style, colour } = series;
  const trace = (each: (point: PlotPoint) => string) => points.map(each).join("");
  const course = (shift = 0) => `M${points.map((it) => at(x(it.x) + shift, y(it.y))).join("L")}`;
  if (points.length === 0) return "";
  if (style === "theory" || style === "line") return svg`<path class="stroke" d=${course()} />`;

  const peers = plot.series.filter((it) => it.style === style);
  const rank = peers.indexOf(series) - (peers.length - 1) / 2;
  const whiskers = (shift: number, cap?: number) =>
    trace(({ ci95, ...it }) =>
      ci95 && ci95[0] < ci95[1] ? whisker(x(it.x) + shift, y(ci95[1]), y(ci95[0]), cap) : "",
    );
  if (style === "bars") {
    const width = Math.min(60, ((x(2) - x(1)) * 0.8) / peers.length);
    const bar = (it: PlotPoint) =>
      `M${at(x(it.x) + (rank - 0.5) * width, y(0))}V${y(it.y)}h${width}V${y(0)}z`;
    return svg`<path class="bar" d=${trace(bar)} />
      <path class="whisker" d=${width < 4 ? "" : whiskers(rank * width, Math.min(5, width / 3))} />`;
  }
  // With no theory to sit on, equal measurements step aside for each other.
  const shift = plot.series.some(isTheory) ? 0 : rank * 7;
  const alone = !plot.series.some((it) => isTheory(it) && it.colour === colour);
  return svg`<path class="joint" d=${alone ? course(shift) : ""} />
    <path class="whisker" d=${whiskers(shift, 8)} />
    <path class="mark" d=${trace((it) => `M${at(x(it.x) + shift, y(it.y))}${MARKS[colour]}`)} />`;
}

export function chart(plot: Plot, room: Viewport, say: Words) {
  const key = legend(plot, room, say);
  const [top, bottom, right] = [key.height + 14, room.height - 2 * LINE - 2, room.width - 12];
  const [across, up] = scales(plot, right, bottom - top);
  const left = LINE + 12 + Math.max(...up.ticks.map((tick) => room.widthOf(digits(tick)) * 1.08));
  const x: Place = (value) => left + INSET + across.share(value) * (right - left - 2 * INSET);
  const y: Place = (value) =>
    bottom - Math.max(0, Math.min(1.03, up.share(value))) * (bottom - top);
  const ordered = plot.series.toSorted((a, b) => +(b.style === "bars") - +(a.style === "bars"));
  return svg`${key.drawing}
    <path class="grid" d=${up.ticks.map((tick) => `M${at(left, y(tick))}H${right}`).join("")} />
    <path class="axis" d="M${at(left, bottom)}H${right}${across.ticks.map((tick) => `M${at(x(tick), bottom)}v5`).join("")}" />
    ${up.ticks.map((tick) => svg`<text class="tick end" x=${left - 7} y=${y(tick) + 5}>${digits(tick)}</text>`)}
    ${across.ticks.map((tick) => svg`<text class="tick middle" x=${x(tick)} y=${bottom + LINE}>${digits(tick)}</text>`)}
    <text class="name middle" x=${(left + right) / 2} y=${room.height - 5}>${plot.x.label}</text>
    <text class="name middle" transform="translate(14 ${(top + bottom) / 2}) rotate(-90)">${plot.y.label}</text>
    ${ordered.map((series) => svg`<g class="data ${classOf(series, plot)}">${marks(series, plot, x, y)}</g>`)}`;
}
