// Opening the site, and reading it as a viewer would.

import { test as base, expect } from "@playwright/test";
import { useWideFont } from "./wide-font.js";

export { expect };

/** Every test fails on an exception or an error in the console. */
export const test = base.extend({
  wideFont: [false, { option: true }],
  page: async ({ page, wideFont }, use) => {
    if (wideFont) await useWideFont(page);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.emulateMedia({ reducedMotion: "reduce" });
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function open(page, fragment) {
  await page.goto("about:blank");
  await page.goto(`./#${fragment}`);
  await page.evaluate(() => document.fonts.ready.then(() => {}));
  await page.locator("swim-scope").evaluate((scope) => scope.ready);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** One row of one node's table, on the left side or the right. */
export const row = (page, node, member, side = 0) =>
  page.locator(".side").nth(side).locator(`.card[data-node="${node}"] [data-member="${member}"]`);

export const snapshot = (page) => page.locator("swim-scope").evaluate((scope) => scope.snapshot());

export async function press(page, key, times = 1) {
  for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

export async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** In the page: the drawn rows that differ from what the core holds, on either side. */
export function disagreements(scope) {
  const words = { alive: "Alive", suspect: "Suspect", confirmed: "Confirm", left: "Left" };
  const all = (within, selector) => [...within.querySelectorAll(selector)];
  // Only these pictures have no cards.
  if (scope.shadowRoot.querySelector(".stage :is(.ring, .ledger, .bench)")) return [];
  const sides = all(scope.shadowRoot, ".side");
  if (sides.length === 0) return ["no run is drawn"];
  return sides.flatMap((side, place) => {
    const name = place === 0 ? "left" : "right";
    const { nodes } = scope.snapshot(place === 1);
    const rows = all(side, ".entry");
    if (rows.length === 0) return `${name}: no row is drawn`;
    return rows.flatMap((row) => {
      const [node, member] = [row.closest(".card").dataset.node, row.dataset.member];
      const held = nodes[node].table[member];
      const record = row.querySelector(".record");
      const deadline = Number.parseInt(row.querySelector(".deadline").textContent, 10);
      const counter = row.querySelector(".counter")?.textContent || undefined;
      // Only a detector that spreads updates has incarnations.
      const incarnation = row.querySelector(".sends") ? `(${held?.incarnation})` : "";
      const agrees = held
        ? record.textContent === words[held.state] + incarnation &&
          counter === held.counter?.toString() &&
          Object.is(deadline, held.deadline ?? Number.NaN)
        : record.matches(".deleted");
      if (agrees) return [];
      return `${name}: ${node} shows ${row.textContent.trim()} for ${JSON.stringify(held)}`;
    });
  });
}

/** In the page: text that is cut off, needs scrolling to, or lies over other text. */
export function blemishes(scope) {
  const walker = document.createTreeWalker(scope.shadowRoot, NodeFilter.SHOW_TEXT);
  const [found, boxes] = [[], []];
  while (walker.nextNode()) {
    const [text, parent] = [walker.currentNode.data.trim(), walker.currentNode.parentElement];
    // The queue is a list that scrolls, and the symbols step aside whole when space is short.
    if (!text || parent.closest("option, title, style, .symbols, .queue li:nth-child(n + 5)"))
      continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    for (const { left, right, top, height } of range.getClientRects()) {
      const ink = {
        text,
        left: left + 1,
        right: right - 1,
        top: top + 0.25 * height,
        bottom: top + 0.75 * height,
      };
      if (ink.right <= ink.left) continue;
      const frame = parent.closest(".plot")?.getBoundingClientRect();
      if (frame && (ink.right < frame.left || ink.left > frame.right)) continue;
      for (let outer = parent; outer; outer = outer.parentElement) {
        if (outer instanceof SVGElement || getComputedStyle(outer).overflowX === "visible")
          continue;
        const box = outer.getBoundingClientRect();
        if (
          ink.left < box.left ||
          ink.right > box.right ||
          ink.top < box.top ||
          ink.bottom > box.bottom
        )
          found.push(
            `“${text}” is clipped by .${outer.classList[outer.classList.length - 1] ?? outer.localName}`,
          );
      }
      const under = boxes.find(
        (it) =>
          it.left < ink.right && ink.left < it.right && it.top < ink.bottom && ink.top < it.bottom,
      );
      if (under) found.push(`“${text}” overlaps “${under.text}”`);
      boxes.push(ink);
    }
  }
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth || (innerWidth >= 760 && scrollHeight > innerHeight))
    found.push("the page scrolls");
  return found;
}

/** In the page: how many pixels of the lab's canvas have each colour of the key. */
export function painted(lab) {
  const canvas = lab.shadowRoot.querySelector("canvas");
  const pen = new OffscreenCanvas(400, 400).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, 400, 400);
  const counts = {};
  for (let at = 0; at < data.length; at += 4) {
    const colour = data[at + 3] && `rgb(${data.slice(at, at + 3).join(", ")})`;
    counts[colour] = (counts[colour] ?? 0) + 1;
  }
  const swatches = [...lab.shadowRoot.querySelectorAll(".shades i")];
  return swatches.map((swatch) => counts[getComputedStyle(swatch).backgroundColor] ?? 0);
}
