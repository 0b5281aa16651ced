// What the page's benchmarks share: the built site on a local server, a browser, and the rows.

import { chromium } from "@playwright/test";
import { preview } from "vite";
import { launchOptions } from "../chromium.js";

const SETTLE_MS = 700;

/** Runs `measure` with a way to open the site in a cold browser context. */
export async function withSite(measure) {
  const server = await preview({ logLevel: "silent", preview: { port: 0 } });
  const browser = await chromium.launch(launchOptions);
  const visit = async (path, prepare = () => {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    await prepare(page);
    // Opening a window keeps the browser busy for a while, which is no part of the visit.
    await page.waitForTimeout(SETTLE_MS);
    await page.goto(server.resolvedUrls.local[0] + path);
    return page;
  };
  try {
    await measure(visit);
  } finally {
    await browser.close();
    await server.close();
  }
}

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export const row = (measure, figure) => console.log(`${measure.padEnd(58)}${figure}`);

/** The median, and the 95th percentile. */
export const times = (values) =>
  `${quantile(values, 0.5).toFixed(1)} ms, p95 ${quantile(values, 0.95).toFixed(1)}`;
