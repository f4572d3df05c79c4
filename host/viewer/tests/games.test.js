// Worlds of the second revision in Chromium: `flags` and `tower`, replayed and live.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Match } from "../page/match.js";
import { placeOf, readEntities } from "../page/scene.js";
import {
  clickTile,
  colourAt,
  entitiesOf,
  folder,
  goTo,
  launch,
  ROOT,
  report,
  saved,
  says,
  shown,
  typeMatch,
  visit,
} from "./support.js";
import { arrive, click, host, sitDown, type, until } from "./world.js";

/** @import { Page } from "playwright-core" */
/** @import { Entity } from "../page/scene.js" */

const browser = await launch();
after(() => browser.close());

const MINING_WORDS = /\b(ore|bank|cargo|mine|mined|mining|base)\b/i;
const PITCH = { x: 0, y: 0, width: 33, height: 17 };
const result = report("run --level flags --seed 1 --out f.orb captain sprinter captain sprinter");
const flags = saved("f.orb", "f.html");

/** The rows of the scores, each as one line. @param {Page} page */
async function scoresOf(page) {
  const rows = await page.locator("#players tr").allInnerTexts();
  return rows.map((row) => row.trim().replace(/\s+/g, " "));
}

test("flags has its own ground, and its scores, charts and verdict go by team", async (t) => {
  const page = await visit(t, browser, `${flags}#tick=${result.ticks}`);
  await shown(page, result.ticks);
  const seats = result.players.map((/** @type {{ score: number }} */ { score }) => score);
  const [red, blue] = [0, 1].map((first) => seats[first] + seats[first + 2]);
  const rows = await scoresOf(page);
  assert.deepEqual([rows.length, rows[0], rows[3]], [6, `1 red ${red}`, `2 blue ${blue}`]);
  assert.match(rows[2], new RegExp(`^3 ?captain ?tags \\d+ \\d ${seats[2]}$`));
  assert.equal(await page.textContent("#values"), "captures-to-win 3");
  assert.equal(await page.textContent("#outcome"), `Team red wins by ${red} to ${blue}.`);
  const strokes = await page
    .locator("#charts polyline")
    .evaluateAll((lines) => lines.map((line) => line.getAttribute("stroke")));
  assert.deepEqual(strokes, Array(3).fill(["#f2555a", "#4d9fff"]).flat());

  await goTo(page, 0);
  const [left, right] = [await colourAt(page, [6, 7]), await colourAt(page, [26, 7])];
  assert.ok(left[0] > left[2] + 10 && right[2] > right[0] + 10, `${left} and ${right}`);
  await clickTile(page, [9, 8]);
  await says(page, "#subject", "water");
  assert.doesNotMatch(await page.innerText("#app"), MINING_WORDS);
  await clickTile(page, [2, 2]);
  await says(page, "#facts", /Teamred/);
  assert.doesNotMatch(await page.innerText("#app"), MINING_WORDS);
});

test("a seat sees what its team does, and nothing that cover hides", async () => {
  const module = await WebAssembly.compile(readFileSync(join(ROOT, "host/viewer/core.wasm")));
  const match = await Match.open(module, readFileSync(join(folder, "f.orb")), false);
  match.survey(Number.POSITIVE_INFINITY);
  const cues = new Set();
  let hiddenByCover = 0;
  for (let tick = 0; tick <= result.ticks; tick++) {
    match.seek(tick, Number.POSITIVE_INFINITY);
    const [all, blue, mate] = [0, 2, 4].map((seat) => {
      match.seeAs(seat);
      const entities = readEntities(match.entities(PITCH));
      return { entities, effects: match.effects(PITCH), sight: match.sight(PITCH, 1) };
    });
    assert.deepEqual(blue, mate);
    const sightAt = (/** @type {number[]} */ [x, y]) => blue.sight?.[y * PITCH.width + x];
    const isKnown = (/** @type {{ owner: number, at: number[] }} */ { owner, at }) =>
      [2, 4].includes(owner) || sightAt(at) === 1;
    // Where an entity came from may be hidden though the entity is not.
    const standing = (/** @type {Entity} */ { from, via, ...rest }) => rest;
    assert.deepEqual(blue.entities.map(standing), all.entities.filter(isKnown).map(standing));
    assert.deepEqual(blue.effects, blue.effects.filter(isKnown));
    hiddenByCover += all.entities.filter((it) => !isKnown(it) && sightAt(it.at) === 2).length;
    for (const { name } of all.effects) if (name) cues.add(name);
  }
  assert.ok(hiddenByCover > 0);
  assert.deepEqual([...cues].sort(), ["capture", "stun"]);
});

test("the inspector gives statuses and the level's refusals, whose words stay text", async (t) => {
  const refusal = "only a rival runner can be tagged";
  const markup = "<img src=x onerror=alert(1)><b>x".padEnd(refusal.length, "x");
  const pack = readFileSync(join(ROOT, "host/runtime/builtins/levels.wasm"));
  pack.write(markup, pack.indexOf(refusal));
  writeFileSync(join(folder, "marked.wasm"), pack);
  const lines = ["tag east", "stun east", "stun east", "wait 9"];
  typeMatch("--level marked.wasm:flags --seed 1 --out marked.orb idle", lines);
  const page = await visit(t, browser, `${saved("marked.orb", "marked.html")}#tick=3&fog=1`);
  await shown(page, 3);
  const shooter = (await entitiesOf(page)).find(({ statuses }) => statuses !== 0);
  await clickTile(page, shooter?.at ?? []);
  await says(page, "#facts", "reloading9 ticks left");
  await says(page, "#entity-log", `failed: ${markup}`);
  await says(page, "#entity-log", "failed: a status prevents that");
  await says(page, "#entity-log", /used stun at \(\d+, ?\d+\).*is reloading for 10 ticks/);
  assert.equal(await page.locator("b, img").count(), 0);
  await goTo(page, 11);
  await says(page, "#facts", "reloading1 tick left");
  await goTo(page, 12);
  assert.doesNotMatch(await page.innerText("#facts"), /reloading/);
});

test("a crate that is pushed off a ledge slides and then falls", async (t) => {
  const moves = "w w n n n climb-e climb-e e e push-e e climb-e e mine-s w w w w w w w n n n";
  const words = `${moves} climb-e climb-e e e e push-e`.split(" ");
  const lines = words.map((word) => (word.length === 1 ? `move ${word}` : word.replace("-", " ")));
  typeMatch("--level tower --seed 1 --out tower.orb", lines);
  const page = await visit(t, browser, `${saved("tower.orb", "tower.html")}#tick=30`);
  await shown(page, 30);
  const crate = (await entitiesOf(page)).find(({ at }) => `${at}` === "8,6");
  assert.ok(crate);
  const path = [0, 0.2, 0.6, 1].map((phase) => placeOf(crate, phase).map(Math.round).join());
  assert.deepEqual(path, ["7,2", "8,2", "8,4", "8,6"]);
  const [red, green] = await colourAt(page, [13, 4]);
  assert.ok(green > red + 50, "the door is green");
  await goTo(page, 14);
  await clickTile(page, (await entitiesOf(page)).find(({ owner }) => owner === 1)?.at ?? []);
  await says(page, "#entity-log", /dug at \(8, ?3\)/);
  assert.doesNotMatch(await page.innerText("#panel-inspect"), /\bore\b/i);
});

for (const sync of ["Predicted", "Verified", "Lockstep"]) {
  test(`a ${sync.toLowerCase()} player of flags has teams, values, statuses and verbs`, async (t) => {
    const { url } = await host(t, "--level flags --ticks 0 --rate 4 --trusted");
    const page = await arrive(t, browser, url);
    const rival = await arrive(t, browser, url);
    // The game starts once both seats are taken.
    const seated = sitDown(page, "ada", sync);
    await says(page, "#about", "ada");
    await Promise.all([seated, sitDown(rival, "bob")]);
    await rival.close();
    await says(page, "#players .team", "red");
    await says(page, "#players .own", /ada ?tags 0/);
    await says(page, "#values", "captures-to-win 3");
    assert.doesNotMatch(await page.innerText("#app"), MINING_WORDS);
    const buttons = await page.locator(".verbs button:visible").allInnerTexts();
    assert.deepEqual(buttons, ["tag", "stun", "Next"]);

    await page.keyboard.press("1");
    await page.keyboard.press("ArrowRight");
    await says(page, "#output", /tag east.* failed/);
    const { fleet, actor } = await until(page, (state) => state.actor);
    const [x, y] = fleet.find(({ id }) => id === actor)?.confirmed ?? [0, 0];
    await page.click(".verbs button:has-text('stun')");
    await click(page, [x + 1, y + 1]);
    await says(page, "#facts", /reloading\d+ ticks? left/);
    await until(page, ({ figures }) => figures.every(({ statuses }) => statuses === 0));
    await type(page, "stun east");
    await until(page, ({ figures }) => figures.some(({ statuses }) => statuses !== 0));
  });
}
