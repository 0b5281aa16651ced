// Axes that end on round numbers.

export interface Scale {
  ticks: number[];
  /** Where a value lies, from 0 to 1. */
  share(value: number): number;
}

/** An axis with about `count` ticks. `tight` ends it at the data, and not at round numbers. */
export function linear(low: number, high: number, count: number, tight = false): Scale {
  const span = high > low ? high - low : 1;
  const power = 10 ** Math.floor(Math.log10(span / count));
  const step =
    power * ([1, 2, 5].find((times) => times * power * count >= span * (1 - 1e-9)) ?? 10);
  const [start, end] = tight ? [low, low + span] : [low, Math.ceil((low + span) / step) * step];
  const first = Math.ceil(start / step);
  const length = Math.floor(end / step + 1e-9) - first + 1;
  return {
    ticks: Array.from({ length }, (_, place) => (first + place) * step || 0),
    share: (value) => (value - start) / (end - start),
  };
}

/** An axis from `low` to `high`, with ticks at the powers of `base`. */
export function logarithmic(low: number, high: number, count: number, base: number): Scale {
  const log = (value: number) => Math.log(value) / Math.log(base);
  const [start, end] = [log(low), Math.max(log(high), log(low) + 1)];
  const [first, every] = [Math.ceil(start - 1e-9), Math.ceil((end - start) / count)];
  const length = Math.floor((end - first) / every + 1e-9) + 1;
  return {
    ticks: Array.from({ length }, (_, place) => base ** (first + place * every)),
    share: (value) => (log(value) - start) / (end - start),
  };
}
