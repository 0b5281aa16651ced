// How to start Chromium: the one that CHROMIUM names, or one on PATH, or else Playwright's own.

import { which } from "./shell.js";

const onPath = ["chromium", "chromium-browser"].map((name) => which(name)).find(Boolean);

export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath,
  // Playwright itself turns off the first run, background networking, updates and sync.
  args: ["--disable-gpu", "--disable-quic"],
};
