// Has a browser show the pages as they are in `page/` now, so that trying a change needs no cargo.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { OPTIONS } from "../bundle.js";

/** Swaps the style, script and body of what the binary gave. @param {import("playwright-core").Page} page @param {string} url */
export async function useFreshPage(page, url) {
  const { outputFiles } = await build({ ...OPTIONS, write: false });
  const bundle = (/** @type {string} */ name) =>
    outputFiles.find(({ path }) => basename(path) === name)?.text;
  // Chromium takes a page that is handed to it for a distant one, which must ask to open a socket here.
  if (page.context().browser()?.browserType().name() === "chromium") {
    await page.context().grantPermissions(["local-network-access"]);
  }
  await page.route(url, async (route) => {
    const old = url.startsWith("file:")
      ? readFileSync(new URL(url), "utf8")
      : await (await fetch(url)).text();
    if (old.includes('id="workshop"')) return route.continue();
    const [name, folder] = old.includes('id="scrub"') ? ["viewer", "page"] : ["play", "page/play"];
    const html = readFileSync(new URL(`../${folder}/index.html`, import.meta.url), "utf8");
    const head = old
      .slice(0, old.lastIndexOf("<body"))
      .replace(/<style>.*?<\/style>/s, () => `<style>${bundle(`${name}.min.css`)}</style>`)
      .replace(
        /(<script type="module">).*?(?=<\/script>)/s,
        (_, tag) => tag + bundle(`${name}.min.js`),
      );
    await route.fulfill({
      contentType: "text/html",
      body: head + html.slice(html.indexOf("<body")),
    });
  });
}
