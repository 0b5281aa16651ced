// The time axis. It is elastic: ticks at which something happens get room, and lulls shrink.

import type { SideView } from "../core/engine.ts";
import { EM } from "../screen/room.ts";

/** The width that one quiet tick would like, and the least that it can bear. */
const ROOMY = 2.7 * EM;
const TIGHT = 1.3 * EM;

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
    const between = this.ticks.flatMap((tick, place) => {
      const gap = (this.ticks[place + 1] ?? tick) - tick;
      const roomy = this.x(tick + 1) - this.x(tick) > TIGHT;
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

/** One axis for both sides: the step and what is pending, then as much of the past as fits. */
export function fitAxis(sides: SideView[], left: number, right: number): Axis {
  const now = Math.max(...sides.map((side) => side.now));
  const since = Math.max(...sides.map((side) => side.trace.since));
  const began = Math.max(since, Math.min(...sides.map((side) => side.began)));
  const events = new Set([since, began, now, now + 1]);
  const busy = new Set<number>();
  for (const { trace } of sides) {
    for (const { sent, end, fate, turn } of trace.arrows) {
      events.add(end).add(sent ?? end);
      const start = sent ?? end - 1;
      if (fate === "flying" || fate === "unknown" || turn.fresh) busy.add(start);
    }
    for (const flag of trace.flags) events.add(flag.tick);
    for (const { from } of [...trace.bands, ...trace.spells]) events.add(from);
  }
  const ticks = [...events].filter((tick) => tick >= since).sort((a, b) => a - b);
  ticks.push((ticks.at(-1) ?? now) + 1);

  const sums = [0];
  for (const [place, tick] of ticks.slice(0, -1).entries()) {
    const gap = (ticks[place + 1] ?? tick) - tick;
    sums.push((sums.at(-1) ?? 0) + Math.min(2.6, 0.75 + 0.25 * gap) + (busy.has(tick) ? 0.7 : 0));
  }
  const span = (first: number, last: number) => (sums[last] ?? 0) - (sums[first] ?? 0);
  const [width, present] = [right - left, ticks.indexOf(now)];
  let [first, last] = [Math.max(0, Math.min(ticks.indexOf(began), present - 1)), ticks.length - 1];
  while (span(first, last) * TIGHT > width && last - first > 3) {
    if (span(first, present) > span(present, last)) first++;
    else last--;
  }
  while (first > 0 && span(first - 1, last) * ROOMY <= width) first--;

  const shown = ticks.slice(first, last + 1);
  const unit = Math.min(1.7 * ROOMY, width / span(first, last));
  const xs = shown.map((_, place) => left + span(first, first + place) * unit);
  const spare = Math.floor((right - (xs.at(-1) ?? 0)) / unit);
  if (spare > 0) {
    shown.push((shown.at(-1) ?? now) + spare);
    xs.push((xs.at(-1) ?? 0) + spare * unit);
  }
  return new Axis(shown, xs);
}
