// What the tests of the editor and its recorder have in common.

import { button, expect, press } from "./screen.js";

export const code = (page) => page.getByRole("textbox", { name: "Lesson file" });
export const verdict = (page) => page.locator(".writing > .verdict");
export const drafts = (page) => page.getByRole("combobox", { name: "Drafts" });
export const narration = (page) => page.locator(".told .say");
export const good = (page) => expect(verdict(page).getByText("Every move is legal")).toBeVisible();

export async function write(page, fragment = "") {
  await page.goto(`./#write${fragment}`);
  await good(page);
}

export async function append(page, text) {
  await code(page).click();
  await press(page, "Control+End");
  await page.keyboard.insertText(text);
}

export async function actOn(page, node, action) {
  await button(page, `${node}: table and actions`).click();
  await button(page, action).click();
}
