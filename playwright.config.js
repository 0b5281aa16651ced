import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/chromium.js";

// The built site is served under a sub-path, so an absolute address fails here as it would on a
// course page. Tests open it with `page.goto("./")`.
const port = process.env.PORT ?? 4173;
const base = "/courses/swimscope/";
const baseURL = `http://localhost:${port}${base}`;

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.js",
  fullyParallel: true,
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { baseURL, launchOptions, viewport: { width: 1280, height: 720 } },
  projects: [
    { name: "all" },
    // The tests of clipped text again, as if a host page had set `--swim-font`.
    {
      name: "wide-font",
      testIgnore: "firefox.spec.js",
      grep: /cleanly|nothing cut off|it fits/,
      use: { wideFont: true },
    },
  ],
  webServer: {
    command: `npx vite preview --base ${base} --port ${port} --strictPort`,
    url: baseURL,
  },
});
