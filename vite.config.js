import { resolve } from "node:path";
import { defineConfig } from "vite";
import { singleFile } from "./tools/single-file.js";

const inWww = (path) => resolve(import.meta.dirname, "www", path);

/** One script that needs no other file. */
const script = (entry, format, outDir, fileName) => ({
  consumer: "client",
  build: {
    lib: { entry: inWww(entry), formats: [format], name: "swimscope", fileName: () => fileName },
    outDir,
    emptyOutDir: false,
    copyPublicDir: false,
    // The byte order mark makes it UTF-8 even in a page that declares another encoding, or none.
    rolldownOptions: { output: { codeSplitting: false, postBanner: "\ufeff" } },
  },
});

export default defineConfig({
  root: "www",
  // Relative addresses, so that dist/ works under any path.
  base: "./",
  // A missing file is a 404, as on a static host.
  appType: "mpa",
  plugins: [singleFile()],
  build: {
    // The first releases with `light-dark()`, which cannot be rewritten for older ones.
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
    modulePreload: { polyfill: false },
  },
  // Classic workers, because module workers do not start on file:// or in a sandboxed frame.
  worker: { format: "iife" },
  // `vite build` builds each of these, in order.
  builder: {},
  environments: {
    client: {
      build: {
        outDir: "../dist",
        emptyOutDir: true,
        rolldownOptions: { input: ["index.html", "embed.html"].map(inWww) },
      },
    },
    element: script("element/define.ts", "iife", "../dist", "swimscope.js"),
    course: script("site/course.ts", "iife", "../dist", "course.js"),
    engine: script("node/index.ts", "es", "../lib", "engine.js"),
  },
});
