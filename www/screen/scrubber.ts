// The lesson's history as a tree: a row for each ending and branch, a dot for each step.

import { html, svg } from "lit";
import type { View } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { drag } from "../parts/gestures.ts";
import type { Scene } from "../parts/scene.ts";

const LABEL = words("Step", "步骤");
const MAX_ROWS = 5;
const MAX_DOTS = 30;

/** The current branch and its ancestors, each with the last step that it shares. */
function ancestry({ branches, branch }: View): Map<number, number> {
  const shared = new Map([[branch, branches[branch]?.steps ?? 0]]);
  for (const [index, steps] of shared) {
    const parent = branches[index]?.parent;
    if (parent) shared.set(parent[0], Math.min(steps, parent[1]));
  }
  return shared;
}

export function scrubber(scene: Scene, titles: string[], position: string) {
  const { view, player, autoplay, lang } = scene;
  const shared = ancestry(view);
  const rows = [...new Set([...shared.keys(), ...view.branches.keys()])]
    .slice(0, MAX_ROWS)
    .filter((index) => view.branches[index]?.steps || index === view.branch)
    .sort((a, b) => a - b);
  const last = Math.max(1, ...rows.map((index) => view.branches[index]?.steps ?? 0));
  const x = (step: number) => `${(100 * step) / last}%`;
  const y = (index: number) => `${(100 * (Math.max(0, rows.indexOf(index)) + 0.5)) / rows.length}%`;

  const row = (index: number) => {
    const { parent, steps = 0, own } = view.branches[index] ?? {};
    const [from, fork] = parent && rows.includes(parent[0]) ? parent : [index, 0];
    const path = (end: number, kind: string) =>
      end > fork
        ? svg`<line class=${kind} x1=${x(fork)} y1=${y(from)} x2=${x(fork + 1)} y2=${y(index)} />
          <line class=${kind} x1=${x(fork + 1)} y1=${y(index)} x2=${x(end)} y2=${y(index)} />`
        : "";
    const walked = Math.min(shared.get(index) ?? -1, view.step);
    const first = from === index ? 0 : fork + 1;
    const dots =
      last > MAX_DOTS ? [] : Array.from({ length: steps - first + 1 }, (_, it) => first + it);
    return svg`<g class=${own ? "own" : ""}><title>${titles[index]}</title>${path(steps, "")}${path(walked, "walked")}
      ${dots.map((step) => svg`<circle class=${step <= walked ? "walked" : ""} cx=${x(step)} cy=${y(index)} r="0.22em" />`)}
    </g>`;
  };
  // The marker sits on the oldest branch that has this step.
  const holder = [...shared].findLast(
    ([index, steps]) => steps >= view.step && rows.includes(index),
  );

  const press = (event: PointerEvent) => {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const stepAt = ({ clientX }: PointerEvent) =>
      Math.max(0, Math.round((last * (clientX - box.x)) / box.width));
    const pressed =
      rows[Math.floor((rows.length * (event.clientY - box.y)) / box.height)] ?? view.branch;
    const { parent, steps = 0 } = view.branches[pressed] ?? {};
    const onRow = stepAt(event) > (parent?.[1] ?? -1) && stepAt(event) <= steps;
    const branch = onRow && stepAt(event) > (shared.get(pressed) ?? -1) ? pressed : view.branch;
    const go = (step?: number) => {
      if (step !== undefined)
        player.goto(branch, Math.min(step, view.branches[branch]?.steps ?? 0));
    };
    autoplay.stop();
    go(stepAt(event));
    drag(event, { aim: stepAt, show: go, drop: () => {} });
  };

  return html`<div class="scrubber" role="slider" tabindex="0" aria-label=${LABEL[lang]} aria-valuemin="0"
    aria-valuemax=${shared.get(view.branch) ?? 0} aria-valuenow=${view.step} aria-valuetext=${position}
    @pointerdown=${press}>
    <svg aria-hidden="true">${rows.toReversed().map(row)}
      <circle class="walked" cx=${x(view.step)} cy=${y(holder?.[0] ?? view.branch)} r="0.45em" />
    </svg>
  </div>`;
}
