import { defineConfig } from "vite";

export default defineConfig({
  root: "www",
  // Relative addresses, so that dist/ works under any path.
  base: "./",
  // A missing file is a 404, as on a static host.
  appType: "mpa",
  build: {
    // The first releases with `light-dark()`, which cannot be rewritten for older ones.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    outDir: "../dist",
    emptyOutDir: true,
    modulePreload: { polyfill: false },
  },
  // Classic workers, because module workers do not start on file:// or in a sandboxed frame.
  worker: { format: "iife" },
});
