// Long replays, clips and data folders, which the page reads in parts.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  CROWD,
  chunksOf,
  clickTile,
  drop,
  entitiesOf,
  folder,
  goTo,
  KEYFRAME_CHUNK,
  launch,
  orebit,
  report,
  saveAs,
  saved,
  says,
  served,
  shown,
  viewerOf,
  visit,
} from "./support.js";
import { host } from "./world.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const TICKS_CHUNK = 2;
const INDEX_CHUNK = 10;

/** The miner is there for a score that keeps changing. */
const PLAYERS = "wanderer wanderer miner --set bots=60 --set creatures=0";
const result = report(`run ${PLAYERS} --seed 1 --ticks 20000 --out long.orb`);
const file = readFileSync(join(folder, "long.orb"));
const chunks = chunksOf(file);
/** The tick of each keyframe, and its place among the chunks. */
const keyframes = chunks.flatMap(([kind], place) => {
  if (kind !== KEYFRAME_CHUNK) return [];
  const ticks = chunks.slice(1, place).reduce((sum, chunk) => sum + chunk.readUInt32LE(4), 0);
  return [{ tick: ticks - 1, place }];
});

report(`run ${CROWD} --seed 1 --ticks 200000 --out longer.orb`);

const browser = await launch();
after(() => browser.close());

/** @param {number} number */
const grouped = (number) => number.toLocaleString("en");

/** Serves a replay until the test ends. @param {TestContext} t @param {string} replay */
async function viewed(t, replay) {
  return (await served(t, `view ${replay}`)).url;
}

/**
 * Opens a served page whose first part is held back, so that checking cannot start.
 * @param {TestContext} t @param {string} url @param {number} tick
 */
async function visitUnchecked(t, url, tick) {
  /** The tick of each part that it has asked for. @type {number[]} */
  const asked = [];
  let release = () => {};
  const released = new Promise((resolve) => {
    release = () => resolve(null);
  });
  const page = await visit(t, browser, `${url}#tick=${tick}`, {}, (page) =>
    page.route(/\/(part|replay)\b/, async (route) => {
      const tick = Number(new URL(route.request().url()).searchParams.get("tick"));
      asked.push(tick);
      if (tick === 0) await released;
      await route.continue();
    }),
  );
  return { page, asked, release };
}

/** @param {Page} page @param {string} replay @param {number} tick */
async function assertShows(page, replay, tick) {
  await shown(page, tick);
  /** @type {{ hash: string, players: { score: number }[] }} */
  const { hash, players } = report(`replay ${replay} --at ${tick}`);
  assert.equal(await page.textContent("#hash"), hash);
  const scores = await page.locator("#players .score").allTextContents();
  assert.deepEqual(scores.sort(), players.map(({ score }) => grouped(score)).sort());
}

test("a linked tick shows from its own part, and checking follows", async (t) => {
  const { page, asked, release } = await visitUnchecked(t, await viewed(t, "long.orb"), 19_900);
  await assertShows(page, "long.orb", 19_900);
  const keyframe = keyframes.findLast(({ tick }) => tick < 19_900)?.tick ?? 0;
  await says(page, "#origin", `keyframe at tick ${grouped(keyframe)}, not yet checked`);
  await says(page, "#check", "Nothing checked yet");
  await says(page, "#chart-hint", "know of no tick so far");
  assert.equal(await page.locator("#charts polyline").count(), 0);
  // A seek does not wait behind the check's fetch.
  await goTo(page, 9000);
  await assertShows(page, "long.orb", 9000);
  assert.deepEqual(asked, [19_900, 0, 9000]);

  release();
  await says(page, "#check.good", "20,000 ticks verified");
  assert.equal(await page.textContent("#final-hash"), result.hash);
  assert.ok((await page.isHidden("#origin")) && (await page.isHidden("#chart-hint")));
  await page.unrouteAll();
  assert.ok(file.equals(await saveAs(page, "saved.orb")));
});

test("a part that the page has dropped is fetched again", async (t) => {
  const { page, asked, release } = await visitUnchecked(t, await viewed(t, "longer.orb"), 200_000);
  release();
  await says(page, "#check.good", "200,000 ticks verified");
  const fetches = asked.length;
  await goTo(page, 199_000);
  await goTo(page, 3000);
  await assertShows(page, "longer.orb", 3000);
  assert.deepEqual(asked.slice(fetches), [3000]);
});

test("playing, stepping back and an entity's log cross keyframes", async (t) => {
  const { tick } = keyframes[4];
  const { page } = await visitUnchecked(t, await viewed(t, "long.orb"), tick + 1);
  await shown(page, tick + 1);
  await page.keyboard.press("ArrowLeft");
  await assertShows(page, "long.orb", tick);
  await goTo(page, tick + 3);
  await clickTile(page, (await entitiesOf(page)).find(({ home }) => !home)?.at ?? []);
  await says(page, "#entity-log .tick", `${tick - 5}`);

  await goTo(page, keyframes.at(-2)?.tick ?? 0);
  await page.selectOption("#speed", "1000");
  await page.click("#play");
  await assertShows(page, "long.orb", 20_000);
});

test("a clip plays when it is served, saved as a page, or dropped", async (t) => {
  orebit("cut long.orb --from 12000 --to 14000 --out clip.orb");
  const { hash } = report("replay long.orb --at 14000");
  const dropped = await visit(t, browser, saved("long.orb", "long.html"));
  await dropped.locator("#app:not(.empty)").waitFor();
  await drop(dropped, "clip.orb", readFileSync(join(folder, "clip.orb")));
  const pages = [dropped];
  for (const url of [await viewed(t, "clip.orb"), saved("clip.orb", "clip.html", "--logs")]) {
    const page = await visit(t, browser, `${url}#tick=5`);
    await shown(page, 12_000);
    await says(page, "#toast", "no tick 5: the replay has ticks 12,000 to 14,000");
    pages.push(page);
  }
  for (const page of pages) {
    await says(page, "#check.good", "Ticks 12,000–14,000 verified");
    assert.equal(await page.textContent("#final-hash"), hash);
    await page.keyboard.press("Home");
    await assertShows(page, "long.orb", 12_000);
    await goTo(page, 13_900);
    await assertShows(page, "long.orb", 13_900);
    assert.equal(await page.getAttribute("#scrub", "min"), "12000");
    const points = await page.locator("#charts polyline").first().getAttribute("points");
    assert.match(`${points}`, /^0\.0,.* 300\.0,\S+$/);
    await page.check("#tab-logs");
    await says(page, "#log-hint", "this replay starts at tick 12,000");
  }
});

test("a data folder plays, with or without its oldest segments", async (t) => {
  const world = await host(t, "--segment-size 4KiB --rate 1000");
  const data = relative(folder, dirname(world.log));
  const segments = () =>
    readdirSync(join(folder, data))
      .filter((name) => /^world-\d+\.orb$/.test(name))
      .sort();
  while (segments().length < 5) await setTimeout(100);
  await world.stop("SIGINT");
  const names = segments();
  const starts = names.map((name) => Number(name.match(/\d+/)));
  const { ticks, hash } = report(`replay ${data}`);

  const whole = await visit(t, browser, `${await viewed(t, data)}#tick=${starts[4] + 5}`);
  await assertShows(whole, data, starts[4] + 5);
  await says(whole, "#check.good", `${grouped(ticks)} ticks verified`);
  assert.equal(await whole.textContent("#final-hash"), hash);
  // No keyframe has the weather, so a page that starts from one learns it from the check.
  const cloudy = await (await viewerOf(whole)).evaluate(
    ({ match }, ticks) => {
      return ticks.map((tick) => {
        match?.core.ask("seek", { tick, ticks: 10_000 });
        return match?.core.ask("moment", { seat: 0 }).weather?.name;
      });
    },
    [starts[3], starts[3] - 1],
  );
  assert.ok(cloudy[0] !== undefined && cloudy[0] === cloudy[1], `${cloudy}`);

  for (const name of names.slice(0, 2)) rmSync(join(folder, data, name));
  const verified = `Ticks ${grouped(starts[2])}–${grouped(ticks)} verified`;
  for (const url of [saved(data, "world.html"), await viewed(t, data)]) {
    const page = await visit(t, browser, `${url}#tick=${starts[3]}`);
    await assertShows(page, data, starts[3]);
    await says(page, "#check.good", verified);
    await drop(whole, "world.orb", await saveAs(page, "joined.orb"));
    await says(whole, "#check.good", verified);
  }
  await drop(whole, names[3], readFileSync(join(folder, data, names[3])));
  await says(whole, "#check", `Ticks ${grouped(starts[3])}–${grouped(starts[4] - 1)} verified`);

  writeFileSync(join(folder, data, names[3]), "garbage");
  const torn = await visit(t, browser, `${await viewed(t, data)}#tick=${ticks}`);
  await assertShows(torn, data, ticks);
  await says(torn, "#flaw", names[3]);
  await says(torn, "#flaw", `Ticks ${grouped(starts[3])} to ${grouped(starts[4] - 1)} cannot be`);
});

test("damage further back is reported, and later ticks still show", async (t) => {
  const [before, after] = keyframes.slice(1, 3);
  const damaged = chunks.map((chunk) => Buffer.from(chunk));
  damaged[before.place + 1][40] ^= 1;
  writeFileSync(join(folder, "damaged.orb"), Buffer.concat(damaged));
  const url = await viewed(t, "damaged.orb");
  const page = await visit(t, browser, `${url}#tick=19000`);
  const opened = await visit(t, browser, saved("long.orb", "long.html"));
  await opened.locator("#app:not(.empty)").waitFor();
  await opened.setInputFiles("#file", join(folder, "damaged.orb"));
  for (const each of [page, opened]) {
    await says(each, "#check.bad", `Fails after tick ${grouped(before.tick)}`);
    const lost = `Ticks ${grouped(before.tick + 1)} to ${grouped(after.tick)} cannot be shown`;
    await says(each, "#flaw", new RegExp(`fails its checksum. ${lost}. Later ticks come from key`));
    await each.locator("#scrub").fill("19000");
    await assertShows(each, "long.orb", 19_000);
    await says(each, "#origin", ", not checked from the start");
    assert.equal(await each.textContent("#final-hash"), "unknown");
    assert.equal(await each.locator("#marks .gap").count(), 1);
    await each.locator("#scrub").fill(`${before.tick + 500}`);
    await assertShows(each, "long.orb", before.tick);
  }
  const heightOfFlaw = async () => (await page.locator("#flaw").boundingBox())?.height ?? 0;
  const height = await heightOfFlaw();
  await page.click("#flaw");
  assert.ok((await heightOfFlaw()) < height);
  await page.click("#save");
  await says(page, "#problem", /Cannot save the replay: .* fails its checksum/);
  const linked = await visit(t, browser, `${url}#tick=${after.tick}`);
  await assertShows(linked, "long.orb", before.tick);
});

test("a part that does not match its hashes spoils only itself", async (t) => {
  report(`run ${PLAYERS} --seed 2 --ticks 600 --out other.orb`);
  const isTicks = (/** @type {Buffer} */ [kind]) => kind === TICKS_CHUNK;
  const [, foreign] = chunksOf(readFileSync(join(folder, "other.orb"))).filter(isTicks);
  const [, own] = chunks.filter(isTicks);
  // Every checksum is sound, but some ticks are another match's, and one keyframe is the one before.
  const spliced = chunks
    .with(keyframes[3].place, chunks[keyframes[2].place])
    .map((chunk) => (chunk === own ? foreign : chunk))
    .filter(([kind]) => kind !== INDEX_CHUNK);
  writeFileSync(join(folder, "spliced.orb"), Buffer.concat(spliced));
  const page = await visit(t, browser, `${await viewed(t, "spliced.orb")}#tick=19000`);
  await assertShows(page, "long.orb", 19_000);
  await says(page, "#check.bad", "Fails after tick 255");
  await says(page, "#flaw", `Ticks 256 to ${grouped(keyframes[0].tick)} cannot be shown`);
  await page.locator("#scrub").fill(`${keyframes[3].tick + 1}`);
  await assertShows(page, "long.orb", keyframes[3].tick);
  await says(page, "#flaw", `tick ${keyframes[3].tick}: its keyframe has another state`);
});

test("a fetch that fails says so, and is tried again", async (t) => {
  const { page } = await visitUnchecked(t, await viewed(t, "long.orb"), 99_999);
  await shown(page, 20_000);
  await says(page, "#toast", "no tick 99,999: the replay has ticks 0 to 20,000");
  await page.route(/tick=9000$/, (route) => route.abort());
  await page.locator("#scrub").fill("9000");
  await says(page, "#fetch-error", "Cannot fetch tick 9,000: the host does not answer.");
  await says(page, "#seeking", "Going to tick 9,000");
  await page.unroute(/tick=9000$/);
  await assertShows(page, "long.orb", 9000);
  await page.locator("#fetch-error").waitFor({ state: "hidden" });
});

test("until a seek arrives, all that is of the old tick is dimmed and said to be", async (t) => {
  const { page } = await visitUnchecked(t, await viewed(t, "long.orb"), 9000);
  await shown(page, 9000);
  const opacities = () =>
    page
      .locator("#map, .scores, #panel-match")
      .evaluateAll((all) => all.map((it) => Number(getComputedStyle(it).opacity)));
  await page.route(/tick=20000$/, (route) => route.abort());
  await page.keyboard.press("End");
  await says(
    page,
    "#seeking",
    "Going to tick 20,000… The dimmed map and panels are of tick 9,000.",
  );
  assert.equal(await page.inputValue("#tick"), "20000");
  assert.deepEqual(await opacities(), [0.35, 0.35, 0.35]);
  await page.unroute(/tick=20000$/);
  await assertShows(page, "long.orb", 20_000);
  assert.deepEqual(await opacities(), [1, 1, 1]);
});

test("a seat's sight says how far its memory has been worked out", async (t) => {
  const { page, release } = await visitUnchecked(t, await viewed(t, "long.orb"), 9000);
  await shown(page, 9000);
  await page.selectOption("#fog", "3");
  await says(page, "#origin", "The tiles that seat 3 remembers are not worked out");
  release();
  await page.locator("#origin").waitFor({ state: "hidden" });
  await page.locator("#chart-hint").waitFor({ state: "hidden" });
  assert.match(
    `${await page.locator("#charts polyline").last().getAttribute("points")}`,
    / 300\.0,/,
  );
});

test("logs far from the start say how far the script has come, and hold up no seek", async (t) => {
  const { page } = await visitUnchecked(t, await viewed(t, "longer.orb"), 199_000);
  await shown(page, 199_000);
  await page.check("#tab-logs");
  await says(page, "#log-hint", /from tick 0. It has reached tick [\d,]+…/);
  await goTo(page, 190_000);
  assert.match(`${await page.textContent("#log-hint")}`, /Running the script/);
  await says(page, "#log-hint", "Nothing logged lately");
});
