// The viewer's pages on small screens.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { photograph } from "./screens.js";
import {
  CHATTY,
  enter,
  folder,
  launch,
  report,
  says,
  served,
  shown,
  viewerOf,
  visit,
} from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const TOUCHED = [
  [360, 740],
  [320, 568],
  [568, 320],
  [844, 390],
  [768, 1024],
  [1024, 768],
];
const WINDOWS = [
  [683, 768],
  [800, 900],
  [960, 1080],
  [1440, 900],
];
const CONTROLS = [
  "scrub",
  "start",
  "back",
  "play",
  "forward",
  "end",
  "tick",
  "speed",
  "link",
  "save",
  "fog",
  "tab-logs",
];

/** What is wrong with each of some controls. @param {Page} page @param {string[]} ids */
function faultsOf(page, ids) {
  return page.evaluate((ids) => {
    const faults =
      document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
    const least = matchMedia("(pointer: coarse)").matches ? 43.5 : 24;
    for (const id of ids) {
      const control = document.getElementById(id);
      control?.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = control?.getBoundingClientRect() ?? new DOMRect();
      const isOnTop = [x + 3, x + width - 3].every((left) =>
        document.elementFromPoint(left, y + height / 2)?.closest(`#${id}`),
      );
      if (!isOnTop) faults.push(`${id} is covered or hidden`);
      if (width < (id === "scrub" ? 120 : least) || height < least) {
        faults.push(`${id} is ${width}×${height}`);
      }
    }
    for (const scrolled of document.querySelectorAll("html, aside")) scrolled.scrollTop = 0;
    return faults;
  }, ids);
}

/**
 * @param {TestContext} t @param {string} name @param {string} url @param {string[]} more Its own controls.
 * @param {(page: Page) => Promise<unknown>} ready
 */
async function checkSizes(t, name, url, more, ready) {
  const faults = [];
  for (const sizes of [TOUCHED, WINDOWS]) {
    const page = await visit(t, browser, url, { hasTouch: sizes === TOUCHED });
    await ready(page);
    for (const [width, height] of sizes) {
      await page.setViewportSize({ width, height });
      await viewerOf(page);
      const found = await faultsOf(page, [...CONTROLS, ...more]);
      const map = await page.locator("#map").boundingBox();
      if (Math.min(map?.width ?? 0, map?.height ?? 0) < 150) found.push("the map is too small");
      faults.push(...found.map((fault) => `at ${width}×${height}, ${fault}`));
      await photograph(page, `${name}-${width}x${height}`);
    }
  }
  assert.deepEqual(faults, []);
}

test("a replay's controls fit every screen", async (t) => {
  report("run foreman raider miner miner --seed 7 --out m.orb");
  const { url } = await served(t, "view m.orb");
  await checkSizes(t, "replay", `${url}#tick=300`, ["open"], (page) => shown(page, 300));
});

test("a console's controls fit every screen", async (t) => {
  const { url } = await served(t, "console miner --seed 7 --paused --view");
  await checkSizes(t, "console", url, ["line", "resume-match", "restart"], async (page) => {
    await enter(page, "list");
    await says(page, "#output", "base 4");
  });
});

test("the controls of `dev` fit every screen, with an error on show", async (t) => {
  const bot = join(folder, "a-bot-with-a-rather-long-name.wat");
  writeFileSync(bot, CHATTY);
  const { url } = await served(t, `dev ${bot} miner --seed 7 --ticks 100000 --rate 1 --view`);
  await checkSizes(t, "dev", url, ["close-errors"], async (page) => {
    await page.locator("#app[data-shown]").waitFor();
    writeFileSync(bot, "(module (func");
    await says(page, "#errors", ".wat");
  });
});
