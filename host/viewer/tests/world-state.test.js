// The world's page shows what the server says, and explains each state.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHATTY, folder, launch, ROOT, says } from "./support.js";
import {
  arrive,
  command,
  host,
  isLive,
  operate,
  sitDown,
  stateOf,
  type,
  until,
  upload,
  walk,
} from "./world.js";

/** @import { Page } from "playwright-core" */
/** @import { State } from "./world.js" */

const browser = await launch();
after(() => browser.close());

const UNKNOWN_TILE = 3;
const MINER = readFileSync(join(ROOT, "host/runtime/builtins/miner.wasm"));

/** @param {string} body What it does on each tick. */
function bot(body) {
  return `(module (memory (export "memory") 1) (func (export "tick") (local $n i32) ${body}))`;
}

/** @param {Page} page @param {string} text */
async function say(page, text) {
  await page.fill("#say", text);
  await page.press("#say", "Enter");
}

test("the Bot tab says what runs and why it stopped, and its log has ticks and marks", async (t) => {
  const world = await host(t, "--rate 50");
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const state = (/** @type {RegExp} */ text) => says(page, "#bot-state", text);
  await page.check("#tab-bot");
  await state(/^No bot is running\.$/);
  await upload(page, "chatty.wat", CHATTY);
  await says(page, "#lines div", /^\d+ <\/script>/);
  const [loaded, first] = await page.locator("#lines small").allTextContents();
  assert.equal(Number(first), Number(loaded) + 1);

  await upload(page, "miner.wasm", MINER);
  await says(page, "#lines .change", /^\d+ `miner` was loaded in place of `chatty`$/);
  await page.reload();
  await page.check("#tab-bot");
  await state(/^miner is running\./);

  await page.fill("#params", "bogus=1");
  await upload(page, "picky.wasm", MINER);
  await state(/^miner is running\..*`miner` starts again, since the new bot said/);
  await says(page, "#verdict.bad", "bogus");
  await page.fill("#params", "");
  await page.click("#unload");
  await state(/^No bot is running\..*`miner` was unloaded: you asked/);

  await upload(page, "broken.wat", bot("unreachable"));
  await state(/^broken is stopped by a fault.*That makes \d+ faults/);
  await says(page, "#lines .bad", /^\d+ faulted \(trap\)/);
  await command(world, "/stop ada");
  await page.reload();
  await page.check("#tab-bot");
  await state(/^No bot is running\..*the operator stopped it$/);
});

test("the Bot tab tells of a bot that was unloaded for its time", async (t) => {
  const world = await host(t, "--rate 200 --script-time 1");
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const roots = `(f64.add (f64.load (i32.const 0)) (f64.const 1e300)) ${"f64.sqrt ".repeat(16)}`;
  const count = "(local.tee $n (i32.add (local.get $n) (i32.const 1)))";
  const again = `(br_if 0 (i32.lt_u ${count} (i32.const 200000)))`;
  await upload(page, "slow.wat", bot(`(loop i32.const 0 ${roots} f64.store ${again})`));
  await says(page, "#bot-state", /^No bot is running\..*`slow` was unloaded: .*more than/);
});

test("a restart keeps the selection and the numbers, and loses no order that it kept", async (t) => {
  const world = await host(t);
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const { selected: first } = await until(page, ({ selected }) => selected);
  // Bot 1 no longer comes first in reading order.
  await type(page, "repeat 3 move south");
  await type(page, "select 2");
  await type(page, "wait 100000");
  const before = await until(
    page,
    ({ selected, unconfirmed, waiting }) => selected !== first && !unconfirmed && waiting === 1,
  );
  await world.stop("SIGTERM");
  await says(page, "#status", "Reconnecting");
  await type(page, "queue");
  await says(page, "#output", "that waits for the connection");
  await world.resume();
  await says(page, "#output div:not(.typed)", /repeat \d+/);
  const now = await stateOf(page);
  assert.deepEqual([now.selected, now.actor], [before.selected, before.selected]);
  assert.doesNotMatch(await page.innerText("#output"), /lost/);
  await type(page, "select 1");
  await until(page, ({ selected }) => selected === first);
});

test("a message is in the field, on its way or said, and any script can name a player", async (t) => {
  const world = await host(t);
  const names = ["हिन्दी", "สมศักดิ์"];
  const [ada, bob] = [await arrive(t, browser, world.url), await arrive(t, browser, world.url)];
  await sitDown(ada, names[0]);
  await bob.setViewportSize({ width: 360, height: 640 });
  await sitDown(bob, names[1]);
  await type(ada, `/tell ${names.join(", ")} hi`);
  await says(bob, "#chat-mark", "1");
  const mark = await bob.locator("#chat-mark").boundingBox();
  assert.ok(mark && mark.y + mark.height < 640);
  await bob.check("#tab-chat");
  await says(bob, "#chat", /hi$/);
  await bob.locator("#chat-mark").waitFor({ state: "hidden" });

  await bob.selectOption("#scope", "Remote");
  await bob.fill("#to", "nobody");
  for (const [text, why] of [
    ["a secret", "No player is called `nobody`"],
    ["x".repeat(70_000), "That is too long"],
  ]) {
    await say(bob, text);
    await says(bob, "#unsaid", why);
    assert.equal(await bob.inputValue("#say"), text);
  }

  await world.stop("SIGTERM");
  await says(bob, "#status", "Reconnecting");
  await bob.selectOption("#scope", "Global");
  await say(bob, "anyone there?");
  await says(bob, "#unsent", "waits for the connection anyone there?");
  await world.resume();
  await says(bob, "#chat", "anyone there?");
  await bob.locator("#unsent").waitFor({ state: "hidden" });
  assert.ok(await bob.isHidden("#unsaid"));
});

/** How many tiles a page knows and does not see. @param {State} state */
function remembered({ tiles, sight }) {
  return tiles.filter((look, index) => look !== UNKNOWN_TILE && !sight[index]).length;
}

/** A read of the browser's database waits for the writes that came before it. @param {Page} page */
function mapsAreStored(page) {
  return page.evaluate(async () => {
    const opening = indexedDB.open("orebit");
    await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
    const counting = opening.result.transaction("explored").objectStore("explored").count();
    await new Promise((onsuccess) => Object.assign(counting, { onsuccess }));
  });
}

test("a reload keeps the explored map and the chat, for that seat alone", async (t) => {
  const world = await host(t, "--rate 500");
  const page = await arrive(t, browser, world.url);
  // With no save by the timer, the one as the page closes must do.
  await page.addInitScript(`{
    const repeat = setInterval;
    setInterval = (act, period) => period < 1000 && repeat(act, period);
  }`);
  await page.reload();
  await sitDown(page, "ada");
  await type(page, "/shout remember me");
  await upload(page, "miner.wasm", MINER);
  await says(page, "#bot-state", "miner is running");
  await command(world, "pause");
  let before = await until(page, ({ wait }) => wait);
  // Until its bots have gone out, and come back.
  while (remembered(before) === 0) {
    const { tick } = before;
    assert.ok(tick < 5000);
    await command(world, "step 200");
    before = await until(page, (now) => now.tick === tick + 200);
  }
  await page.reload();
  const now = await until(page, (now) => now.live && remembered(now) > 0);
  assert.deepEqual([now.tiles, now.sight], [before.tiles, before.sight]);
  await page.check("#tab-chat");
  assert.equal(await page.innerText("#chat"), "ada to all remember me");

  // A new tab has only what the browser keeps.
  await page.click("#seat");
  await page.click("#disconnect");
  await mapsAreStored(page);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await until(page, ({ tiles }) => `${tiles}` === `${before.tiles}`);

  await command(world, "resume");
  await type(page, "/shout and me");
  await says(page, "#output", "to all and me");
  await page.click("#seat");
  await page.click("#disconnect");
  await sitDown(page, "bob");
  assert.equal(await page.textContent("#chat"), "");
  assert.equal(remembered(await stateOf(page)), 0);
});

test("an invitation is a link, which stays through lockstep and a reload", async (t) => {
  const world = await host(t, "--invite-only");
  const operator = await operate(t, browser, world);
  await type(operator, "/invite");
  const link = await operator.innerText(".invitation span");
  await operator.click("#reveal");
  await says(operator, "#about", "lockstep");
  await operator.reload();
  await isLive(operator);
  assert.deepEqual(await operator.locator(".invitation span").allTextContents(), [link]);
  await sitDown(await arrive(t, browser, link), "ada");
});

test("a paused world and a match that waits for players say so", async (t) => {
  const world = await host(t, "--paused");
  const page = await arrive(t, browser, world.url);
  await page.fill("#name", "ada");
  await page.click("#join");
  await says(page, "#waiting", "paused. You have nothing on the map until the operator resumes");
  await command(world, "resume");
  await says(page, "#facts", "ada");
  await page.locator("#waiting").waitFor({ state: "hidden" });

  await page.close();
  const { url } = await host(t, "--level mining --players 2");
  const early = await sitDown(await arrive(t, browser, url), "ada");
  await says(early, "#waiting", "The match starts when 1 more player has joined.");
});

test("a spectator on a phone is told of the delay, and offered only what works", async (t) => {
  const world = await host(t, "--spectators 100 --paused");
  const page = await arrive(t, browser, world.url);
  await page.setViewportSize({ width: 360, height: 640 });
  await page.check("#way-watch");
  await page.click("#join");
  await says(page, "#waiting", /100 ticks behind.*after 101 more, but the world is paused/);
  await says(page, "#status:not(.bad)", "Waiting");
  await command(world, "step 101");
  await isLive(page);
  await says(page, "#delay", "100 ticks behind");

  await type(page, "help");
  await says(page, "#output", "A spectator has `/who`");
  await page.check("#tab-chat");
  for (const offer of ["#seat", "#say", "#tab-bot", "#north"])
    assert.ok(await page.isHidden(offer));
  await page.click("#stop-watching");
  await page.locator("#join").waitFor();
});

test("a player who was kicked while away is told so, and not offered the seat", async (t) => {
  const world = await host(t);
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  await page.goto("about:blank");
  await command(world, "/kick ada");
  await page.goto(world.url);
  await says(page, "#refusal", "The operator has taken away your seat.");
  assert.equal(await page.locator("#resume .resume").count(), 0);
});

test("what the browser cannot do is told in the page's own words", async (t) => {
  const { url } = await host(t);
  const page = await sitDown(await arrive(t, browser, url), "ada");
  const path = join(folder, "folder.wasm");
  mkdirSync(path);
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await session.send("Input.dispatchDragEvent", { type, x: 300, y: 200, data });
  }
  await says(page, "#verdict", "Cannot upload folder.wasm: it cannot be read. It may be a folder");
  for (const length of [20_000, 1_000_000]) {
    await type(page, "x".repeat(length));
  }
  await says(page, "#output .bad", "the line is past the limit");
  await says(page, "#output .bad", "that is too long");

  assert.match(await (await fetch(`${url}play`)).text(), /^This address is for the game's/);

  await page.addInitScript(() => {
    Reflect.set(WebAssembly, "instantiate", () => Promise.reject(new RangeError("Out of memory")));
  });
  await page.reload();
  await says(page, "#refusal", "This browser has no memory left for the page.");
});

test("a browser that forbids storage still plays", async (t) => {
  const page = await arrive(t, browser, (await host(t)).url);
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
      Object.defineProperty(globalThis, name, { get });
    }
  });
  await page.reload();
  await sitDown(page, "ada");
  await says(page, "#output", "this browser cannot remember your seat");
  await walk(page);
});
