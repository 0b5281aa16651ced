// An experiment's parameters: a box for the exact value, and a slider over useful ones.

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Parameter } from "../core/worker.ts";
import { select } from "../parts/select.ts";
import type { Words } from "./words.ts";

export interface Values {
  given: Map<string, string>;
  /** The parameter whose value was refused. */
  refused?: string;
  set(name: string, value: string): void;
  reseed(): void;
  reset(): void;
}

const ROUND_NUMBERS = [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8];
const MAX_STOPS = 100;
/** Values without a control are listed up to this many, and this long. A link can hold any. */
const [MAX_OTHERS, MAX_LENGTH] = [24, 200];

/** The values that a slider stops at. With no default, the first is none. */
function stops({ scale, least, most, default: usual }: Parameter): string[] {
  const even = (step: number) =>
    Array.from(
      { length: Math.round((most - least) / step) + 1 },
      (_, index) => least + index * step,
    );
  const round = [0, 1, 2, 3, 4, 5, 6].flatMap((power) =>
    ROUND_NUMBERS.map((it) => it * 10 ** power),
  );
  const numbers =
    scale === "fraction"
      ? even(0.01).map((share) => Number(share.toFixed(2)))
      : most - least <= MAX_STOPS && scale === "whole"
        ? even(1)
        : [least, most, Number(usual), ...round.filter(Number.isInteger)];
  const inside = [...new Set(numbers)].filter((it) => least <= it && it <= most);
  return [...(usual ? [] : [""]), ...inside.sort((a, b) => a - b).map(String)];
}

/** What no value means: the default. Without one, a timeout is chosen for the run, and anything else is off. */
const unset = ({ name, default: usual }: Parameter, say: Words) =>
  usual || (name === "fail_after" || name === "suspicion_timeout" ? say.auto : say.off);

function slider(parameter: Parameter, value: string, set: (value: string) => void, say: Words) {
  const places = stops(parameter);
  // Only the core reads a value such as "10%".
  const number = Number(Number.isNaN(Number(value)) ? parameter.value : value);
  const index = value ? places.findLastIndex((stop) => Number(stop) <= number) : 0;
  const move = ({ target }: Event) => set(places[(target as HTMLInputElement).valueAsNumber] ?? "");
  return html`<input type="range" max=${places.length - 1} .value=${live(String(Math.max(0, index)))}
    aria-label=${parameter.label} aria-valuetext=${value || unset(parameter, say)} @input=${move}>`;
}

function control(parameter: Parameter, values: Values, say: Words) {
  const { name, label, choices } = parameter;
  const value = values.given.get(name) ?? parameter.default;
  const set = (text: string) => values.set(name, text === parameter.default ? "" : text);
  if (parameter.scale === "choice") {
    const options = choices.map((choice): [string, string] => [choice, choice]);
    return html`<div class="control"><span>${label}</span>${select(label, options, value, set)}</div>`;
  }
  return html`<div class="control">
    <label for=${name}>${label}</label>
    <input id=${name} inputmode="decimal" autocomplete="off" placeholder=${unset(parameter, say)} .value=${value.slice(0, MAX_LENGTH)}
      aria-invalid=${values.refused === name}
      @change=${({ target }: Event) => set((target as HTMLInputElement).value.trim())}>
    ${name === "seed" ? "" : slider(parameter, value, set, say)}
  </div>`;
}

export function controls(parameters: Parameter[], values: Values, say: Words) {
  const isAboutRun = ({ name }: Parameter) => Number(name === "trials" || name === "seed");
  const ordered = parameters.toSorted((a, b) => isAboutRun(a) - isAboutRun(b));
  const group = (advanced: boolean) =>
    ordered.filter((it) => it.advanced === advanced).map((it) => control(it, values, say));
  const others = [...values.given].filter(([name]) => !parameters.some((it) => it.name === name));
  return html`<div class="controls" role="group" aria-label=${say.controls}>
    ${group(false)}
    ${others.slice(0, MAX_OTHERS).map((pair) => html`<p class="given muted">${pair.join(" = ").slice(0, MAX_LENGTH)}</p>`)}
    <div class="row">
      <button @click=${values.reseed}>${say.reseed}</button>
      <button @click=${values.reset}>${say.reset}</button>
    </div>
    <details><summary>${say.more}</summary>${group(true)}</details>
  </div>`;
}
