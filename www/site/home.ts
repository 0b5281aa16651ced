// The home page: the course, the lecture, the sandbox and the glossary.

import { html } from "lit";
import { until } from "lit/directives/until.js";
import type { Lang, Outline } from "../core/engine.ts";
import { builtIn, challenges, isBuiltIn } from "../core/lessons.ts";
import { address, type Route } from "../core/route.ts";
import { nextLang, toLocalizedError, words } from "../core/words.ts";
import { chapters, lecture } from "../course/chapters.ts";
import { glossary } from "../course/glossary.ts";
import { refused } from "../element/refused.ts";
import { startEngine } from "../element/source.ts";

const WORDS = words(
  {
    pitch: "The SWIM membership protocol, one packet at a time.",
    intro:
      "How does a cluster find out that a node has failed, when all that it ever sees is silence? Step through the real protocol, drop a packet, and see what changes.",
    start: "Start the first lesson",
    sandbox: "Sandbox",
    write: "Write a lesson",
    lab: "Lab",
    other: "中文",
    minutes: (count: number) => `${count} min`,
    lecture: "A 50-minute lecture",
    lectureNote:
      "A clicker is enough: Next runs through every ending, and on into the next lesson.",
    give: "Give the lecture",
    challenges: "Challenges: you are the network",
    glossary: "Glossary",
  },
  {
    pitch: "一个报文一个报文地看懂 SWIM 成员协议。",
    intro:
      "集群能看到的只有沉默，它怎么知道某个节点出了故障？一步步运行真实的协议，丢掉一个报文，看看结果有什么不同。",
    start: "开始第一课",
    sandbox: "沙盒",
    write: "编写课程",
    lab: "实验室",
    other: "English",
    minutes: (count: number) => `${count} 分钟`,
    lecture: "一堂 50 分钟的课",
    lectureNote: "一支翻页笔就够了：“下一步”会走完每个结局，再进入下一课。",
    give: "开始讲课",
    challenges: "挑战：由你扮演网络",
    glossary: "术语表",
  },
);

async function outlines(names: string[], lang: Lang): Promise<Map<string, Outline>> {
  const [engine, sources] = await Promise.all([startEngine(), Promise.all(names.map(builtIn))]);
  return new Map(names.map((name, index) => [name, engine.outline(sources[index] ?? "", lang)]));
}

function course(known: Map<string, Outline>, lang: Lang) {
  const say = WORDS[lang];
  const tile = (lesson: string) => {
    const { title, summary, minutes } = known.get(lesson) ?? {};
    return html`<li><a class="panel" href=${address({ lesson, lang })}>
      <b>${title}</b><span>${summary}</span><small class="muted">${minutes ? say.minutes(minutes) : ""}</small>
    </a></li>`;
  };
  const section = (title: string, names: string[]) =>
    html`<section><h2>${title}</h2><ol class="tiles">${names.map(tile)}</ol></section>`;
  const stop = (lesson: string) =>
    html`<li><a href=${address({ lesson, lecture: "1", lang })}>${known.get(lesson)?.title}</a></li>`;
  return html`${chapters.map(({ title, entries }) =>
    section(
      title[lang],
      entries.map((it) => it.lesson),
    ),
  )}
    ${section(say.challenges, challenges)}
    <section class="lecture">
      <h2>${say.lecture}</h2><p>${say.lectureNote}</p><ol>${lecture.map(stop)}</ol>
    </section>`;
}

export function homePage({ lang }: Route, retry: () => void) {
  const say = WORDS[lang];
  const other = nextLang(lang);
  const names = chapters.flatMap(({ entries }) => entries.map((it) => it.lesson));
  const lessons = outlines([...names, ...challenges].filter(isBuiltIn), lang).then(
    (known) => course(known, lang),
    (error: unknown) => refused(toLocalizedError(error), lang, retry),
  );
  document.title = "swimscope";
  return html`<main class="home">
    <header>
      <h1>swimscope</h1>
      <a class="button" lang=${other} href=${address({ lang: other })}>${say.other}</a>
    </header>
    <p class="pitch">${say.pitch}</p>
    <p class="intro muted">${say.intro}</p>
    <nav class="row">
      <a class="button primary" href=${address({ lesson: names[0] ?? "", lang })}>${say.start}</a>
      <a class="button" href=${address({ lesson: lecture[0] ?? "", lecture: "1", lang })}>${say.give}</a>
      <a class="button" href=${address({ lesson: "sandbox", lang })}>${say.sandbox}</a>
      <a class="button" href=${address({ write: "", lang })}>${say.write}</a>
      <a class="button" href=${address({ experiment: "detection", lang })}>${say.lab}</a>
    </nav>
    ${until(lessons, html`<div class="loading"></div>`)}
    <section>
      <h2>${say.glossary}</h2>
      <dl>${Object.values(glossary[lang]).map(({ term, meaning }) => html`<div><dt>${term}</dt><dd>${meaning}</dd></div>`)}</dl>
    </section>
  </main>`;
}
