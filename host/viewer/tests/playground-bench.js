// Measures the playground in Chromium, served from loopback: `npm run bench:playground`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { hostSite, resultOf, STARTER, write } from "./playground.js";
import { folder, goTo, launch, spread } from "./support.js";

/** @import { Page } from "playwright-core" */

const RUNS = 9;
const [site, browser] = await Promise.all([hostSite(), launch()]);

/**
 * Has the page note when a new match has first been drawn, when it has been drawn at a tick, and
 * when its run has ended, in milliseconds from now or from the navigation.
 * @param {number | null} tick With none, this runs before the page's own script.
 */
function watch(tick) {
  const viewer = () => Reflect.get(globalThis, "orebit");
  const [old, start] = tick === null ? [undefined, 0] : [viewer().match, performance.now()];
  /** @type {number[]} */
  const times = [];
  let hasOpened = false;
  const done = new Promise((resolve) => {
    const look = () => {
      const shown = document.getElementById("app")?.dataset.shown;
      const state = document.getElementById("result")?.dataset.state ?? "busy";
      // The viewer's own callback has drawn by the frame after the one that saw the match.
      const now = [hasOpened, hasOpened && (!tick || shown === `${tick}`), state !== "busy"];
      for (const [i, isSo] of now.entries()) if (isSo) times[i] ??= performance.now() - start;
      hasOpened = Boolean(viewer()?.match) && viewer().match !== old;
      if (Object.keys(times).length === now.length) resolve(times);
      else requestAnimationFrame(look);
    };
    requestAnimationFrame(look);
  });
  Object.assign(globalThis, { done });
  if (tick !== null) document.getElementById("run")?.click();
}

/** @param {Page} page @returns {Promise<number[]>} */
function timesOf(page) {
  return page.evaluate(() => Reflect.get(globalThis, "done"));
}

/** @param {string} title @param {number[][]} runs @param {number} which */
function print(title, runs, which) {
  console.log(`${title}: ${spread(runs.map((times) => times[which]))}`);
}

const visits = [];
const runs = [];
for (let i = 0; i < RUNS; i++) {
  site.asked.length = 0;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watch, null);
  await page.goto(site.url);
  visits.push(await timesOf(page));
  await resultOf(page);
  await goTo(page, 250);
  await write(page, `${STARTER}// ${i}\n`);
  await page.evaluate(watch, 250);
  runs.push(await timesOf(page));
  await page.close();
}
const bytes = site.asked.map((name) => gzipSync(readFileSync(join(folder, "site", name))).length);
const total = bytes.reduce((sum, size) => sum + size);
console.log(`before the first match: ${total} bytes with gzip, of ${site.asked.join(", ")}`);
print("from a first visit to the first frame", visits, 0);
print("from Run to the first frame", runs, 0);
print("from Run to the frame of tick 250", runs, 1);
print("from Run to the end of the match", runs, 2);
await browser.close();
