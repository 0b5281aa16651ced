// A drop-down list of typed values.

import { html } from "lit";
import { live } from "lit/directives/live.js";

export function select<Value>(
  label: string,
  options: [Value, string][],
  current: Value,
  pick: (value: Value) => void,
) {
  const change = ({ target }: Event) => {
    const option = options[(target as HTMLSelectElement).selectedIndex];
    if (option) pick(option[0]);
  };
  return html`<select aria-label=${label} title=${label} @change=${change}>
    ${options.map(([value, text]) => html`<option .selected=${live(value === current)}>${text}</option>`)}
  </select>`;
}
