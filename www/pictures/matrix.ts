// Who believes what, and who reaches whom. A row is an observer or a sender.

import { svg } from "lit";
import type { SideView, State } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { type LabelLine, label, type Point } from "../drawing/labels.ts";
import { drawLabel } from "../drawing/path-batch.ts";
import { beliefText, STATE_WORDS, STATES, shape } from "../parts/belief.ts";
import { nameOf, type Scene } from "../parts/scene.ts";
import { isCut } from "../parts/side.ts";

const WORDS = words(
  { beliefs: "Who (row) believes what", reach: "Who (row) reaches whom" },
  { beliefs: "谁（行）怎么看谁", reach: "谁（行）能到达谁" },
);

const LETTERS: Record<string, State> = { a: "alive", s: "suspect", c: "confirmed", l: "left" };

export const beliefAt = (side: SideView, observer: number, member: number): State | undefined =>
  LETTERS[side.beliefs[observer]?.[member] ?? ""];

export function toggleLink(scene: Scene, side: SideView, from: number, to: number): void {
  const verb = isCut(side, from, to) ? "heal" : "cut";
  scene.player.play(`${verb} ${nameOf(scene, from)}->${nameOf(scene, to)}`);
}

const legendHeight = (height: number) => (height > 280 ? 26 : 0);

/** The shape and word of each state that the run has or may soon have, centred on a point. */
function legend({ viewport, lang }: Scene, side: SideView, [x, y]: Point) {
  const held = side.beliefs.join("");
  const listed = {
    alive: true,
    suspect: side.commands.includes("probe"),
    confirmed: true,
    left: held.includes("l"),
  };
  const lines: LabelLine[] = STATES.filter((state) => listed[state]).map((state) => ({
    shapes: [state],
    text: STATE_WORDS[state],
    state,
  }));
  if (held.includes("-")) lines.push({ text: `– ${beliefText(undefined, lang)}` });
  const labels = lines.map((line) => label(viewport, [line], [4, 0]));
  let left = x - labels.reduce((sum, it) => sum + it.width, 0) / 2;
  return labels.map((it) => {
    left += it.width;
    return drawLabel({ ...it, centre: [left - it.width / 2, y] }, viewport);
  });
}

/** A square of cells with its title and the nodes' names. `fill` draws from its corner. */
function grid(
  scene: Scene,
  [width, height]: Point,
  title: string,
  fill: (cell: number) => unknown,
  pick: (row: number, column: number) => void,
) {
  const { nodes } = scene.view;
  const margin = Math.min(70, 12 + Math.max(...nodes.map((name) => scene.viewport.widthOf(name))));
  const cell = Math.min(
    72,
    (width - margin - 14) / nodes.length,
    (height - 58 - legendHeight(height)) / nodes.length,
  );
  const span = cell * nodes.length;
  const [left, top] = [
    (width - span + margin) / 2 - 4,
    Math.max(48, (height - legendHeight(height) - span + 44) / 2),
  ];
  const every = Math.ceil((margin - 8) / cell);
  const names = nodes.flatMap((name, node) => {
    const middle = (node + 0.5) * cell;
    return node % every > 0
      ? []
      : svg`<text class="heading" x=${middle} y="-7">${name}</text><text class="heading" x=${-margin / 2} y=${middle + 5}>${name}</text>`;
  });
  const click = (event: MouseEvent) => {
    const area = event.target as SVGRectElement;
    const { x, y, width } = area.getBoundingClientRect();
    const nodeAt = (offset: number) =>
      Math.min(nodes.length - 1, Math.floor((nodes.length * offset) / width));
    pick(nodeAt(event.clientY - y), nodeAt(event.clientX - x));
  };
  return svg`<text class="caption heading" x=${width / 2} y=${top - 28}>${title}</text>
    <g class="matrix" transform="translate(${left} ${top})">${names}${fill(cell)}
      <rect class="reach" width=${span} height=${span} @click=${click} />
    </g>`;
}

/** Path data for the cells of a row that pass a test. Small cells merge into runs. */
function cells(row: number, count: number, cell: number, has: (column: number) => boolean): string {
  const gap = cell > 16 ? 1 : 0;
  let path = "";
  for (let column = 0; column < count; column++) {
    if (!has(column)) continue;
    const first = column;
    while (gap === 0 && column + 1 < count && has(column + 1)) column++;
    const [across, down] = [(column - first + 1) * cell - 2 * gap, cell - 2 * gap];
    path += `M${first * cell + gap} ${row * cell + gap}h${across}v${down}h${-across}z`;
  }
  return path;
}

export function beliefMatrix(scene: Scene, side: SideView, size: Point) {
  const { view, player, lang } = scene;
  const nodes = [...view.nodes.keys()];
  const fill = (cell: number) => {
    const numbered = cell > 38 && (side.incarnations || side.counters);
    const layer = (state: State) => {
      const backgrounds = nodes.map((row) =>
        cells(row, nodes.length, cell, (it) => beliefAt(side, row, it) === state),
      );
      const shapes = (state === "alive" && cell <= 16 ? [] : nodes).flatMap((row) =>
        nodes
          .filter((column) => beliefAt(side, row, column) === state)
          .map((column) =>
            shape(
              state,
              (column + (numbered ? 0.34 : 0.5)) * cell,
              (row + 0.5) * cell,
              cell * (cell > 16 ? 0.17 : 0.4),
            ),
          ),
      );
      return svg`<path class="band ${state}" d=${backgrounds.join("")} /><path class="shape ${state}" d=${shapes.join("")} />`;
    };
    const numbers = (numbered ? nodes : []).flatMap((row) =>
      side.cards[row]?.rows.map(
        ({ member, belief, counter }) =>
          svg`<text class="heading ${belief?.state}" x=${(member + 0.72) * cell} y=${(row + 0.5) * cell + 5}>${belief?.incarnation ?? counter}</text>`,
      ),
    );
    const dashes = nodes.flatMap((row) =>
      nodes
        .filter((column) => side.beliefs[row]?.[column] === "-")
        .map((column) => `M${(column + 0.38) * cell} ${(row + 0.5) * cell}h${0.24 * cell}`),
    );
    const frozen = nodes.filter((row) => side.cards[row]?.status === "crashed");
    return svg`${STATES.map(layer)}${numbers}<path class="dash deleted" d=${dashes.join("")} />
      ${legendHeight(size[1]) ? legend(scene, side, [(nodes.length * cell) / 2 - 8, nodes.length * cell + 18]) : ""}
      <path class="frozen" d=${frozen.map((row) => cells(row, nodes.length, cell, () => true)).join("")} />
      <rect class="watched" x=${view.focus * cell} width=${cell} height=${nodes.length * cell} />`;
  };
  return grid(scene, size, WORDS[lang].beliefs, fill, (_, focus) => player.updateView({ focus }));
}

export function reachMatrix(scene: Scene, side: SideView, size: Point) {
  const nodes = [...scene.view.nodes.keys()];
  const fill = (cell: number) => {
    const layer = (cut: boolean) => {
      const has = (from: number) => (to: number) => from !== to && isCut(side, from, to) === cut;
      const marks = (cell > 16 ? nodes : []).flatMap((from) =>
        nodes
          .filter(has(from))
          .map(
            (to) =>
              `M${(to + 0.5) * cell} ${(from + 0.5) * cell}${cut ? "m-6-6 12 12m0-12-12 12" : "m-6 0 4 5 8-10"}`,
          ),
      );
      return svg`<path class="band ${cut ? "confirmed" : "open"}" d=${nodes.map((from) => cells(from, nodes.length, cell, has(from))).join("")} />
        <path class=${cut ? "cross" : "check"} d=${marks.join("")} />`;
    };
    return [layer(false), layer(true)];
  };
  return grid(scene, size, WORDS[scene.lang].reach, fill, (from, to) =>
    toggleLink(scene, side, from, to),
  );
}
