// A replay in one seat's sight has only what that seat knows.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Match } from "../page/match.js";
import { OUTSIDE, readEntities } from "../page/scene.js";
import {
  CHATTY,
  clickTile,
  colourAt,
  entitiesOf,
  eventually,
  folder,
  goTo,
  launch,
  report,
  saved,
  says,
  shown,
  viewerOf,
  visit,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const MAP = { x: 0, y: 0, width: 64, height: 64 };
const module = await WebAssembly.compile(readFileSync(new URL("../core.wasm", import.meta.url)));

/** Plays a match, and opens it in the core alone. @param {string} words @param {string} name */
async function played(words, name) {
  report(`run ${words} --out ${name}`);
  return Match.open(module, readFileSync(join(folder, name)), false);
}

/** Shows a seat's sight, once all that it comes to know has been worked out. @param {Page} page @param {number} seat */
async function seeAs(page, seat) {
  await page.selectOption("#fog", `${seat}`);
  await eventually(async () => (await viewerOf(page)).evaluate(({ match }) => !match?.isSurveying));
  await viewerOf(page);
}

test("tiles are as the seat last saw them, from whichever way a tick is reached", async () => {
  const seat = 1;
  const match = await played("wanderer foreman --seed 7", "roam.orb");
  match.seeAs(seat);
  match.survey(Number.POSITIVE_INFINITY);
  const known = new Uint32Array(64 * 64).fill(OUTSIDE);
  const expected = [];
  let outdated = 0;
  for (let tick = 0; tick <= 500; tick++) {
    match.seek(tick, Number.POSITIVE_INFINITY);
    const truth = new Uint32Array(match.core.bytes("tiles", { seat: 0, area: MAP, step: 1 }));
    const sight = match.sight(MAP, 1) ?? [];
    for (const [i, look] of truth.entries()) {
      if (sight[i]) known[i] = look;
      else if (known[i] !== OUTSIDE && known[i] !== look) outdated++;
    }
    assert.deepEqual(match.tiles(MAP, 1), known, `tick ${tick}`);
    expected.push(known.slice());
    for (const { from, via } of readEntities(match.entities(MAP)).filter(
      (it) => it.owner !== seat,
    )) {
      for (const [x, y] of [from, via]) assert.ok(sight[y * 64 + x], `a trail on tick ${tick}`);
    }
  }
  assert.ok(outdated > 0, "the rival digs where the seat has been");
  for (const tick of [499, 0, 250, 17]) {
    match.seek(tick, Number.POSITIVE_INFINITY);
    assert.deepEqual(match.tiles(MAP, 1), expected[tick]);
  }
});

test("a rival's digging, fleet, fuel and fights are not in a seat's sight", async (t) => {
  report("run idle foreman --seed 7 --out m.orb");
  const page = await visit(t, browser, `${saved("m.orb", "m.html")}#tick=0`);
  await shown(page, 0);
  const base = (await entitiesOf(page)).find(({ owner, home }) => owner === 2 && home)?.at ?? [];
  assert.ok((await colourAt(page, base))[0] > 150);
  await page.locator("#marks .fight").first().waitFor();

  await seeAs(page, 1);
  /** The colours in the quarter of the map that has the rival's base. */
  const colours = async () =>
    (await viewerOf(page)).evaluate(({ map: { camera } }) => {
      const side = Math.floor(camera.scale * 20);
      const pen = document.querySelector("canvas")?.getContext("2d");
      const { data } = pen?.getImageData(...camera.toScreen([42, 42]), side, side) ?? {
        data: new Uint8Array(),
      };
      return new Set(new Uint32Array(data.buffer)).size;
    });
  assert.equal(await colours(), 1);
  await goTo(page, 499);
  assert.equal(await colours(), 1);
  const fleets = await page.locator("#players td:nth-child(3)").allTextContents();
  assert.deepEqual(fleets, ["?", "3"]);
  const lines = await page
    .locator("#charts figure")
    .evaluateAll((all) => all.map((figure) => figure.querySelectorAll("polyline").length));
  assert.deepEqual(lines, [2, 1, 1]);
  assert.equal(await page.locator("#marks .fight").count(), 0);
  await clickTile(page, base);
  await says(page, "#subject", "Unseen tile");

  await seeAs(page, 2);
  await page.locator("#marks .fight").first().waitFor();
  // A seat that nobody has lifts no fog.
  await page.evaluate(() => location.assign("#tick=499&fog=7"));
  await says(page, "#fog", "7: not taken");
  assert.deepEqual(await entitiesOf(page), []);
});

test("a rival's log, drawings and faults are not in a seat's sight", async (t) => {
  writeFileSync(join(folder, "chatty.wat"), CHATTY);
  report("run chatty.wat idle --seed 7 --ticks 60 --out chatty.orb");
  const page = await visit(t, browser, `${saved("chatty.orb", "chatty.html", "--logs")}#tick=10`);
  await page.check("#tab-logs");
  await says(page, "#lines .now", "</script>");
  const isDrawn = async () => (await colourAt(page, [20, 3]))[2] > 150;
  assert.ok(await isDrawn());
  await page.locator("#marks .fault").waitFor();
  await goTo(page, 45);
  await says(page, "#players", "1 fault");

  await seeAs(page, 2);
  assert.doesNotMatch(await page.innerText("#players"), /fault/);
  await goTo(page, 10);
  assert.deepEqual(await page.locator("#log-seat option").allTextContents(), ["2: idle"]);
  assert.equal(await page.locator("#lines li, #faults li, #marks .fault").count(), 0);
  assert.ok(!(await isDrawn()));
});

test("a seat's statistics are its own, and do not say who destroyed its robots", async (t) => {
  report("run miner raider --seed 7 --out raid.orb");
  const page = await visit(t, browser, saved("raid.orb", "raid.html"));
  await says(page, "#statistics h3", "to 500");
  await says(page, "#statistics .part", "to seat 2's");
  const own = async () => {
    const rows = await page.locator("#statistics tbody tr:has(td)").allInnerTexts();
    return rows.map((row) => row.split("\t").slice(0, 2).join(" "));
  };
  const whole = await own();

  await seeAs(page, 1);
  assert.deepEqual(await page.locator("#statistics thead th").allTextContents(), ["1miner"]);
  const known = await own();
  assert.deepEqual(
    known.filter((row) => !whole.includes(row) || /^to |: .* 0$/.test(row)),
    [],
  );
  assert.ok(known.some((row) => /^lost [1-9]/.test(row)));
});

test("a rival that fights in plain sight has its events, and its orders are said to be hidden", async (t) => {
  const match = await played("miner raider --seed 7", "fight.orb");
  match.seeAs(1);
  let tick = 0;
  let hurt;
  while (!hurt) {
    assert.ok(++tick < 500, "they fight");
    match.seek(tick, Number.POSITIVE_INFINITY);
    const rivals = readEntities(match.entities(MAP)).filter(({ owner }) => owner === 2);
    const blows = match.effects(MAP).filter(({ kind, owner }) => kind === "damaged" && owner === 2);
    hurt = rivals.find(({ at }) => blows.some((blow) => `${blow.at}` === `${at}`));
  }
  const page = await visit(t, browser, `${saved("fight.orb", "fight.html")}#tick=${tick}&fog=1`);
  await shown(page, tick);
  await clickTile(page, hurt.at);
  await says(page, "#entity-log", "Its orders are hidden from seat 1.");
  await says(page, "#entity-log .event", /lost \d+ health/);
  assert.equal(await page.locator("#entity-log .order").count(), 0);
  await page.selectOption("#fog", "0");
  await page.locator("#entity-log .order").first().waitFor();
});
