// A lesson that fills the window, with its place in the course.

import { html, render } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ref } from "lit/directives/ref.js";
import type { Lang } from "../core/engine.ts";
import { challenges } from "../core/lessons.ts";
import { address, type Route } from "../core/route.ts";
import { langOf, tagOf, words } from "../core/words.ts";
import { chapters, lecture, measures } from "../course/chapters.ts";
import type { Bookmark } from "../element/open-lesson.ts";
import type { SwimScope } from "../element/swim-scope.ts";
import { LessonHistory, lastSeen } from "./lesson-history.ts";

const WORDS = words(
  { home: "‹ Lessons", next: "Next lesson ›", lab: "Measure it: " },
  { home: "‹ 课程", next: "下一课 ›", lab: "实测：" },
);

const entries = chapters.flatMap((chapter) => chapter.entries);

/** The bookmark of the lesson that Back is opening, so that Back undoes an accidental Next. */
let returning: Bookmark | undefined;

/** The fields that keep a visitor on the suggested lecture. */
const lectureFields = ({ fields }: Route): Record<string, string> =>
  fields.has("lecture") ? { lecture: "1" } : {};

function neighbour(route: Route, direction: number): string | undefined {
  const name = route.fields.get("lesson") ?? "";
  const orders = [
    route.fields.has("lecture") ? lecture : entries.map((it) => it.lesson),
    challenges,
  ];
  const order = orders.find((it) => it.includes(name));
  return order?.[order.indexOf(name) + direction];
}

/** What the page puts into the element's slots. */
function links(route: Route, lang: Lang) {
  const say = WORDS[lang];
  const { experiments = [], sources = [] } =
    entries.find((it) => it.lesson === route.fields.get("lesson")) ?? {};
  const next = neighbour(route, 1);
  return html`<a slot="start" href=${address({ lang })}>${say.home}</a>
    <nav slot="end" aria-label=${say.next}>
      ${next ? html`<a href=${address({ lesson: next, ...lectureFields(route) })}><b>${say.next}</b></a>` : ""}
      ${experiments.map((experiment) => html`<a href=${address({ experiment })}>${say.lab}${measures[experiment][lang]}</a>`)}
      ${sources.map(({ title, url }) => html`<a href=${url} target="_blank" rel="noreferrer">${title}</a>`)}
    </nav>`;
}

export function lessonPage(route: Route) {
  const lessonHistory = new LessonHistory(route, lectureFields(route), returning);
  returning = undefined;
  const changed = ({ currentTarget, detail }: CustomEvent<{ title: string; lang: Lang }>) => {
    const element = currentTarget as SwimScope;
    document.title = `${detail.title} · swimscope`;
    // Setting it restyles the whole page, even to the value that it has.
    if (langOf(document.documentElement.lang) !== detail.lang)
      document.documentElement.lang = tagOf(detail.lang);
    render(links(route, detail.lang), element);
    lessonHistory.changed(element);
  };
  const leave = ({ detail: { direction } }: CustomEvent<{ direction: number }>) => {
    const lesson = neighbour(route, direction);
    if (!lesson) return;
    const left = direction < 0 ? lastSeen(lesson) : undefined;
    const lang = langOf(document.documentElement.lang);
    returning = left && { ...left, link: { ...left.link, lang } };
    location.hash = address({ lesson, ...lectureFields(route) });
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
      <swim-scope link=${location.hash} .bookmarkStore=${lessonHistory} ${ref(start)} @swim-change=${changed} @swim-leave=${leave}></swim-scope>
    </main>`,
  );
}
