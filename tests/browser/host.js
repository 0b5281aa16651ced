// Pages that are not the site, with <swim-scope> in them.

export const SCRIPT = '<script src="swimscope.js"></script>';

/** Waits for every element in the page. */
export const ready = (page) =>
  page.locator("swim-scope").evaluateAll((all) => Promise.all(all.map((it) => it.ready)));

/** Opens a page with this body, beside the files in dist/. */
export async function host(page, content) {
  const body = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">${content}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto("host.html");
  await ready(page);
}

export const lessonStep = (page) => page.locator("swim-scope .position");
