// The site: the address's fragment chooses the page, and each page keeps the fragment up to date.

import "../element/define.ts";
import "./print.ts";
import { render } from "lit";
import { langOf, tagOf } from "../core/words.ts";
import { lessonPage } from "./lesson-page.ts";
import { fieldsNow, type Route } from "./route.ts";

const OPENS = ["lesson", "source", "run", "experiment"];

let visits = 0;

async function pageAt(route: Route) {
  const { fields } = route;
  if (fields.has("write")) return new (await import("../editor/swim-editor.ts")).SwimEditor(route);
  if (OPENS.some((key) => fields.has(key))) return lessonPage(route);
  return (await import("./home.ts")).homePage(route);
}

async function show(): Promise<void> {
  const visit = ++visits;
  const fields = fieldsNow();
  // A downloaded course opens in the language that it was saved in.
  const chosen = visit > 1 || location.protocol === "file:";
  const lang = langOf(
    fields.get("lang") ?? (chosen ? document.documentElement.lang : navigator.language),
  );
  const route: Route = { fields, lang, visit };
  document.documentElement.lang = tagOf(lang);
  const page = await pageAt(route);
  if (visit === visits) render(page, document.body);
}

addEventListener("hashchange", show);
show();
