// The site: the address's fragment chooses the page, and each page keeps the fragment up to date.

import "../element/define.ts";
import { render } from "lit";
import { langOf } from "../core/words.ts";
import { lessonPage } from "./lesson-page.ts";
import type { Route } from "./route.ts";

const OPENS = ["lesson", "source", "run", "experiment"];

let visits = 0;

async function show(): Promise<void> {
  const visit = ++visits;
  const fields = new URLSearchParams(location.hash.slice(1));
  const lang = langOf(
    fields.get("lang") ?? (visit > 1 ? document.documentElement.lang : navigator.language),
  );
  const route: Route = { fields, lang, visit };
  document.documentElement.lang = lang === "zh" ? "zh-Hans" : "en";
  const page = OPENS.some((key) => fields.has(key))
    ? lessonPage(route)
    : await (await import("./home.ts")).homePage(route);
  if (visit === visits) render(page, document.body);
}

addEventListener("hashchange", show);
show();
