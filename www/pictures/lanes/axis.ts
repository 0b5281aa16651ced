// The time axis. It is not linear: busy ticks are wide, and idle stretches are compressed.

import type { View } from "../../core/engine.ts";
import { flagsOf } from "../../parts/pending.ts";
import { EM } from "../../parts/viewport.ts";

/** The preferred and the minimum width of a quiet tick. */
const IDEAL_TICK_WIDTH = 3.7 * EM;
const MIN_TICK_WIDTH = 1.4 * EM;
/** The least width of a tick on an even axis. */
const MIN_EVEN_TICK_WIDTH = 4.6 * EM;

export class Axis {
  /** `ticks` are in order, and `xs` are their places. */
  constructor(
    private readonly ticks: number[],
    private readonly xs: number[],
  ) {}

  x(tick: number): number {
    return interpolate(this.ticks, this.xs, tick);
  }

  tickAt(x: number): number {
    return interpolate(this.xs, this.ticks, x);
  }

  get first(): number {
    return this.ticks[0] ?? 0;
  }

  get last(): number {
    return this.ticks.at(-1) ?? 0;
  }

  /** The ticks worth a mark: those with events first, then those between them that have room. */
  marks(): number[] {
    const between = this.ticks.flatMap((tick, index) => {
      const gap = (this.ticks[index + 1] ?? tick) - tick;
      const roomy = this.x(tick + 1) - this.x(tick) > MIN_TICK_WIDTH;
      return roomy ? Array.from({ length: Math.max(0, gap - 1) }, (_, it) => tick + it + 1) : [];
    });
    return [...this.ticks, ...between];
  }
}

/** Piecewise linear, carried on past both ends. */
function interpolate(from: number[], to: number[], at: number): number {
  const past = from.findIndex((it) => it > at);
  const right = past < 0 ? from.length - 1 : Math.max(1, past);
  const [a = 0, b = 1, x = 0, y = 0] = [from[right - 1], from[right], to[right - 1], to[right]];
  return x + ((at - a) * (y - x)) / (b - a);
}

/** The ticks with events, how many packets leave at each, and when this step's first one left. */
function busyTicks(view: View) {
  const { sides } = view;
  const events = new Set<number>();
  const traffic = new Map<number, number>();
  let departed = Math.min(...sides.map((side) => side.began));
  for (const { lanes, now, began } of sides) {
    events.add(lanes.since).add(began).add(now);
    for (const { sent, end, fate, place } of lanes.arrows) {
      const start = sent ?? end - 1;
      events.add(end).add(start);
      if (fate !== "arrived") events.add(start + 1);
      if (place.fresh) departed = Math.min(departed, start);
      traffic.set(start, (traffic.get(start) ?? 0) + 1 / sides.length);
    }
    for (const flag of flagsOf(view, lanes)) events.add(flag.tick);
    for (const { from } of [...lanes.bands, ...lanes.statuses]) events.add(from);
  }
  const since = Math.max(...sides.map((side) => side.lanes.since));
  return {
    ticks: [...events].filter((tick) => tick >= since).sort((a, b) => a - b),
    traffic,
    departed,
  };
}

/** One axis for both sides: the step and what is pending, then as much of the past as fits. */
export function fitAxis(view: View, plotWidth: number, narrow: boolean): Axis {
  const { sides } = view;
  // A narrow axis may end at a flag, which extends to the right of its tick.
  const left = narrow ? 18 : 22;
  const width = plotWidth - left - (narrow ? 28 : 14);
  const { ticks, traffic, departed } = busyTicks(view);
  const [start = 0, end = 0] = [ticks[0], (ticks.at(-1) ?? 0) + 1];
  // A short run fits on a linear axis.
  const even = Math.min(9, Math.floor(width / MIN_EVEN_TICK_WIDTH));
  if (end - start <= even) {
    const all = Array.from({ length: even + 1 }, (_, it) => start + it);
    return new Axis(
      all,
      all.map((_, it) => left + (it * width) / even),
    );
  }

  ticks.push(...(narrow ? [end] : [end, end + 1]));
  const sums = [0];
  for (const [index, tick] of ticks.slice(0, -1).entries()) {
    const gap = (ticks[index + 1] ?? tick) - tick;
    const trafficWidth = Math.min(1.1, 0.65 * Math.sqrt(traffic.get(tick) ?? 0));
    sums.push((sums.at(-1) ?? 0) + Math.min(2.6, 0.55 + 0.3 * gap) + trafficWidth);
  }
  const span = (first: number, last: number) => (sums[last] ?? 0) - (sums[first] ?? 0);
  const present = ticks.indexOf(Math.max(...sides.map((side) => side.now)));
  const began = ticks.indexOf(Math.min(...sides.map((side) => side.began)));
  let [first, last] = [Math.max(0, Math.min(began, present - 1)), ticks.length - 1];
  while (span(first, last) * MIN_TICK_WIDTH > width && last - first > 3) {
    if (span(first, present) > span(present, last)) first++;
    else last--;
  }
  const extendIntoPast = (limit: number, units: number) => {
    const unit = Math.min(IDEAL_TICK_WIDTH, width / units);
    while (first > limit && span(first - 1, last) * unit <= width) first--;
  };
  extendIntoPast(Math.max(0, ticks.indexOf(departed)), 10);
  extendIntoPast(0, narrow ? 7 : 10);
  const shown = ticks.slice(first, last + 1);
  return new Axis(
    shown,
    shown.map((_, it) => left + (width * span(first, first + it)) / span(first, last)),
  );
}
