// The space-time diagram where it has least room: on a phone, and beside another run.

import { expect, open, test } from "./screen.js";
import { pack } from "./sharing.js";

const PHONE = { width: 360, height: 740 };
const PROJECTOR = { width: 1024, height: 768 };

/** In the page: each label that lies on two of the step's arrows, and so hides one. */
function tangles(plot) {
  // Strokes that look alike share a path, and each starts with a move.
  const strokes = (selector) =>
    [...plot.querySelectorAll(selector)].flatMap((it) => it.getAttribute("d").split(/(?=M)/));
  const shafts = strokes(".arrow.current .shaft").map((it) =>
    it.slice(1).split(/[L,]/).map(Number),
  );
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const shares = Array.from({ length: 200 }, (_, it) => it / 200);
  return strokes(".arrow .box").filter((outline) => {
    const box = new Path2D(outline);
    const beneath = shafts.filter(([x1, y1, x2, y2]) =>
      shares.some((it) => pen.isPointInPath(box, x1 + it * (x2 - x1), y1 + it * (y2 - y1))),
    );
    return beneath.length > 1;
  });
}

for (const [viewport, fragment] of [
  [PHONE, "lesson=refutation&step=1"],
  [PHONE, "lesson=refutation&ending=late&step=5"],
  [PHONE, "lesson=budget&step=6"],
  [PHONE, "lesson=lifeguard&step=5"],
  [PROJECTOR, "lesson=lifeguard&step=2"],
  [PROJECTOR, "lesson=lifeguard&step=5"],
])
  test(`no label hides an arrow at ${viewport.width} px: ${fragment}`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await open(page, fragment);
    for (const plot of await page.locator(".plot").all()) {
      expect(await plot.locator(".arrow.current text").count()).toBeGreaterThan(2);
      expect(await plot.evaluate(tangles)).toEqual([]);
    }
  });

test("a label that is cut short still says that its packet is a copy", async ({ page }) => {
  await page.setViewportSize(PROJECTOR);
  await open(page, "lesson=refutes-every-copy&step=5");
  await expect(page.locator(".plot").first()).toContainText(/ping.* copy/);
});

test("on a phone, names stand level with their lanes, outside the picture", async ({ page }) => {
  const nodes = ["A", "节点", "replica-sixteen"];
  await page.setViewportSize(PHONE);
  await open(page, `source=${pack(`format = 1\nsetup.nodes = ${JSON.stringify(nodes)}`)}`);
  const names = page.locator(".names b");
  await expect(names).toHaveText(nodes);
  const plot = await page.locator(".plot").boundingBox();
  expect(plot.width).toBeGreaterThan(260);
  const lanes = await page.locator(".lane").evaluate((lanes) => {
    const heights = [...lanes.getAttribute("d").matchAll(/,([\d.]+)L/g)];
    return heights.map(([, y]) => new DOMPoint(0, y).matrixTransform(lanes.getScreenCTM()).y);
  });
  for (const [node, name] of (await names.all()).entries()) {
    const { x, y, width, height } = await name.boundingBox();
    expect(x + width).toBeLessThanOrEqual(plot.x);
    expect(Math.abs(y + height / 2 - lanes[node])).toBeLessThan(3);
  }
});
