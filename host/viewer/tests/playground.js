// The playground on a plain static host, and what its tests do with it.

import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { folder, orebit, ROOT, says, viewerOf, visit } from "./support.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const PATH = "/a%20class/week-1/";

/** Serves what `--out` writes, under a path, with no header but the page's type. */
export async function hostSite() {
  orebit("playground --out site");
  /** Each file that has been asked for. @type {string[]} */
  const asked = [];
  /** Files to pretend not to have. @type {Set<string>} */
  const missing = new Set();
  const server = createServer(({ url = "" }, response) => {
    const name = url.split("?")[0].slice(PATH.length) || "index.html";
    const file = join(folder, "site", name);
    if (!url.startsWith(PATH) || !existsSync(file) || missing.has(name)) {
      return response.writeHead(404).end();
    }
    asked.push(name);
    if (name === "index.html") response.setHeader("Content-Type", "text/html");
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${PATH}`, asked, missing };
}

/** Waits for the latest run to end, and gives how it went. @param {Page} page */
export async function resultOf(page) {
  await page.locator('#result:not([data-state="busy"])').waitFor({ state: "attached" });
  return `${await page.textContent("#result")}`;
}

/** {@link resultOf}, and pauses, since drawing with no GPU slows every test. @param {Page} page */
async function settle(page) {
  const result = await resultOf(page);
  await page.evaluate(() => Reflect.get(globalThis, "orebit").timeline.play(false));
  return result;
}

/** Does something that starts a run, and gives how that went. @param {Page} page @param {() => Promise<unknown>} action */
export async function after(page, action) {
  await page.locator("#result").evaluate((it) => it.setAttribute("data-state", "busy"));
  await action();
  return settle(page);
}

/**
 * Opens the playground, and waits for its first match to end.
 * @param {import("node:test").TestContext} test @param {Browser} browser @param {string} url
 * @param {BrowserContextOptions} [options] @param {(page: Page) => Promise<unknown>} [prepare]
 */
export async function enterSite(test, browser, url, options, prepare) {
  const page = await visit(test, browser, url, options, prepare);
  await settle(page);
  return page;
}

/** Replaces the editor's text, as a paste would. @param {Page} page @param {string} code */
export async function write(page, code) {
  await page.check("#tab-code");
  await page.focus(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.locator(".cm-content").evaluate((content, code) => {
    const clipboardData = { getData: () => code };
    content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
  }, code);
}

/** @param {Page} page @param {string} code */
export async function run(page, code) {
  await write(page, code);
  return after(page, () => page.click("#run"));
}

/** The editor's text, if it is short. @param {Page} page */
export async function codeOf(page) {
  return (await page.locator(".cm-line").allTextContents()).join("\n");
}

/** @param {Page} page @param {string} label */
export async function chooseLevel(page, label) {
  await page.check("#tab-game");
  return after(page, () => page.selectOption("#level-menu", { label }));
}

/** The last hash of the match on show. @param {Page} page */
export async function lastHash(page) {
  await says(page, "#check.good", "verified");
  await viewerOf(page);
  await says(page, "#final-hash", /^\w{16}$/);
  return page.textContent("#final-hash");
}

/** Keeps what Save would give, which Playwright cannot download from Firefox. @param {Page} page @param {string} name */
export async function keepReplay(page, name) {
  const base64 = await (await viewerOf(page)).evaluate(({ match }) =>
    btoa(Array.from(new Uint8Array(match?.file() ?? []), (it) => String.fromCharCode(it)).join("")),
  );
  writeFileSync(join(folder, name), Buffer.from(base64, "base64"));
}

/** Presses Share, and gives the link. @param {Page} page */
export async function share(page) {
  await page.click("#share");
  await page.locator("#share-dialog[open]").waitFor();
  const link = await page.inputValue("#share-link");
  await page.keyboard.press("Escape");
  return link;
}

/** A file of the repository's. @param {string} path */
export function source(path) {
  return readFileSync(join(ROOT, path), "utf8");
}

export const STARTER = source("host/viewer/starters/mining.js");
