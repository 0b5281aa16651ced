// The lesson on paper: each step's narration, picture and tables.

import { html, LitElement, unsafeCSS } from "lit";
import { Player } from "../core/player.ts";
import { tagOf } from "../core/words.ts";
import { colourBeliefs } from "../parts/belief.ts";
import type { Scene } from "../parts/scene.ts";
import { flaws } from "../parts/side.ts";
import { narrationText } from "../screen/narration.ts";
import { styles } from "../screen/styles.ts";
import handout from "./handout.css?inline";
import { stageToSvg } from "./offscreen-stage.ts";
import { WORDS } from "./words.ts";

const MAX_STEPS = 100;

/** While a handout is in the page, it is all that prints. */
const PRINT_ONLY_HANDOUT = `@media print {
  :root { color-scheme: light; background: none !important }
  :root > :not(swim-handout) { display: none !important }
}`;

class Handout extends LitElement {
  static override styles = [...styles, unsafeCSS(handout)];
  content: unknown;

  protected override render() {
    return this.content;
  }
}

if (!customElements.get("swim-handout")) customElements.define("swim-handout", Handout);

/** The viewer's branch, or else every ending, with the steps that they share only once. */
function stepsToPrint({ view, branched }: Player) {
  return view.branches.flatMap(({ own, parent, steps, title }, branch) => {
    if (branched ? branch !== view.branch : own) return [];
    const first = branched || !parent?.[1] ? 0 : parent[1] + 1;
    const count = Math.max(0, steps + 1 - first);
    return Array.from({ length: count }, (_, at) => ({
      branch,
      step: first + at,
      opens: at === 0,
      title,
    }));
  });
}

function page(scene: Scene) {
  const { view, lang } = scene;
  const { question, answers, step, sides } = view;
  const say = WORDS[lang];
  const { headline, lines } = narrationText(scene);
  const right = answers.filter((it) => it.right);
  return html`<section>
    <p><b>${step > 0 ? say.step(step) : say.start}</b> ${colourBeliefs(headline)}
      ${sides.length === 1 && sides[0] ? flaws(scene, sides[0]) : ""}</p>
    ${right.map(({ text, why }) => html`<p>✓ <b>${colourBeliefs(text)}</b> — ${why}</p>`)}
    ${stageToSvg(scene)}
    ${lines.map(([side, line]) => html`<p class="reason">${side ? `${side}: ` : ""}${colourBeliefs(line)}</p>`)}
    ${question ? html`<p class="ask">${colourBeliefs(question.text)}</p><ol>${question.choices.map((it) => html`<li>${colourBeliefs(it)}</li>`)}</ol>` : ""}
  </section>`;
}

/** A copy of the player walks the steps, so that the viewer's place is kept. */
async function pages(scene: Scene) {
  const { player: original, lang } = scene;
  const say = WORDS[lang];
  const player = await Player.open(original.engine, original.link(), lang);
  try {
    const steps = stepsToPrint(player);
    const content = [html`<h1>${player.view.title}</h1>`];
    for (const { branch, step, opens, title } of steps.slice(0, MAX_STEPS)) {
      await new Promise((resume) => setTimeout(resume));
      player.goto(branch, step);
      const heading = player.branched ? say.branch : title;
      if (opens && heading) content.push(html`<h2>${heading}</h2>`);
      content.push(page({ ...scene, player, view: player.view, ui: {} }));
    }
    if (steps.length > MAX_STEPS) content.push(html`<p>${say.cut(MAX_STEPS)}</p>`);
    return content;
  } finally {
    player.core.free();
  }
}

let clear: (() => void) | undefined;

export async function printHandout(scene: Scene): Promise<void> {
  scene.autoplay.stop();
  const sheet = document.createElement("swim-handout") as Handout;
  sheet.content = await pages(scene);
  sheet.lang = tagOf(scene.lang);
  const alone = new CSSStyleSheet();
  alone.replaceSync(PRINT_ONLY_HANDOUT);

  clear?.();
  clear = () => {
    sheet.remove();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((it) => it !== alone);
  };
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, alone];
  document.documentElement.append(sheet);
  await sheet.updateComplete;
  addEventListener("afterprint", clear, { once: true });
  // A frame that may not print ignores the call, and sends no event.
  print();
}
