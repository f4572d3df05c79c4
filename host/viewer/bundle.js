// Bundles each page's scripts and styles into `dist/`. That is committed, so cargo needs no Node.

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** @param {string} path From this folder. */
function read(path) {
  return readFileSync(new URL(path, import.meta.url), "utf8");
}

const starters = readdirSync(new URL("starters", import.meta.url))
  .filter((file) => file.endsWith(".js"))
  .sort();

/** What `page/playground/texts.js` exports. */
const TEXTS = {
  declarations: read("../../guest-sdk/js/orebit.d.ts"),
  editorSettings: read("../project/templates/js/jsconfig.json").replace(
    /[./]+guest-sdk\/js/,
    "./.orebit",
  ),
  starters: Object.fromEntries(
    starters.map((file) => [file.slice(0, -3), read(`starters/${file}`)]),
  ),
};

/** Puts each library's licence at the end of any bundle that has its code. @type {import("esbuild").Plugin} */
const LICENCES = {
  name: "licences",
  setup(bundler) {
    bundler.onLoad({ filter: /node_modules.*js$/ }, ({ path }) => {
      const folder = path.replaceAll("\\", "/").match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
      const licence = readFileSync(`${folder}/LICENSE`, "utf8");
      return { contents: `/*! ${licence} */\n${readFileSync(path, "utf8")}` };
    });
  },
};

/** @satisfies {import("esbuild").BuildOptions} */
export const OPTIONS = {
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: [
    { in: "page/main.js", out: "viewer.min" },
    { in: "page/viewer.css", out: "viewer.min" },
    { in: "page/play/main.js", out: "play.min" },
    { in: "page/play/style.css", out: "play.min" },
    { in: "page/playground/main.js", out: "playground.min" },
    { in: "page/playground/style.css", out: "playground.min" },
    { in: "page/playground/worker.js", out: "worker.min" },
  ],
  outdir: "dist",
  bundle: true,
  format: "esm",
  minify: true,
  define: { TEXTS: JSON.stringify(TEXTS) },
  plugins: [LICENCES],
};

if (process.argv[1] === fileURLToPath(import.meta.url)) await build(OPTIONS);
