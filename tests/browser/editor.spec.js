// Writing a lesson on the site.

import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { actOn, append, code, drafts, good, narration, verdict, write } from "./editing.js";
import { button, expect, open, press, row, snapshot, test } from "./screen.js";
import { download, pack } from "./sharing.js";

const lesson = (title) => `format = 1\ntitle = "${title}"\n`;

async function openFile(page, name, content) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open…").click(),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

test("an error shows at its line, and the last good preview stays", async ({ page }) => {
  await page.goto("./");
  await page.getByRole("link", { name: "Write a lesson" }).click();
  await append(page, '[[step]]\nsay = "B stops."\ndo = ["crash B"]\n');
  await expect(narration(page)).toHaveText("B stops.");
  await page.keyboard.type('expect = ["B is runing"]');
  await expect(verdict(page)).toContainText(/Line 20.*did you mean “running”/s);
  await expect(page.locator(".cm-lintRange-error")).toHaveText(['expect = ["B is runing"]']);
  await expect(narration(page)).toHaveText("B stops.");
  await press(page, "Backspace", 8);
  await page.keyboard.type('crashed"]');
  await good(page);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("the preview follows the cursor, into forks too", async ({ page }) => {
  await write(page);
  await append(
    page,
    '[[fork]]\nid = "other"\nafter = "start"\n[[fork.step]]\nsay = "Another way."\n',
  );
  await expect(narration(page)).toHaveText("Another way.");
  await code(page).getByText("drop ping A->B").click();
  await expect(narration(page)).toHaveText("A probes B, and the ping is lost.");
  await press(page, "Control+Home");
  await expect(narration(page)).toContainText("Three nodes");
});

test("a file is opened, dropped or pasted as a draft of its own, and saved", async ({ page }) => {
  await write(page);
  await append(page, "# mine");
  await openFile(page, "a.toml", `\ufeff${lesson("第一课").replaceAll("\n", "\r\n")}`);
  await expect(page.locator(".top h2")).toHaveText("第一课");
  expect(await download(page, "Save file")).toMatchObject({
    name: "第一课.toml",
    text: lesson("第一课"),
  });
  for (const way of ["drop", "paste"]) {
    await code(page).evaluate(
      (target, [way, text]) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "b.toml"));
        const init = { bubbles: true, composed: true, dataTransfer: data, clipboardData: data };
        target.dispatchEvent(new (way === "drop" ? DragEvent : ClipboardEvent)(way, init));
      },
      [way, lesson(way)],
    );
    await expect(page.locator(".top h2")).toHaveText(way);
  }
  await expect(drafts(page).locator("option")).toHaveText([
    /paste/,
    /drop/,
    /第一课/,
    /A lost ping/,
  ]);
  await drafts(page).selectOption({ index: 3 });
  await expect(code(page)).toContainText("# mine");
  page.once("dialog", (dialog) => dialog.accept());
  await button(page, "Delete").click();
  await expect(drafts(page).locator("option")).toHaveText([/paste/, /drop/, /第一课/]);
});

test("bad files and links are named, and the draft is kept", async ({ page }) => {
  await write(page);
  await append(page, "# mine");
  const refused = async (message) => {
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(code(page)).toContainText("# mine");
  };
  await openFile(page, "huge.toml", "#".repeat(2 ** 20 + 1));
  await refused("“huge.toml” is larger than 1 MB");
  await openFile(page, "photo.png", [0x89, 0x50, 0xff]);
  await refused("“photo.png” is not UTF-8");
  await page.goto(`./#write&source=${pack(lesson("Cut")).slice(0, -5)}`);
  await refused("cut short");
  await page.goto(`./#write&source=${pack("#".repeat(2 ** 21))}`);
  await refused("more than 1 MB");
  await page.goto(`./#write&source=${pack("format = 2")}`);
  await expect(verdict(page)).toContainText("format 2");
  await drafts(page).selectOption({ index: 1 });
  await expect(code(page)).toContainText("# mine");
});

test("a link is opened even if the editor redraws just as it arrives", async ({ page }) => {
  await write(page);
  await page.locator("swim-editor").evaluate(
    (editor, source) => {
      location.hash = `write&source=${source}`;
      editor.requestUpdate();
    },
    pack(lesson("Linked")),
  );
  await expect(page.locator(".top h2")).toHaveText("Linked");
});

test("a draft survives a reload and a closed tab, straight after a key", async ({
  page,
  context,
}) => {
  await write(page);
  await append(page, "# before the reload");
  await page.reload();
  await expect(code(page)).toContainText("# before the reload");
  await append(page, " and the close");
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  const next = await context.newPage();
  await write(next);
  await expect(code(next)).toContainText("# before the reload and the close");
});

test("two tabs on one draft lose neither version", async ({ page, context }) => {
  const other = await context.newPage();
  await write(page);
  await write(other);
  await append(page, "# first tab");
  await good(page);
  await append(other, "# second tab");
  await expect(other.getByRole("alert")).toContainText("Another tab changed this draft");
  await Promise.all([page.reload(), other.reload()]);
  await expect(code(page)).toContainText("# first tab");
  await expect(code(other)).toContainText("# second tab");
});

test("with no storage, leaving warns until the file is saved", async ({ page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    }),
  );
  await write(page);
  await expect(page.getByText("cannot keep the draft")).toBeVisible();
  await append(page, "# unsaved");
  await page.getByRole("link", { name: "‹ Lessons" }).click();
  await page.getByRole("link", { name: "Write a lesson" }).click();
  await expect(code(page)).toContainText("# unsaved");
  const [warning] = await Promise.all([
    page.waitForEvent("dialog"),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(warning.type()).toBe("beforeunload");
  await warning.dismiss();
  await download(page, "Save file");
  page.on("dialog", (dialog) => dialog.dismiss());
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
});

test("recorded steps and their sentences join the lesson, across a reload", async ({ page }) => {
  await write(page);
  await code(page).getByText("until 8").click();
  await button(page, "● Record").click();
  await actOn(page, "B", "Crash");
  await page.getByRole("textbox", { name: "new step 1" }).fill('B "stops" \\ here.');
  await page.reload();
  await actOn(page, "C", "Pause");
  await page.getByRole("textbox", { name: "new step 2" }).fill("C sleeps.");
  await button(page, "Add to this lesson").click();
  await good(page);
  await expect(narration(page)).toHaveText("C sleeps.");
  await button(page, "‹ Back").click();
  await expect(narration(page)).toHaveText('B "stops" \\ here.');
  const { text } = await download(page, "Save file");
  expect(text).toMatch(/A sees B alive 0.*do = \["crash B"\].*do = \["pause C"\]/s);
});

test("a run in the sandbox becomes a lesson that names packets by kind and link", async ({
  page,
  context,
}) => {
  await open(page, "lesson=sandbox");
  await button(page, "One event").click();
  await page.locator(".queue li button", { hasText: "ping A" }).click();
  await button(page, "Drop").click();
  const recorded = await snapshot(page);
  await button(page, "Share").click();
  const [editor] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Edit a copy" }).click(),
  ]);
  await editor.getByRole("textbox", { name: "new step 2" }).fill("The ping is lost.");
  await button(editor, "Add to this lesson").click();
  await good(editor);
  await expect(narration(editor)).toHaveText("The ping is lost.");
  expect(await snapshot(editor)).toEqual(recorded);
  await expect(code(editor)).toContainText(/drop ping A->[BCD]/);
});

test("a recording from the middle of a lesson leaves that lesson as it was", async ({ page }) => {
  await write(page);
  await code(page).getByText("drop ping A->B").click();
  await button(page, "● Record").click();
  await actOn(page, "C", "Crash");
  await button(page, "Next step ›").click();
  await page.getByRole("textbox", { name: "new step 2" }).fill("Nobody can help.");
  await button(page, "Make a new lesson").click();
  await expect(narration(page)).toHaveText("Nobody can help.");
  await expect(row(page, "A", "B")).toContainText("Suspect(0)");
  await drafts(page).selectOption({ index: 1 });
  await expect(code(page)).toContainText("A sees B alive 0");
  await expect(code(page)).not.toContainText("crash C");
});

test("Share gives the text as it is now, from the start, or its error", async ({ page }) => {
  await write(page);
  await append(page, '[[step]]\nsay = "The answer."\ndo = "crash Z"');
  await expect(verdict(page)).toContainText("Line 19");
  await button(page, "Share").click();
  await expect(page.locator("dialog").getByRole("alert")).toContainText(/Line 19.*“Z”/);
  await expect(page.locator("dialog").getByRole("textbox")).toHaveCount(0);
  await press(page, "Escape");

  // The preview is kept behind the text, as if Share came straight after the last key.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await code(page).click();
  await press(page, "Control+End");
  await press(page, "Backspace", 2);
  await page.keyboard.type('B"');
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link to the start" }).inputValue();
  await page.clock.resume();
  expect((await download(page, "Lesson file")).text).toMatch(/^format = 1.*expect.*crash B"$/s);
  await open(page, link.split("#")[1]);
  await expect(page.getByText("step 0 of 3")).toBeVisible();
});

test("a 1 MB lesson is checked as it is typed, and shown when asked", async ({ page }) => {
  const step = (tick) => `[[step]]\nsay = "${"So it goes. ".repeat(80)}"\ndo = "until ${tick}"\n`;
  await write(page);
  await openFile(
    page,
    "large.toml",
    lesson("Large") + Array.from({ length: 1000 }, (_, it) => step(it)).join(""),
  );
  await expect(page.getByText("step 0 of 1000")).toBeVisible();
  await append(page, '[[step]]\nsay = "The end.');
  await expect(verdict(page)).toContainText("Line 3004");
  await page.keyboard.type('"');
  await expect(button(page, "Update the preview")).toBeVisible();
  await expect(page.getByText(/step \d+ of 1000/)).toBeVisible();
  await button(page, "Update the preview").click();
  await expect(narration(page)).toHaveText("The end.");
});

test("the embed script does not carry the editor", () => {
  const built = (name) => readFileSync(new URL(`../../dist/${name}`, import.meta.url), "utf8");
  expect(built("course.js")).toContain("swim-editor");
  expect(built("swimscope.js")).not.toContain("swim-editor");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 360],
])
  test(`axe passes the editor and the recorder, ${colorScheme} at ${width} px`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 720 });
    const violations = async () => (await new AxeBuilder({ page }).analyze()).violations;
    await write(page);
    await append(page, "period = 3");
    await expect(verdict(page)).toContainText("Line 17");
    expect(await violations()).toEqual([]);
    await button(page, "● Record").click();
    await actOn(page, "B", "Crash");
    await page.getByRole("textbox", { name: "new step 1" }).waitFor();
    expect(await violations()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
