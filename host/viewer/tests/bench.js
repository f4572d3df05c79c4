// Times opening, seeking and drawing in Chromium: `node tests/bench.js [TICKS]`, by default 10,000 ticks.

import { CROWD, launch, report, serve, spread, viewerOf } from "./support.js";

/** @import { Page } from "playwright-core" */

const ticks = Number(process.argv[2] ?? 10_000);
const SEEKS = 60;
const FRAMES = 40;
const OPENINGS = 9;
const crowd = "wanderer wanderer wanderer wanderer --set";
const MATCHES = {
  "64×64, four bots that mine and fight": "foreman raider miner foreman",
  "128×128, 156 bots": `${crowd} size=128 --set bots=39`,
  "1024×1024, 10,000 bots": `${crowd} size=1024 --set bots=2500`,
};

/**
 * Times all of the page's work to show each tick, up to the canvas having its pixels.
 * @param {Page} page @param {number[]} ticks
 */
async function timeTicks(page, ticks) {
  return (await viewerOf(page)).evaluate(async (viewer, ticks) => {
    const { match } = viewer;
    const app = document.getElementById("app");
    const pen = document.querySelector("canvas")?.getContext("2d");
    if (!match) throw new Error("the replay did not open");
    const times = [];
    for (const tick of ticks) {
      await new Promise(requestAnimationFrame);
      const start = performance.now();
      viewer.timeline.seek(tick);
      do {
        viewer.update(match, performance.now(), 0);
        if (match.core.ask("wants").seek !== null) await new Promise((done) => setTimeout(done));
      } while (app?.dataset.shown !== `${tick}`);
      pen?.getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    }
    return times;
  }, ticks);
}

/**
 * Times a new page from its navigation until it has drawn the tick that it is linked to.
 * @param {string} url @param {number} tick @returns {Promise<number>}
 */
async function timeOpening(url, tick) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript((tick) => {
    const drawn = new Promise((done) => {
      const look = () => {
        if (document.getElementById("app")?.dataset.shown !== `${tick}`) return;
        document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 1, 1);
        done(performance.now());
      };
      new MutationObserver(look).observe(document, {
        subtree: true,
        attributeFilter: ["data-shown"],
      });
    });
    Object.assign(globalThis, { drawn });
  }, tick);
  await page.goto(`${url}#tick=${tick}`);
  const time = await page.evaluate(() => Reflect.get(globalThis, "drawn"));
  await page.close();
  return time;
}

const browser = await launch();
const long = [];
for (const last of [20_000, 400_000]) {
  report(`run ${CROWD} --seed 1 --ticks ${last} --out ${last}.orb`);
  long.push({ last, times: /** @type {number[]} */ ([]), ...(await serve(`view ${last}.orb`)) });
}
// How far a tick is from its keyframe differs, so each opening is of another.
const atTheStart = [];
for (let i = 0; i < OPENINGS; i++) {
  atTheStart.push(await timeOpening(long[0].url, 0));
  for (const { last, url, times } of long) times.push(await timeOpening(url, last - 150 * i));
}
console.log(`First picture at tick 0: ${spread(atTheStart)}`);
for (const { last, times, stop } of long) {
  console.log(`First picture near the end of ${last} ticks: ${spread(times)}`);
  await stop();
}

for (const [title, players] of Object.entries(MATCHES)) {
  report(`run ${players} --seed 1 --ticks ${ticks} --no-scripts --out m.orb`);
  const { url, stop } = await serve("view m.orb");
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const start = performance.now();
  await page.goto(`${url}#tick=0`);
  await page.locator("#check.good").waitFor({ timeout: 600_000 });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const viewer = await viewerOf(page);
  const bytes = await viewer.evaluate(({ match }) => match?.core.memoryBytes ?? 0);
  console.log(`${title}: ${ticks} ticks checked in ${seconds} s, in ${bytes >> 20} MiB`);

  // A large stride goes both ways, and lands at all distances from the checkpoints.
  const sought = Array.from({ length: SEEKS }, (_, i) => ((i + 1) * 6151) % ticks);
  console.log(`  seek and draw: ${spread(await timeTicks(page, sought))}`);

  for (const scale of [32, 12, 4, 0]) {
    await viewer.evaluate(({ map, match }, scale) => {
      // Round a base, where the bots are thickest.
      const words = match?.entities({ ...match.about, x: 0, y: 0 }) ?? new Int32Array();
      const base = words.findIndex((flags, i) => i % 12 === 8 && flags === 1) - 8;
      if (scale) map.camera.lookAt(words[base], words[base + 1], scale);
      else map.camera.fit();
    }, scale);
    const times = await timeTicks(
      page,
      Array.from({ length: FRAMES + 1 }, (_, i) => i + 1),
    );
    const seen = await viewer.evaluate(({ map: { camera, drawn } }) => {
      return `${camera.scale.toFixed(1)} px a tile, ${drawn} entities`;
    });
    console.log(`  step and draw at ${seen}: ${spread(times.slice(1))}`);
  }
  await page.close();
  await stop();
}
await browser.close();
