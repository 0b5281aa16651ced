// dist/swimscope.js in other people's pages.

import { snippets } from "../snippets.js";
import { host, lessonStep, ready, SCRIPT } from "./host.js";
import { blemishes, button, expect, press, row, snapshot, test } from "./screen.js";
import { download, pixelsOf } from "./sharing.js";

const ONE = '<swim-scope lesson="refutation" step="1"></swim-scope>';

/** Before a page's own scripts: keeps every wasm instance that it makes. */
function countInstances() {
  window.instances = [];
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    window.instances.push(made.instance ?? made);
    return made;
  };
}

test.describe("the manual's snippets", () => {
  const [three, scripted, framed] = snippets("html");

  test("three ways to give a lesson", { tag: "@smoke" }, async ({ page }) => {
    await page.route("**/my-lesson.toml", (route) =>
      route.fulfill({ body: 'format = 1\ntitle = "From a file"' }),
    );
    await host(page, three);
    const titles = page.locator("swim-scope .top h2");
    await expect(titles).toHaveText(["“我还在”", "From a file", "Written in the page"]);
  });

  test("a script and a theme", async ({ page }) => {
    await page.emulateMedia({ colorScheme: "dark" });
    await host(page, scripted);
    await expect(page.locator("body > output")).toHaveText("suspect");
    await expect(page.locator("button.next")).toHaveCSS("background-color", "rgb(128, 0, 128)");
    await expect(page.locator(".frame")).toHaveCSS("background-color", "rgb(244, 246, 250)");
  });

  test("an iframe", async ({ page }) => {
    await host(page, framed);
    await expect(lessonStep(page.frameLocator("iframe"))).toHaveText(/step 3 of/);
  });
});

test("ten elements share one instance, fetch nothing, and do nothing while idle", async ({
  page,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url().split("/").at(-1)));
  await page.addInitScript(countInstances);
  await host(page, SCRIPT + ONE.repeat(10) + SCRIPT);
  await page.locator("button.next").nth(3).click();
  const steps = await lessonStep(page).allTextContents();
  expect(steps.map((it) => it.match(/step (\d)/)[1]).join("")).toBe("1112111111");
  expect(await page.evaluate(() => window.instances.length)).toBe(1);
  expect(new Set(requests)).toEqual(new Set(["host.html", "swimscope.js"]));

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const work = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.filter(({ name }) =>
      /^(ScriptDuration|LayoutCount|RecalcStyleCount)$/.test(name),
    );
  };
  await expect(async () => {
    const before = await work();
    await page.waitForTimeout(1100);
    expect(await work()).toEqual(before);
  }).toPass();
});

test("a removed element frees its run, even while it plays", async ({ page }) => {
  await page.addInitScript(countInstances);
  await host(page, SCRIPT + ONE);
  const churn = (remove) =>
    page.evaluate(async (remove) => {
      window.removed ??= [];
      for (let count = 0; count < 12; count++) {
        const scope = document.createElement("swim-scope");
        document.body.append(scope);
        await scope.load('format = 1\nsetup.rounds = "random"\nstep.do = "until 4000"');
        scope.shadowRoot.querySelector("button.play").click();
        if (!remove) continue;
        scope.remove();
        window.removed.push(new WeakRef(scope));
      }
      return window.instances[0].exports.memory.buffer.byteLength;
    }, remove);
  const level = await churn(true);
  expect(await churn(true)).toBe(level);
  await expect(async () => {
    await page.requestGC();
    expect(await page.evaluate(() => window.removed.filter((it) => it.deref()).length)).toBe(0);
  }).toPass({ timeout: 10_000 });
  expect(await churn(false)).toBeGreaterThan(level);
});

test("an element that is moved keeps its place in the run", async ({ page }) => {
  await host(page, `${SCRIPT}${ONE}<aside></aside>`);
  await page.locator("swim-scope").evaluate((scope) => scope.play("crash B"));
  const before = await snapshot(page);
  await page.evaluate(() =>
    document.querySelector("aside").append(document.querySelector("swim-scope")),
  );
  await ready(page);
  expect(await snapshot(page)).toEqual(before);
});

test("an element that leaves the page comes back where it was", async ({ page }) => {
  await host(page, SCRIPT + ONE);
  const [before, after] = await page.locator("swim-scope").evaluate(async (scope) => {
    scope.play("crash B");
    const before = scope.snapshot();
    scope.remove();
    await new Promise((resume) => setTimeout(resume));
    document.body.append(scope);
    await scope.ready;
    return [before, scope.snapshot()];
  });
  expect(after).toEqual(before);
});

for (const away of [false, true])
  test(`a lesson that is loading survives ${away ? "an absence" : "a move"}`, async ({ page }) => {
    await host(page, SCRIPT + ONE);
    await page.locator("swim-scope").evaluate(async (scope, away) => {
      scope.remove();
      if (away) await new Promise((resume) => setTimeout(resume));
      const loaded = scope.load('format = 1\ntitle = "The newer one"');
      document.body.append(scope);
      await loaded;
    }, away);
    await expect(page.locator(".top h2")).toHaveText("The newer one");
  });

test("it takes keys only while focused, and leaves the address alone", async ({ page }) => {
  const listener = '<script>heard = 0; addEventListener("keydown", () => heard++)</script>';
  await host(page, `${SCRIPT}<p>Text</p>${ONE}${listener}`);
  const address = page.url();
  await press(page, "ArrowRight");
  await page.locator(".top h2").click();
  await press(page, "ArrowRight");
  await page.getByText("Text", { exact: true }).click();
  await press(page, "ArrowRight");
  await expect(lessonStep(page)).toHaveText(/step 2 of/);
  expect(await page.evaluate(() => window.heard)).toBe(2);
  expect(page.url()).toBe(address);
});

test("styles leak neither in nor out", async ({ page }) => {
  const own = '<h2 class="top screen">Mine</h2><button class="next">Mine</button>';
  const look = (selector) =>
    page.locator(selector).evaluateAll((all) =>
      all.map((it) => {
        const style = getComputedStyle(it);
        return Array.from(style, (name) => `${name}: ${style.getPropertyValue(name)}`).join("\n");
      }),
    );
  await host(page, own);
  const outside = await look("body > :is(h2, button)");
  await host(page, SCRIPT + own + ONE);
  expect(await look("body > :is(h2, button)")).toEqual(outside);

  const parts = "swim-scope :is(.top h2, button.next, .record, svg text)";
  const inside = await look(parts);
  expect(inside.length).toBeGreaterThan(10);
  await page.addStyleTag({
    content: `
      html { font-size: 40px; --ink: red; --panel: red }
      body { font: italic bold 2em/3 cursive; color: red; text-align: right; direction: rtl;
        letter-spacing: 3px; text-transform: uppercase; white-space: pre; fill: red; cursor: wait }
      h2, button, svg, .record { border: 9px solid red !important }`,
  });
  expect(await look(parts)).toEqual(inside);
});

for (const [name, around, style, width, height] of [
  ["a wide column", "width: 1120px", "", 1120, 630],
  ["a flex row", "width: 800px; display: flex", "", 800, 560],
  ["a tall box", "width: 900px; height: 700px", "height: 100%", 900, 700],
  ["a low box", "width: 900px", "height: 400px", 900, 400],
]) {
  test(`it fits ${name}`, async ({ page }) => {
    const scope = `<swim-scope lesson="refutation" step="1" style="${style}"></swim-scope>`;
    await host(page, `${SCRIPT}<div style="${around}">${scope}</div>`);
    for (const part of ["swim-scope", ".frame"])
      expect(await page.locator(part).boundingBox()).toMatchObject({ width, height });
    expect((await page.locator(".screen").boundingBox()).height).toBe(Math.max(560, height));
    const font = await page.locator(".screen").evaluate((it) => getComputedStyle(it).fontSize);
    if (height > 600) expect(Number.parseFloat(font)).toBeGreaterThan(12.5);
    if (height >= 560) expect(await page.locator("swim-scope").evaluate(blemishes)).toEqual([]);
  });
}

test("it stacks in a narrow column of a wide window", async ({ page }) => {
  await host(page, `${SCRIPT}<div style="width: 360px">${ONE}</div>`);
  const { width, height } = await page.locator(".frame").boundingBox();
  expect([width, height > 560]).toEqual([360, true]);
  expect(await page.locator("div:has(> swim-scope)").evaluate((it) => it.scrollWidth)).toBe(360);
});

test("the iframe page plays in a sandbox, and opens a shared run", { tag: "@smoke" }, async ({
  page,
}) => {
  await host(page, SCRIPT + ONE);
  const fragment = await page.locator("swim-scope").evaluate((scope) => {
    scope.play("crash B");
    scope.play("until 30");
    return scope.fragment();
  });
  expect(fragment).toContain("run=");
  const frame = `<iframe sandbox="allow-scripts" width="1100" height="640" src="embed.html#${fragment}">`;
  await host(page, frame);
  await expect(row(page.frameLocator("iframe"), "A", "B")).toContainText("Confirm(0)");
});

test.describe("under a Content Security Policy", () => {
  const policy = (scripts) =>
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; script-src 'self' ${scripts}">`;

  test("the manual's policy allows the font, every export and the explorer", {
    tag: "@smoke",
  }, async ({ page }) => {
    const [name, value] = snippets("http")[0].trim().split(": ");
    const body = `<!doctype html>${SCRIPT}${ONE}`;
    await page.route("**/favicon.ico", (route) => route.fulfill({ body: "" }));
    await page.route("**/host.html", (route) =>
      route.fulfill({ contentType: "text/html", headers: { [name]: value }, body }),
    );
    await page.goto("host.html");
    await ready(page);
    expect(await page.evaluate(() => [...document.fonts].map((it) => it.status))).toEqual([
      "loaded",
    ]);

    await button(page, "Share").click();
    expect((await download(page, "SVG")).text).toContain("Suspect(0)");
    expect((await download(page, "Events (CSV)")).text).toContain("suspect");
    const { bytes } = await download(page, "PNG");
    await press(page, "Escape");
    await page.locator("button.explore").click();
    await expect(page.locator(".outcomes li")).not.toHaveCount(0);

    await page.goto("about:blank");
    const { data } = await pixelsOf(page, bytes);
    expect(Buffer.from(data).includes(Buffer.from("ffe5b8ff".repeat(50), "hex"))).toBe(true);
  });

  test("it needs only its script and wasm", async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 800 });
    await host(page, policy("'wasm-unsafe-eval'") + SCRIPT + ONE);
    await expect(row(page, "A", "B")).toContainText("Suspect(0)");
    expect(await page.locator("swim-scope").evaluate(blemishes)).toEqual([]);
    // Stepping starts no worker, which this policy would log as an error.
    for (const step of [2, 3]) {
      await page.locator("button.next").click();
      await expect(lessonStep(page)).toContainText(`step ${step} of`);
    }
  });

  test("it says why it cannot start", async ({ page }) => {
    await expect(host(page, policy("") + SCRIPT + ONE)).rejects.toThrow("wasm-unsafe-eval");
    await expect(page.getByRole("alert")).toContainText("must allow 'wasm-unsafe-eval'");
  });
});

test("a missing file gets a plain message", async ({ page }) => {
  page.removeAllListeners("console");
  const missing = host(page, `${SCRIPT}<swim-scope src="gone.toml"></swim-scope>`);
  await expect(missing).rejects.toThrow("HTTP 404");
  await expect(page.getByRole("alert")).toHaveText("Cannot load “gone.toml”: HTTP 404");
});
