// The recorder, by real clicks. crate/tests/stories/recording.rs tries many more sequences.

import { actOn, code, good, narration, write } from "./editing.js";
import { button, expect, open, press, snapshot, test } from "./screen.js";
import { download, pack } from "./sharing.js";

const BUSY = 'format = 1\ntitle = "Busy"\nsetup = { nodes = 4, rounds = "shuffled" }\n';

const steps = (page) => page.locator(".recorder li code");
const sentence = (page, step) => page.getByRole("textbox", { name: `new step ${step}` });
const picture = (page) => page.getByRole("combobox", { name: "Picture" });
const eyes = (page) => page.getByRole("combobox", { name: "Point of view" });
const saved = async (page) => (await download(page, "Save file")).text;

async function record(page, source) {
  await write(page, `&source=${pack(source)}`);
  await button(page, "● Record").click();
  await page.getByRole("heading", { name: "Recording" }).waitFor();
}

/** Plays until the clock has moved, and gives the tick that it was paused at. */
async function playAndPause(page) {
  const { now } = await snapshot(page);
  await page.locator("button.play").click();
  await expect.poll(async () => (await snapshot(page)).now).toBeGreaterThan(now + 1);
  await page.locator("button.play").click();
  return (await snapshot(page)).now;
}

async function changeSetup(page) {
  await page.locator("button.rulebook").click();
  const seed = page.locator('[data-key="seed"] input');
  await seed.fill(`${Number(await seed.inputValue()) + 1}`);
  await seed.press("Enter");
  await seed.waitFor({ state: "detached" });
}

/** Does something that the editor must ask about, and answers. */
async function asked(page, action, answer) {
  const answered = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog[answer]();
    return dialog.message();
  });
  return (await Promise.all([answered, action()]))[0];
}

test.use({ actionTimeout: 15_000 });

test("each stretch of Play is one step", async ({ page }) => {
  await record(page, BUSY);
  const ticks = [await playAndPause(page), await playAndPause(page), await playAndPause(page)];
  await expect(steps(page)).toHaveText(ticks.map((tick) => `do = ["until ${tick}"]`));
});

test("no step is replaced unasked, and its sentence goes with it", async ({ page }) => {
  await record(page, "format = 1\n[[step]]\n");
  await button(page, "Next step ›").click();
  await actOn(page, "B", "Crash");
  await sentence(page, 1).fill("B stops.");
  await button(page, "To the lesson ›").click();
  await expect(button(page, "Show the last step")).toBeEnabled();
  expect(await saved(page)).toContain('say = "B stops."\ndo = ["crash B"]');
  for (const action of [() => actOn(page, "C", "Pause"), () => changeSetup(page)]) {
    expect(await asked(page, action, "dismiss")).toContain("replaces the last recorded step");
    await expect.poll(async () => (await snapshot(page)).nodes.B.status).toBe("crashed");
    await expect(sentence(page, 1)).toHaveValue("B stops.");
  }
  await button(page, "‹ Back").click();
  await asked(page, () => actOn(page, "C", "Pause"), "accept");
  await expect(steps(page)).toHaveText(['do = ["pause C"]']);
  await expect(sentence(page, 1)).toHaveValue("");
  await button(page, "Remove the last step").click();
  await expect(steps(page)).toHaveCount(0);
});

test("a draft of version 0.1 opens with its recording", async ({ page }) => {
  const run = `format = 1\nsaved = { ending = "main", steps = 0, events = 0 }\n\n[setup]\n
[[step]]\ndo = ["crash B"]\n\n[[step]]\ndo = ["pause C"]\n`;
  const fragment = `lang=en&source=${pack("format = 1\n")}&run=${pack(run)}`;
  const take = { fragment, sentences: [null, "C sleeps."] };
  const draft = { text: "format = 1\n", take, id: "old", title: "", time: 1 };
  await page.addInitScript(
    (it) => localStorage.setItem("swimscope-draft:old", it),
    JSON.stringify(draft),
  );
  await page.goto("./#write&draft=old");
  await expect(sentence(page, 2)).toHaveValue("C sleeps.");
  await button(page, "Add to this lesson").click();
  await good(page);
  await expect(narration(page)).toHaveText("C sleeps.");
  await expect(code(page)).toContainText("crash B");
});

for (const seed of [1, 2])
  test(`any actions save the same story, seed ${seed}`, async ({ page }) => {
    test.slow();
    let state = seed;
    const below = (count) => {
      state = (state * 48271) % 2147483647;
      return state % count;
    };
    const shown = async () => ({
      world: await snapshot(page),
      picture: await picture(page).inputValue(),
      eyes: await eyes(page).inputValue(),
    });
    const said = new Map();
    let replaced = 0;
    page.on("dialog", (dialog) => {
      if (below(2)) return dialog.dismiss();
      replaced = Number(dialog.message().match(/\d+/)?.[0] ?? 1);
      return dialog.accept();
    });
    const slowDown = () =>
      page
        .locator("swim-scope")
        .evaluate((scope, move) => scope.play(move), `slow B by ${below(4)}`);
    const advances = [
      slowDown,
      () => page.locator("button.next").click(),
      () => button(page, "One event").click(),
      () => playAndPause(page),
    ];
    const looks = [
      () => picture(page).selectOption({ index: below(3) }),
      () => eyes(page).selectOption({ index: below(5) }),
    ];
    const detours = [() => button(page, "‹ Back").click(), () => changeSetup(page)];
    const reload = async () => {
      await page.reload();
      await page.locator("button.next").waitFor();
    };

    await record(page, BUSY);
    const actions = [...advances, ...advances, ...looks, ...detours, detours[0], reload];
    for (let turn = 1; actions.length > 0; turn++) {
      let [action] = actions.splice(below(actions.length), 1);
      // A new look at an earlier step would replace that step's.
      if (looks.includes(action) && (await button(page, "Show the last step").isEnabled()))
        action = () => button(page, "Show the last step").click();
      const before = await steps(page).count();
      await action();
      // Saving waits for the recorder, and so for its question too.
      const file = await saved(page);
      for (const [say, { step }] of said) {
        if (step > before - replaced) said.delete(say);
        else expect(file).toContain(say);
      }
      replaced = 0;
      const step = await steps(page).count();
      const field = page.locator('.recorder li[aria-current="step"]:last-child input');
      if (step > before && (await field.count()) && !(await field.inputValue())) {
        await field.fill(`Turn ${turn}.`);
        said.set(`Turn ${turn}.`, { step, ...(await shown()) });
      }
    }

    const file = await saved(page);
    expect(said.size).toBeGreaterThan(1);
    await open(page, `source=${pack(file)}`);
    for (let step = 1; said.size > 0; step++) {
      await press(page, "PageDown");
      await expect(page.getByText(`step ${step} of`)).toBeVisible();
      for (const [say, then] of said) {
        if (then.step !== step) continue;
        await expect(narration(page)).toHaveText(say);
        expect({ step, ...(await shown()) }).toEqual(then);
        said.delete(say);
      }
    }
  });
