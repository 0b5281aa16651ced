// DejaVu Sans, the widest of the usual system fonts, from a package so that every machine has it.

const FILES = "node_modules/@fontsource/dejavu-sans/files";

/** Every page that is opened from now on sets `--swim-font` to it. */
export async function useWideFont(page) {
  await page.route("**/dejavu-sans-*.woff2", (route) =>
    route.fulfill({ path: `${FILES}/${route.request().url().split("/").at(-1)}` }),
  );
  await page.addInitScript(() => {
    if (location.protocol !== "http:") return;
    for (const weight of ["400", "700"]) {
      const face = new FontFace("Wide", `url(dejavu-sans-latin-${weight}-normal.woff2)`, {
        weight,
      });
      document.fonts.add(face);
      face.load();
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --swim-font: Wide, sans-serif }");
    document.adoptedStyleSheets = [sheet];
  });
}
