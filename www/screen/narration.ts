// What the lesson says, and why the nodes did what they did.

import { html } from "lit";
import type { WhyLine } from "../core/engine.ts";
import { explainPlainly, words } from "../core/words.ts";
import { showLog, termButton } from "../dialogs/reading.ts";
import { colourBeliefs } from "../parts/belief.ts";
import { type Scene, sideName } from "../parts/scene.ts";

const WORDS = words(
  {
    title: "Narration",
    why: "Why",
    all: "Show every reason",
    branch: "Your own branch",
    rejoin: "← Back to the lesson",
    quiet: (tick: number) => `The clock reads ${tick}.`,
    difference: "First difference",
    // Beside a Why line, a bare "Left" would read as the state.
    side: (name: string) => `${name} side`,
  },
  {
    title: "讲解",
    why: "原因",
    all: "显示全部原因",
    branch: "你自己的分支",
    rejoin: "← 回到课程",
    quiet: (tick: number) => `现在是时刻 ${tick}。`,
    difference: "首个差异",
    side: (name: string) => name,
  },
);

/** Drops the Why lines that are much less important than the first. */
const relevant = (why: WhyLine[]) =>
  why.filter(
    ({ weight }) =>
      weight === why[0]?.weight ||
      weight === "telling" ||
      (weight === "minor" && why[0]?.weight === "telling"),
  );

/** The two most important lines, each once, in the order in which they happened. */
const reasons = (why: WhyLine[]) =>
  why
    .filter((line, index) => why.findIndex((it) => it.text === line.text) === index)
    .slice(0, 2)
    .sort((a, b) => a.order - b.order)
    .map((line) => line.text);

/** A step with no script is told by its Why lines. */
export function narrationText({ view, lang }: Scene): {
  headline: string;
  lines: [string, string][];
} {
  const { say, sides, difference } = view;
  const quiet = WORDS[lang].quiet(sides[0]?.now ?? 0);
  if (sides.length === 1 && sides[0]) {
    const { why } = sides[0];
    const headline = say || (why[0]?.text ?? quiet);
    const others = relevant(why).filter((line) => line.text !== headline);
    return { headline, lines: reasons(others).map((line) => ["", line]) };
  }
  const told = sides.map((side, index): [string, string] => {
    const cause = difference?.fresh ? difference.causes[index] : undefined;
    const shared = new Set(sides[1 - index]?.why.map((line) => line.text));
    const own = side.why.find((line) => line.weight !== "routine" && !shared.has(line.text));
    return [
      WORDS[lang].side(sideName(lang, index)),
      side.skipped[0] ?? cause ?? (own ?? side.why[0])?.text ?? "",
    ];
  });
  const lines = told.filter(([, line]) => line);
  const [left, right] = lines;
  return {
    headline: say || quiet,
    lines: left && left[1] === right?.[1] ? [["", left[1]]] : lines,
  };
}

export function narration(scene: Scene) {
  const { view, player, autoplay, lang } = scene;
  const say = WORDS[lang];
  const { headline, lines } = narrationText(scene);
  // The bench gives its own reasons.
  const explained = lines.length > 0 && player.picture !== "bench";
  const line = ([side, text]: [string, string]) =>
    html`<p>${side ? html`<b class="badge">${side}</b> ` : ""}${colourBeliefs(text)}</p>`;
  const why = html`<div class="why">
    <button class="plain" title=${say.all} @click=${() => showLog(scene)}>
      ${say.why}
    </button>
    <div>${lines.map(line)}</div>
  </div>`;
  const rejoin = html`<span class="badge">${say.branch}</span>
    <button @click=${() => player.rejoin()}>${say.rejoin}</button>`;
  return html`<section class="panel narration" aria-label=${say.title}>
    <div class="told" tabindex="0" aria-live=${autoplay.playing && player.branched ? "off" : "polite"} aria-atomic="true">
      <p class="say">${colourBeliefs(headline)}</p>
      ${player.error ? html`<p class="error" role="alert">${explainPlainly(player.error, lang)}</p>` : explained ? why : ""}
      ${player.atEnd && !player.branched && view.next_ending === undefined ? html`<slot name="end"></slot>` : ""}
    </div>
    <div class="tabs">
      ${view.difference?.fresh ? html`<span class="badge alert">${say.difference}</span>` : ""}
      ${view.terms.map((term) => termButton(scene, term))}
      ${player.branched && !view.sandbox ? rejoin : ""}
    </div>
  </section>`;
}
