// The site: the address's fragment chooses the page, and each page keeps the fragment up to date.

import "../element/define.ts";
import "./print.ts";
import { html, render } from "lit";
import { NO_CONNECTION } from "../core/download.ts";
import { entryNow, fieldsNow, type Route } from "../core/route.ts";
import { langOf, tagOf, toLocalizedError } from "../core/words.ts";
import { refused } from "../element/refused.ts";
import { lessonPage } from "./lesson-page.ts";

const OPENS = ["lesson", "source", "run", "experiment"];

let shown: Route | undefined;

async function pageAt(route: Route) {
  const { fields } = route;
  if (fields.has("write")) return new (await import("../editor/swim-editor.ts")).SwimEditor(route);
  if (OPENS.some((key) => fields.has(key))) return lessonPage(route);
  return (await import("./home.ts")).homePage(route, show);
}

async function show(): Promise<void> {
  const visit = (shown?.visit ?? 0) + 1;
  const fields = fieldsNow();
  // A downloaded course opens in the language that it was saved in.
  const chosen = visit > 1 || location.protocol === "file:";
  const lang = langOf(
    fields.get("lang") ?? (chosen ? document.documentElement.lang : navigator.language),
  );
  const route: Route = { fields, lang, visit, entry: entryNow(visit === 1) };
  shown = route;
  document.documentElement.lang = tagOf(lang);
  const page = await pageAt(route).catch(
    (error: unknown) =>
      html`<main class="home">${refused(toLocalizedError(error), lang, show)}</main>`,
  );
  if (route === shown) render(page, document.body);
}

addEventListener("hashchange", show);
// Two entries of the history can have one address, and then no `hashchange` tells of the move.
addEventListener("popstate", ({ state }) => {
  if (state && state.entry !== shown?.entry && `${fieldsNow()}` === `${shown?.fields}`) show();
});
addEventListener("online", () => document.querySelector<HTMLElement>(".again")?.click());
// Vite passes every failed `import()` through here, before the importer catches it. Only a reload
// makes every browser ask for that module again.
addEventListener("vite:preloadError", ({ payload }) =>
  Object.assign(payload, NO_CONNECTION, { reloads: true }),
);
show();
