// Replays in a browser: from a saved page on disk, and from `orebit view`.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  CHATTY,
  CHROMIUM_ONLY,
  cameraOf,
  chunksOf,
  clickTile,
  colourAt,
  drop,
  entitiesOf,
  eventually,
  folder,
  goTo,
  launch,
  RAINMAKER,
  report,
  saved,
  says,
  serve,
  shown,
  typeMatch,
  viewerOf,
  visit,
} from "./support.js";

const NAME = "<b>x<img src=x onerror=alert(1)>";
const LOGGED = "</script><b>x<!--";

writeFileSync(join(folder, `${NAME}.wat`), CHATTY);
const result = report("run --seed 7 --ticks 300 --out m.orb", `${NAME}.wat`, "miner");
const file = readFileSync(join(folder, "m.orb"));

const plain = saved("m.orb", "m.html");
const browser = await launch();
after(() => browser.close());

test("a saved page plays by itself to the command line's hash and scores", async (t) => {
  const page = await visit(t, browser, plain);
  await page.selectOption("#speed", "1000");
  await shown(page, 300);
  await says(page, "#check", "300 ticks verified");
  assert.equal(await page.textContent("#hash"), result.hash);
  assert.equal(await page.textContent("#final-hash"), result.hash);
  const scores = await page.locator("#players .score").allTextContents();
  assert.deepEqual(scores, [result.players[1].score.toLocaleString("en"), "0"]);
  assert.equal(await page.textContent("#outcome"), "miner (seat 2) wins.");
  assert.match(`${await page.textContent("#briefing")}`, /ore/);
  assert.equal(await page.locator("#charts polyline").count(), 6);
});

test("links, keys, the scrub bar and its marks go to the right tick", async (t) => {
  const page = await visit(t, browser, `${plain}#tick=120`);
  await shown(page, 120);
  assert.equal(await page.textContent("#hash"), report("replay m.orb --at 120").hash);
  const fault = result.players[0].faults[0].tick;
  /** @type {[string, number][]} */
  const keys = [
    ["ArrowRight", 121],
    ["Shift+ArrowLeft", 111],
    ["ArrowLeft", 110],
    ["End", 300],
    ["Home", 0],
  ];
  for (const [key, tick] of keys) {
    await page.keyboard.press(key);
    await shown(page, tick);
  }
  await page.locator("#marks .fault").first().click();
  await shown(page, fault);
  // A tab that was clicked does not keep the arrow keys.
  await page.check("#tab-inspect");
  await page.keyboard.press("ArrowLeft");
  await shown(page, fault - 1);
  await page.keyboard.press("]");
  await shown(page, fault);
  await page.check("#tab-match");
  await says(page, "#faults", "trap");
  await page.locator("#scrub").fill("37");
  await shown(page, 37);
  assert.equal(await page.textContent("#hash"), report("replay m.orb --at 37").hash);
  await page.click("#link");
  assert.equal(page.url(), `${plain}#tick=37`);
  await page.goto(`${plain}#tick=99999`);
  await shown(page, 300);
});

test("a click inspects an entity, gives its failures, and lets the camera follow it", async (t) => {
  const page = await visit(t, browser, `${plain}#tick=5`);
  await shown(page, 5);
  const entities = await entitiesOf(page);
  const reasons = [];
  for (const { at } of entities.filter(({ owner }) => owner === 1)) {
    await clickTile(page, at);
    await says(page, "#facts", `(${at.join(", ")})`);
    reasons.push(...(await page.locator("#entity-log .order").allTextContents()));
  }
  assert.equal(reasons.length, 5);
  assert.match(reasons[0], /^transfer .* failed: \w+/);

  const miner = entities.find(({ owner, kind }) => owner === 2 && kind === 0);
  await clickTile(page, miner?.at ?? []);
  await says(page, "#facts", /#[0-9a-f]{16}.*miner.*Health.*Cargo/);
  await page.click("#follow");
  await goTo(page, 25);
  const [x, y] = await cameraOf(page);
  await says(page, "#facts", `(${x - 0.5}, ${y - 0.5})`);
  await says(page, "#entity-log", /move|mine/);
});

test("names and logs stay text, and only a page that was asked for logs has them", async (t) => {
  const page = await visit(t, browser, `${saved("m.orb", "logs.html", "--logs")}#tick=10`);
  await shown(page, 10);
  await page.check("#tab-logs");
  await says(page, "#lines .now", LOGGED);
  assert.equal(await page.locator("#lines li").count(), 10);
  assert.deepEqual(await colourAt(page, [20, 3]).then(([r, g, b]) => [r > 150, g < 90, b > 150]), [
    true,
    true,
    true,
  ]);
  assert.ok((await page.locator("#players bdi").allTextContents()).includes(NAME));
  assert.equal(await page.locator("b, img").count(), 0);

  const bare = await visit(t, browser, plain);
  await bare.check("#tab-logs");
  await says(bare, "#log-hint", "saved without logs");
});

test("the host regenerates logs, backwards too, or says why it cannot", async (t) => {
  const { url, stop } = await serve("view m.orb");
  t.after(stop);
  const page = await visit(t, browser, `${url}#tick=210`);
  await shown(page, 210);
  await page.check("#tab-logs");
  await says(page, "#lines .now", `210${LOGGED}`);
  await goTo(page, 3);
  await says(page, "#lines .now", `3${LOGGED}`);
  await page.selectOption("#log-seat", "0");
  await says(page, "#log-hint", "the level's echoes");

  report("run --seed 7 --ticks 9 --no-scripts --out bare.orb", `${NAME}.wat`);
  const bare = await serve("view bare.orb");
  t.after(bare.stop);
  const other = await visit(t, browser, bare.url);
  await other.check("#tab-logs");
  await says(other, "#log-hint", "recorded without its scripts");
});

test("a dropped replay opens, and a damaged one gets a message", async (t) => {
  const page = await visit(t, browser, `${plain}#tick=50`);
  await shown(page, 50);
  const flipped = Buffer.from(file);
  flipped[file.length >> 1] ^= 1;
  await drop(page, "<i>flipped.orb", flipped);
  await says(page, "#problem", /<i>flipped.orb: the replay is damaged: .* fails its checksum/);
  await drop(page, "empty.orb", new Uint8Array());
  await says(page, "#problem", "empty.orb: this is not an Orebit replay");
  await goTo(page, 60);

  const [one, two] = ["idle", "wanderer"].map((bot) => {
    const { hash } = report(`run ${bot} --seed 2 --ticks 400 --no-scripts --out ${bot}.orb`);
    return { hash, chunks: chunksOf(readFileSync(join(folder, `${bot}.orb`))) };
  });
  await drop(page, "whole.orb", Buffer.concat(one.chunks));
  await says(page, "#final-hash", one.hash);
  assert.ok(await page.isHidden("#problem"));
  await drop(page, "cut.orb", Buffer.concat(one.chunks.slice(0, -2)));
  await says(page, "#flaw", "cut off after tick 255");
  // Every checksum is sound, but the later ticks are another match's.
  await drop(
    page,
    "spliced.orb",
    Buffer.concat([...one.chunks.slice(0, -2), ...two.chunks.slice(-2)]),
  );
  await says(page, "#flaw", "fails at tick 256: the state hash is");
  await says(page, "#check.bad", "Fails after tick 255");
  await page.keyboard.press("End");
  await shown(page, 255);
});

test("a dropped folder gets the page's own words", CHROMIUM_ONLY, async (t) => {
  const page = await visit(t, browser, `${plain}#tick=5`);
  await shown(page, 5);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  }
  await says(
    page,
    "#problem",
    /: it cannot be read. If it is a data folder, give it to `orebit view`/,
  );
});

test("a link is given only for the page's own match, and works each time", async (t) => {
  const link = `${plain}#tick=120&fog=2`;
  const page = await visit(t, browser, link);
  const follow = async () => {
    await page.evaluate((link) => location.assign(link), link);
    await shown(page, 120);
    await says(page, "#hash", report("replay m.orb --at 120").hash);
    assert.equal(await page.inputValue("#fog"), "2");
  };
  await shown(page, 120);
  await goTo(page, 40);
  await follow();

  const other = report("run idle --seed 9 --ticks 150 --out other.orb");
  await page.setInputFiles("#file", join(folder, "other.orb"));
  await says(page, "#final-hash", other.hash);
  await page.click("#link");
  await says(page, "#toast", "No link leads to a file that was opened here");
  assert.equal(await page.evaluate(() => location.hash), "");
  await follow();

  // With the link gone from the address, a reload still comes back to the tick.
  await goTo(page, 77);
  await page.waitForFunction(() => history.state?.link === "#tick=77&fog=2" && !location.hash);
  await page.reload();
  await shown(page, 77);
});

test("the tick field replaces its number, gives back the keys, and ignores a blank", async (t) => {
  const page = await visit(t, browser, plain);
  const isPlaying = (/** @type {boolean} */ is) => page.locator(`[data-playing="${is}"]`).waitFor();
  for (const tick of [7, 31, 5]) {
    await isPlaying(true);
    await page.click("#tick");
    // Frames pass between the pause and the first digit.
    await viewerOf(page);
    await page.keyboard.type(`${tick}\n`);
    await isPlaying(false);
    await shown(page, tick);
    await page.keyboard.press("Space");
  }
  await isPlaying(true);
  await goTo(page, 50);
  for (const keys of [
    ["Backspace", "Enter"],
    ["9", "Escape"],
  ]) {
    await page.click("#tick");
    for (const key of keys) await page.keyboard.press(key);
    assert.equal(await page.inputValue("#tick"), "50");
    assert.equal(await (await viewerOf(page)).evaluate(({ timeline }) => timeline.tick), 50);
  }
  await clickTile(page, [30, 30]);
  await says(page, "#facts", "(30, 30)");
  await page.click("#tick");
  await page.keyboard.type("60\n");
  await page.keyboard.press("Escape");
  await says(page, "#inspect-hint", "Click a bot");
});

test("a click picks only its own tile, and leads to the log of the owner", async (t) => {
  const page = await visit(t, browser, `${plain}#tick=0`);
  await shown(page, 0);
  const own = (await entitiesOf(page)).filter(({ owner }) => owner === 2);
  const [x, y] = own.map(({ at }) => at).sort((a, b) => b[0] - a[0])[0];
  await clickTile(page, [x + 1, y]);
  await says(page, "#facts", new RegExp(`^Place\\(${x + 1}, ${y}\\)`));
  await clickTile(page, [x, y]);
  await says(page, "#facts .who", /^2miner$/);
  await page.check("#tab-logs");
  await eventually(async () => (await page.inputValue("#log-seat")) === "2");
  await page.selectOption("#log-seat", "1");
  await page.check("#tab-inspect");
  await page.click("#show-log");
  await eventually(async () => (await page.inputValue("#log-seat")) === "2");
  assert.ok(await page.isVisible("#panel-logs"));

  const colours = await page
    .locator("#players .who:has-text('miner') .seat, #log-seat [value='2'], #fog [value='2']")
    .evaluateAll((all) => all.map((it) => it.style.color));
  assert.deepEqual(colours, Array(3).fill("rgb(213, 94, 0)"));
});

test("a failure is put on the order that ran, and not on one that waits", async (t) => {
  // The base is to the east of the first bot.
  const lines = ["pause", "move east", "move east", "step", "move west", "step 2"];
  typeMatch("idle --seed 7 --out lag.orb", lines);
  const page = await visit(t, browser, `${saved("lag.orb", "lag.html")}#tick=3`);
  await shown(page, 3);
  await clickTile(page, [8, 10]);
  await says(page, "#entity-log", "move west");
  const log = await page.locator("#entity-log li").allTextContents();
  assert.deepEqual(
    log.map((line) => line.replace(/failed: .*/, "failed")),
    [
      "3move west (queued earlier)",
      "2move east (queued earlier) failed",
      "2move west (waits in the queue)",
      "1move east failed",
      "1move east (waits in the queue)",
      "0spawned",
    ],
  );
});

test("the map pans and zooms, and keeps its camera when the page is reloaded", async (t) => {
  const page = await visit(t, browser, `${plain}#tick=9`);
  await shown(page, 9);
  const [x, , scale] = await cameraOf(page);
  await page.mouse.move(400, 300);
  await page.mouse.down();
  await page.mouse.move(300, 300);
  await page.mouse.up();
  assert.ok(Math.abs((await cameraOf(page))[0] - (x + 100 / scale)) < 1e-6);
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((scale) => history.state?.camera?.[2] > scale * 1.9, scale);
  const camera = await cameraOf(page);
  await page.reload();
  await shown(page, 9);
  assert.deepEqual(await cameraOf(page), camera);
});

test("on a phone nothing overflows, a tap inspects and a pinch zooms", CHROMIUM_ONLY, async (t) => {
  const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
  const page = await visit(t, browser, `${plain}#tick=0`, phone);
  await shown(page, 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.tap("#map");
  await page.locator("#subject").waitFor();
  const [, , scale] = await cameraOf(page);
  const touch = await page.context().newCDPSession(page);
  /** @param {"touchStart" | "touchMove"} type @param {number} apart */
  const pinch = (type, apart) =>
    touch.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [-1, 1].map((side) => ({ x: 180 + side * apart, y: 230 })),
    });
  await pinch("touchStart", 30);
  await pinch("touchMove", 90);
  await page.waitForFunction((scale) => history.state?.camera?.[2] > scale * 2.5, scale);
});

test("a level with weather shows it, from any tick that is sought", async (t) => {
  report("run miner --level frontier --set size=128 --seed 3 --ticks 230 --out sky.orb");
  const page = await visit(t, browser, `${saved("sky.orb", "sky.html")}#tick=230`);
  await says(page, "#weather", /Weather: (rain|meteors)/);
  await goTo(page, 20);
  assert.ok(await page.isHidden("#weather"));
});

test("a bot cannot set the weather", async (t) => {
  report("run --seed 3 --ticks 20 --out dry.orb", RAINMAKER, "idle");
  const page = await visit(t, browser, `${saved("dry.orb", "dry.html")}#tick=20`);
  await shown(page, 20);
  assert.ok(await page.isHidden("#weather"));
});
