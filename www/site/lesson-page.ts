// A lesson that fills the window, with its place in the course.

import { html, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Lang } from "../core/engine.ts";
import { challenges } from "../core/lessons.ts";
import { langOf, tagOf, words } from "../core/words.ts";
import { chapters, lecture, measures } from "../course/chapters.ts";
import type { SwimScope } from "../element/swim-scope.ts";
import { address, type Route, rewrite } from "./route.ts";

const WORDS = words(
  { home: "‹ Lessons", next: "Next lesson ›", lab: "Measure it: " },
  { home: "‹ 课程", next: "下一课 ›", lab: "实测：" },
);

/** Browsers limit how often a page may rewrite its address. */
const SETTLE_MS = 80;

const entries = chapters.flatMap((chapter) => chapter.entries);

/** Where each lesson was left, so that Back undoes one click too many. */
const lastSeen = new Map<string | null, string | null>();

/** The fields that keep a visitor on the suggested lecture. */
const track = ({ fields }: Route): Record<string, string> =>
  fields.has("lecture") ? { lecture: "1" } : {};

function neighbour(route: Route, direction: number): string | undefined {
  const name = route.fields.get("lesson") ?? "";
  const orders = [
    route.fields.has("lecture") ? lecture : entries.map((it) => it.lesson),
    challenges,
  ];
  const order = orders.find((it) => it.includes(name));
  const lesson = order?.[order.indexOf(name) + direction];
  if (!lesson) return undefined;
  const run = direction < 0 ? lastSeen.get(lesson) : undefined;
  return address({ lesson, ...(run && { run }), ...track(route) });
}

/** What the page puts into the element's slots. */
function links(route: Route, lang: Lang) {
  const say = WORDS[lang];
  const { experiments = [], sources = [] } =
    entries.find((it) => it.lesson === route.fields.get("lesson")) ?? {};
  const next = neighbour(route, 1);
  return html`<a slot="start" href=${address({ lang })}>${say.home}</a>
    <nav slot="end" aria-label=${say.next}>
      ${next ? html`<a href=${next}><b>${say.next}</b></a>` : ""}
      ${experiments.map((experiment) => html`<a href=${address({ experiment })}>${say.lab}${measures[experiment][lang]}</a>`)}
      ${sources.map(({ title, url }) => html`<a href=${url} target="_blank" rel="noreferrer">${title}</a>`)}
    </nav>`;
}

export function lessonPage(route: Route) {
  let timer: number | undefined;
  const changed = ({ currentTarget, detail }: CustomEvent<{ title: string; lang: Lang }>) => {
    const element = currentTarget as SwimScope;
    document.title = `${detail.title} · swimscope`;
    // Setting it restyles the whole page, even to the value that it has.
    if (langOf(document.documentElement.lang) !== detail.lang)
      document.documentElement.lang = tagOf(detail.lang);
    render(links(route, detail.lang), element);
    clearTimeout(timer);
    const own = window.setTimeout(async () => {
      // A run can outgrow a link, and then the address keeps the last one that fitted.
      const fragment = await element.fragment().catch(() => undefined);
      if (fragment && timer === own && element.isConnected) remember(fragment, route);
    }, SETTLE_MS);
    timer = own;
  };
  const leave = ({ detail }: CustomEvent<{ direction: number }>) => {
    const next = neighbour(route, detail.direction);
    if (next) location.hash = next;
  };
  const start = (element?: Element) => {
    if (!element) return;
    const scope = element as SwimScope;
    render(links(route, route.lang), scope);
    queueMicrotask(() => scope.updateComplete.then(() => scope.focus()));
  };
  return keyed(
    route.visit,
    html`<main class="full"><h1 class="unseen">swimscope</h1>
      <swim-scope link=${location.hash} ${ref(start)} @swim-change=${changed} @swim-leave=${leave}></swim-scope>
    </main>`,
  );
}

/** Writes the view into the address. Another lesson gets an entry of its own in the history. */
function remember(fragment: string, route: Route): void {
  const fields = new URLSearchParams(fragment);
  lastSeen.set(fields.get("lesson"), fields.get("run"));
  const another = ["lesson", "source", "experiment"].some(
    (key) => fields.get(key) !== route.fields.get(key),
  );
  rewrite(route, { ...Object.fromEntries(fields), ...track(route) }, another && route.settled);
}
