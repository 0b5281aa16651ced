// Axes that end on round numbers.

import { nice, range, ticks } from "d3-array";

/** Allows for rounding in floating point. */
const EPSILON = 1e-9;

export interface Scale {
  ticks: number[];
  /** Where a value lies, from 0 to 1. */
  share(value: number): number;
}

/** An axis with about `count` ticks. `tight` ends it at the data, and not at round numbers. */
export function linear(low: number, high: number, count: number, tight = false): Scale {
  const span = high > low ? high - low : 1;
  // The least round step that needs no more than `count` intervals.
  const [, step] = nice(0, (span / count) * (1 - EPSILON), 1);
  const [start, end] = tight ? [low, low + span] : [low, Math.ceil((low + span) / step) * step];
  return {
    ticks: ticks(start, end + step * EPSILON, (end - start) / step),
    share: (value) => (value - start) / (end - start),
  };
}

/** An axis from `low` to `high`, with ticks at the powers of `base`. */
export function logarithmic(low: number, high: number, count: number, base: number): Scale {
  const log = (value: number) => Math.log(value) / Math.log(base);
  const [start, end] = [log(low), Math.max(log(high), log(low) + 1)];
  const powers = range(Math.ceil(start - EPSILON), end + EPSILON, Math.ceil((end - start) / count));
  return {
    ticks: powers.map((power) => base ** power),
    share: (value) => (log(value) - start) / (end - start),
  };
}
