// The merge bench: updates to reorder and repeat by hand, merged under each rulebook.

import { html } from "lit";
import type { Belief, Bench, BenchRow } from "../core/engine.ts";
import { words } from "../core/words.ts";
import { beliefBadge, colourBeliefs, STATE_WORDS, STATES } from "../parts/belief.ts";
import { drag, gapAt } from "../parts/gestures.ts";
import { nameOf, type Scene } from "../parts/scene.ts";
import { select } from "../parts/select.ts";

const WORDS = words(
  {
    holds: (observer: string, member: string) => `${observer}’s record of ${member} starts as`,
    hint: "Drag the updates into any order.",
    updates: "Updates, as they arrive",
    every: "Every order ends in",
    state: "State",
    incarnation: "Incarnation",
    sooner: "Sooner",
    later: "Later",
    repeat: "Repeat",
    remove: "Remove",
    ignored: "ignored",
    or: "or",
  },
  {
    holds: (observer: string, member: string) => `${observer} 对 ${member} 的记录起初是`,
    hint: "拖动这些更新，随意调换顺序。",
    updates: "更新的到达顺序",
    every: "所有顺序的结果",
    state: "状态",
    incarnation: "化身号",
    sooner: "提前",
    later: "推后",
    repeat: "重复",
    remove: "移除",
    ignored: "忽略",
    or: "或",
  },
);

const FIRST: Belief = { state: "alive", incarnation: 0 };
const SAMPLE: Belief[] = [
  { state: "suspect", incarnation: 0 },
  { state: "confirmed", incarnation: 0 },
  { state: "alive", incarnation: 1 },
];

export function bench(scene: Scene) {
  const { view, ui, player, lang } = scene;
  const say = WORDS[lang];
  const own = {
    observer: view.focus === 0 ? 1 : 0,
    member: view.focus,
    held: FIRST,
    cards: SAMPLE,
  };
  const set: Bench = ui.bench ?? view.bench ?? own;
  const { cards } = set;
  const picked = Math.min(ui.card ?? cards.length, cards.length - 1);
  const arrangeCards = (cards: Belief[], card: number) =>
    scene.set({ bench: { ...set, cards }, card });
  const move = (from: number, gap: number) => {
    const to = gap > from ? gap - 1 : gap;
    arrangeCards(cards.toSpliced(from, 1).toSpliced(to, 0, ...cards.slice(from, from + 1)), to);
  };
  const card = (belief: Belief, index: number) => {
    const grab = (press: PointerEvent) => {
      const all = (press.target as Element).closest("tr")?.querySelectorAll(".update") ?? [];
      const show = (gap?: number) => scene.set({ gap });
      drag(press, {
        aim: (pointer) => gapAt(pointer, all, "x"),
        show,
        drop: (gap) => move(index, gap),
      });
    };
    const gap =
      ui.gap === index
        ? "gap-before"
        : ui.gap === cards.length && index === cards.length - 1
          ? "gap-after"
          : "";
    return html`<th scope="col" class=${gap}><button class="update" aria-current=${index === picked}
      @pointerdown=${grab} @click=${() => scene.set({ card: index })}>${beliefBadge(belief, lang)}</button></th>`;
  };
  const { rows, full } = player.core.bench(set, lang);
  return html`<div class="panel bench" tabindex="0">
    <div class="row spread"><p>${say.holds(nameOf(scene, set.observer), nameOf(scene, set.member))} ${beliefBadge(set.held, lang)}
      </p><p class="muted">${say.hint}</p></div>
    <table>
      <thead><tr><th scope="col">${say.updates}</th>${cards.map(card)}<th scope="col">${say.every}</th></tr></thead>
      <tbody>${rows.map((row) => outcome(scene, row, picked))}</tbody>
    </table>
    ${editor(scene, cards, full, picked, arrangeCards, move)}
    <dl>${rows.map(({ rules, merges }) => html`<dt>${rules}</dt><dd>${colourBeliefs(merges[picked]?.why ?? "")}</dd>`)}</dl>
  </div>`;
}

function outcome({ lang, view }: Scene, { rules, merges, results }: BenchRow, picked: number) {
  const say = WORDS[lang];
  const inForce = view.sides.some((side) => side.protocol === rules);
  return html`<tr class=${inForce ? "in-force" : ""}>
    <th scope="row">${rules}</th>
    ${merges.map(
      ({ held, adopted }, index) => html`<td class=${index === picked ? "picked" : ""}>
      ${adopted ? beliefBadge(held, lang) : html`<span class="muted">${say.ignored}</span>`}</td>`,
    )}
    <td class="results">${!results ? "?" : results.map((it, index) => html`${index > 0 ? ` ${say.or} ` : ""}${beliefBadge(it, lang)}`)}</td>
  </tr>`;
}

/** The controls of the picked card. */
function editor(
  { lang }: Scene,
  cards: Belief[],
  full: boolean,
  picked: number,
  arrangeCards: (cards: Belief[], picked: number) => void,
  move: (from: number, gap: number) => void,
) {
  const say = WORDS[lang];
  const card = cards[picked] ?? FIRST;
  const change = (change: Partial<Belief>) =>
    arrangeCards(cards.with(picked, { ...card, ...change }), picked);
  const numbers = [...new Set([...Array(10).keys(), card.incarnation])];
  return html`<div class="row">
    ${select(
      say.state,
      STATES.map((it) => [it, STATE_WORDS[it]]),
      card.state,
      (state) => change({ state }),
    )}
    ${select(
      say.incarnation,
      numbers.map((it) => [it, `${it}`]),
      card.incarnation,
      (incarnation) => change({ incarnation }),
    )}
    <button ?disabled=${picked === 0} @click=${() => move(picked, picked - 1)}>← ${say.sooner}</button>
    <button ?disabled=${picked === cards.length - 1} @click=${() => move(picked, picked + 2)}>${say.later} →</button>
    <button ?disabled=${full} @click=${() => arrangeCards([...cards, card], cards.length)}>${say.repeat}</button>
    <button ?disabled=${cards.length === 1} @click=${() => arrangeCards(cards.toSpliced(picked, 1), picked)}>${say.remove}</button>
  </div>`;
}
