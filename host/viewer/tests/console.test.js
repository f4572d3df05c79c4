// `orebit console --view`, in a browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import {
  CHROMIUM_ONLY,
  cameraOf,
  clickTile,
  colourAt,
  enter,
  entitiesOf,
  eventually,
  goTo,
  launch,
  OREBIT,
  report,
  saveAs,
  says,
  served,
  serving,
  shown,
  startProgram,
  viewerOf,
  visit,
} from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/** Starts a console, and opens its page. @param {TestContext} t @param {string} options */
async function sit(t, options) {
  const host = await served(t, `console ${options} --view`);
  const page = await visit(t, browser, host.url);
  await shown(page, 0);
  return { ...host, page };
}

/** @param {Page} page */
async function tickOf(page) {
  return Number(await page.getAttribute("#app", "data-shown"));
}

test("the page's console line plays the match, and no other page's does", async (t) => {
  const { url, page } = await sit(t, "--level first-steps --seed 1 --paused");
  assert.equal(await page.inputValue("#fog"), "1");

  /** @param {string} body @param {Record<string, string>} headers */
  const post = (body, headers) => fetch(`${url}line`, { method: "POST", body, headers });
  const own = { origin: new URL(url).origin };
  assert.equal((await post("echo stranger", { origin: "http://example.test" })).status, 403);
  assert.equal((await post("echo stranger", {})).status, 403);
  const long = await post(`echo stranger${" ".repeat(20_000)}`, own);
  assert.deepEqual(
    [long.status, await long.text()],
    [413, "a line is UTF-8 text of at most 16384 bytes"],
  );
  assert.equal((await post("echo stranger\nquit", own)).status, 400);
  assert.equal((await post("echo friend", own)).status, 202);

  await enter(page, "x".repeat(20_000), "select 1", "move east", "fly", "echo <b>x", "step 2");
  await shown(page, 2);
  await says(page, "#output", "friend");
  await says(page, "#output div", /^error: the line is past the limit of 16384 bytes$/);
  await says(page, "#output div", /^error: .*fly/);
  await says(page, "#output div", /^<b>x$/);
  await says(page, "#entity-log", "move east");
  assert.doesNotMatch(`${await page.textContent("#output")}`, /stranger/);
  await page.press("#line", "ArrowUp");
  assert.equal(await page.inputValue("#line"), "step 2");
});

test("a newcomer's clock starts with the first order, and a lost match starts again", async (t) => {
  const { page, ended } = await sit(t, "--level first-steps --seed 1");
  await says(page, "#status", "Starts with your first order");
  await page.keyboard.type("rate 100\n");
  await says(page, "#output", "100 ticks a second, once resumed");
  await setTimeout(300);
  assert.equal(await tickOf(page), 0);
  // A click on the map does not turn what is typed next into shortcuts.
  await clickTile(page, [4, 1]);
  await page.keyboard.type("move east\n");
  await says(page, "#output", "bot 1 moved to (2, 1)");
  assert.equal(await page.inputValue("#fog"), "1");
  await says(page, "#status", "Match over");
  await says(page, "#outcome", "Goal missed");
  for (const [i, line] of ["move east", "step"].entries()) {
    await enter(page, line);
    await page.locator("#output div", { hasText: "error: the match is over" }).nth(i).waitFor();
  }

  await page.click("#restart");
  await says(page, "#status", "Starts with your first order");
  await shown(page, 0);
  assert.ok(await page.isHidden("#outcome"));
  await enter(page, "pause", "repeat 7 move east", "repeat 3 move south");
  await says(page, "#status", "Match paused");
  await page.click("#resume-match");
  await says(page, "#outcome", "Goal met");
  await enter(page, "quit");
  await says(page, "#status", "Match quit");
  assert.equal(await ended, 0);
  assert.ok(await page.isDisabled("#line"));
  const lines = await page.locator("#output").innerText();
  assert.equal(report(`verify ${lines.match(/Replay saved to (\S+)/)?.[1]} --rerun`).ticks, 30);
});

test("pausing the view and pausing the match are told apart", async (t) => {
  const { page } = await sit(t, "idle --seed 7");
  await enter(page, "rate 20", "wait");
  await says(page, "#status", "Live");
  await page.click("[aria-label='Pause the view']");
  await says(page, "#behind", "This pauses the view and not the match");
  const paused = await tickOf(page);
  await eventually(async () => Number((await page.innerText("#behind")).match(/\d+/)) > paused + 3);
  assert.deepEqual([await tickOf(page), await page.innerText("#status")], [paused, "Live"]);

  await page.click("#pause-match");
  await says(page, "#status", "Match paused");
  const last = await (await viewerOf(page)).evaluate(({ match }) => match?.progress.last ?? 0);
  await shown(page, last);
  assert.ok(await page.isHidden("#behind"));
  // The seek bar is as long as the whole match, but the field never names a tick that is yet to come.
  await page.locator("#scrub").fill("480");
  assert.equal(await page.inputValue("#tick"), `${last}`);
  await goTo(page, 1);
  await page.click("#behind");
  await shown(page, last);
});

test("a fatal error reaches the page, and stays there", async (t) => {
  const { page, ended } = await sit(t, "miner,bogus=1 --paused");
  await says(page, "#status", "Match paused");
  await enter(page, "step");
  assert.equal(await ended, 2);
  await page.waitForEvent("requestfailed");
  await says(page, "#errors", /miner \(seat 2\).*bogus/);
  assert.equal(await page.innerText("#status"), "Stopped by an error");
});

// Playwright hears of no download of a blob in a stock Firefox.
test("Save gives a whole replay, running, quit or killed", CHROMIUM_ONLY, async (t) => {
  for (const ending of ["quit", "kill"]) {
    const { page, stop, ended } = await sit(t, "miner --seed 7 --paused");
    await enter(page, "move north", "step 12");
    await shown(page, 12);
    await saveAs(page, "running.orb");
    const { ticks, hash } = report("verify running.orb --rerun");
    assert.deepEqual([ticks, hash], [12, await page.textContent("#hash")]);
    await enter(page, "step 3", "move south");
    await shown(page, 15);
    await (ending === "quit" ? enter(page, "quit") : stop());
    await ended;
    await says(page, "#status", ending === "quit" ? "Match quit" : "The host has stopped");
    await saveAs(page, "ended.orb");
    assert.equal(report("verify ended.orb --rerun").ticks, 15);
  }
});

test("the ring is on the robot that obeys, which a click selects and `follow` follows", async (t) => {
  const { page } = await sit(t, "idle --seed 7 --paused");
  const hasRing = async (/** @type {number[]} */ [x, y]) =>
    Math.min(...(await colourAt(page, [x - 0.566, y + 0.566]))) > 180;
  const [x, y, scale] = await cameraOf(page);
  assert.deepEqual([x, y, scale > 15], [9.5, 10.5, true], "it opens on the first robot");
  const numbers = await (await viewerOf(page)).evaluate(({ match }) =>
    match?.numbersIn({ ...match.about, x: 0, y: 0 }),
  );
  const places = (await entitiesOf(page)).map(({ at }, i) => `${numbers?.[i]} at ${at}`).sort();
  assert.deepEqual(places, ["1 at 9,10", "2 at 11,10", "3 at 10,11", "4 at 10,10"]);
  assert.ok(await hasRing([9, 10]));

  await clickTile(page, [10, 11]);
  await says(page, "#output", "selected bot 3");
  await says(page, "#subject", "bot 3");
  await says(page, "#inspect-hint", "It takes your orders");
  await clickTile(page, [14, 10]);
  assert.deepEqual(
    [await hasRing([10, 11]), await hasRing([9, 10]), await hasRing([14, 10])],
    [true, false, false],
  );
  await enter(page, "move south", "step");
  await says(page, "#output", "bot 3 moved to (10, 12)");

  await enter(page, "select 2", "follow");
  await says(page, "#output", "following the selection");
  const isOn = (/** @type {string} */ place) =>
    eventually(async () => `${(await cameraOf(page)).slice(0, 2)}` === place);
  await isOn("11.5,10.5");
  await enter(page, "select 3");
  await isOn("10.5,12.5");
  await enter(page, "follow 4", "select 1");
  await says(page, "#output", "selected bot 1");
  await isOn("10.5,10.5");
});

test("pasted lines are entered one by one, and Tab completes", async (t) => {
  const { page } = await sit(t, "idle --seed 7 --paused");
  await page.evaluate(() => {
    const area = document.body.appendChild(document.createElement("textarea"));
    area.value = "echo one\r\n\necho two\necho thr";
    area.select();
  });
  await page.keyboard.press("ControlOrMeta+c");
  await page.press("#line", "ControlOrMeta+v");
  await page.keyboard.type("ee\n");
  await says(page, "#output div", /^three$/);
  const echoes = await page
    .locator("#output div", { hasText: /^(one|two|three)$/ })
    .allTextContents();
  assert.deepEqual(echoes, ["one", "two", "three"]);

  for (const [typed, completed] of [
    ["mo", "move "],
    ["{ echo é; move so", "{ echo é; move south "],
    ["res", "res"],
    ["resu", "resume "],
  ]) {
    await page.fill("#line", typed);
    await page.keyboard.press("Tab");
    if (typed === completed) await says(page, "#output .hint", "restart resume");
    await eventually(async () => (await page.inputValue("#line")) === completed);
  }
});

test("in a terminal, the page's `quit` or a SIGTERM ends the process and restores the terminal", async (t) => {
  for (const ending of ["quit", "SIGTERM"]) {
    const command = `sh -c 'echo pid=$$; exec "$0" console idle --view --no-open' "$OREBIT"; echo status=$?; stty -a`;
    const variables = { OREBIT, SHELL: "/bin/sh", TERM: "xterm" };
    const script = startProgram(
      "script",
      ["--quiet", "--command", command, "/dev/null"],
      variables,
    );
    const { url, stop, ended, printed } = await serving(script);
    t.after(stop);
    const page = await visit(t, browser, url);
    await shown(page, 0);
    await eventually(() => printed().includes("> "));
    if (ending === "quit") await enter(page, "quit");
    else process.kill(Number(printed().match(/pid=(\d+)/)?.[1]), "SIGTERM");
    await says(page, "#status", "Match quit");
    await ended;
    assert.match(printed(), /Replay saved to .*status=0.* icanon /s);
  }
});
