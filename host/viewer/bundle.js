// Bundles each page's scripts and styles into `dist/`. That is committed, so cargo needs no Node.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @satisfies {import("esbuild").BuildOptions} */
export const OPTIONS = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: [
    { in: "page/main.js", out: "viewer.min" },
    { in: "page/viewer.css", out: "viewer.min" },
    { in: "page/play/main.js", out: "play.min" },
    { in: "page/play/style.css", out: "play.min" },
  ],
  outdir: "dist",
  bundle: true,
  format: "esm",
  minify: true,
};

if (process.argv[1] === fileURLToPath(import.meta.url)) await build(OPTIONS);
