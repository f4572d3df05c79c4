// Playing in `orebit serve`'s world, in Chromium.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { FLOOR, readEntities, readTile } from "../page/scene.js";
import { CHATTY, launch, ROOT, report, says } from "./support.js";
import {
  arrive,
  click,
  host,
  isLive,
  listen,
  proxy,
  replayed,
  sitDown,
  stateOf,
  tokenOf,
  type,
  until,
  useToken,
} from "./world.js";

/** @import { Page } from "playwright-core" */
/** @import { Entity } from "../page/scene.js" */
/** @typedef {Awaited<ReturnType<typeof stateOf>>} State */

const browser = await launch();
after(() => browser.close());

const MINER = readFileSync(join(ROOT, "host/runtime/builtins/miner.wasm"));
const WAYS = { Up: [0, -1], Right: [1, 0], Down: [0, 1], Left: [-1, 0] };

/** Each step that one of a page's bots could take now. @param {State} state */
function steps({ fleet, figures, tiles, area }) {
  const all = fleet.flatMap(({ id, moves, confirmed: from }) =>
    (moves ? Object.entries(WAYS) : []).map(([way, [dx, dy]]) => {
      return { id, way, from, to: [from[0] + dx, from[1] + dy] };
    }),
  );
  const isFloor = (/** @type {number[]} */ [x, y]) =>
    readTile(tiles[y * area.width + x]).terrain === FLOOR;
  return all.filter(({ to }) => isFloor(to) && !figures.some(({ at }) => `${at}` === `${to}`));
}

/** @param {State} state @param {string} id */
function botOf({ fleet }, id) {
  const bot = fleet.find((bot) => bot.id === id);
  return { drawn: `${bot?.drawn}`, confirmed: `${bot?.confirmed}` };
}

/** Moves the selection by a key, and waits until that is confirmed and drawn. @param {Page} page */
async function walk(page) {
  const state = await until(page, ({ live, actor, fleet }) => live && actor && fleet[0]?.drawn);
  const step = steps(state).find(({ id }) => id === state.actor);
  assert.ok(step);
  await page.keyboard.press(`Arrow${step.way}`);
  await until(page, (now) => Object.values(botOf(now, step.id)).every((at) => at === `${step.to}`));
  await says(page, "#facts", `(${step.to.join(", ")})`);
}

/** @param {Page} page @param {string} name @param {string | Buffer} content */
function upload(page, name, content) {
  return page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(content) });
}

/** Once the server has stopped: the page's world is the log's. @param {Page} page @param {string} log */
async function assertConverged(page, log) {
  await isLive(page, false);
  const { tick, hash, seat: own, area } = await stateOf(page);
  const core = await replayed(log, tick);
  const seat = hash ? 0 : own;
  const rows = (/** @type {Entity[]} */ entities) =>
    entities.map((it) => `${[it.at, it.owner, it.kind, it.health, it.cargo]}`).sort();
  const expected = rows(readEntities(new Int32Array(core.bytes("entities", { seat, area }))));
  assert.ok(expected.length >= 4);
  // The picture trails the latest tick for a moment.
  const state = await until(
    page,
    ({ figures }) =>
      figures.every(({ at }) => at.every(Number.isInteger)) && `${rows(figures)}` === `${expected}`,
  );
  const sight = [...new Uint8Array(core.bytes("sight", { seat, area, step: 1 }))];
  const tiles = [...new Uint32Array(core.bytes("tiles", { area, step: 1 }))];
  const inSight = (/** @type {number[]} */ looks) => looks.filter((_, index) => sight[index]);
  assert.deepEqual(state.sight, sight);
  assert.deepEqual(inSight(state.tiles), inSight(tiles));
  assert.equal(sight.includes(0), !hash, "only lockstep lifts the fog");
  const truth = report(`replay --at ${tick}`, log);
  if (own) assert.equal(state.score, `${truth.players[own - 1].score}`);
  if (hash) await says(page, "#hash", truth.hash);
}

for (const sync of ["Verified", "Predicted", "Lockstep"]) {
  test(`in ${sync} mode a page joins, moves, runs a bot and ends on the server's state`, async (t) => {
    const world = await host(t, "--trusted --rate 50");
    const page = await sitDown(await arrive(t, browser, world.url), "ada", sync);
    await says(page, "#about", `ada · ${sync.toLowerCase()}`);
    await says(page, "#briefing", /\w/);
    await walk(page);

    const before = await stateOf(page);
    await page.check("#tab-bot");
    await page.fill("#params", "return_at=100");
    await upload(page, "Miner.WASM", MINER);
    await says(page, "#verdict", "Loaded Miner.");
    const bots = before.fleet.filter(({ moves }) => moves);
    const moved = new Set();
    await until(page, (now) => {
      for (const { id } of bots) {
        if (botOf(now, id).confirmed !== botOf(before, id).confirmed) moved.add(id);
      }
      return moved.size === bots.length && Number(now.score) > Number(before.score);
    });
    await page.check("#tab-world");
    await world.stop("SIGTERM");
    await assertConverged(page, world.log);
    assert.equal((await stateOf(page)).hash !== null, sync === "Lockstep");
  });
}

test("behind a proxy, only prediction shows a move early, and it pulls back a refused one", async (t) => {
  const gate = await proxy(t, (await host(t)).url);
  const page = await sitDown(await arrive(t, browser, gate.url), "ada");
  const all = steps(await until(page, ({ fleet }) => fleet.every(({ drawn }) => drawn)));
  const rivalOf = (/** @type {typeof all[0]} */ step) =>
    all.find(({ id, to }) => id !== step.id && `${to}` === `${step.to}`);
  const step = all.find(rivalOf);
  const rival = step && rivalOf(step);
  assert.ok(step && rival, "two bots start next to one free tile");
  await click(page, step.from);
  await until(page, ({ selected }) => selected === step.id);

  // Only the server reads this line, so the page does not know that the tile will be taken.
  gate.hold();
  await type(page, `${rival.id}: move ${rival.way}`);
  await page.keyboard.press(`Arrow${step.way}`);
  const early = await until(page, (now) => botOf(now, step.id).drawn === `${step.to}`);
  assert.equal(botOf(early, step.id).confirmed, `${step.from}`);
  gate.release();
  await says(page, "#output", `pulled back to (${step.from.join(", ")})`);
  await until(page, (now) => botOf(now, step.id).drawn === `${step.from}`);
  await until(page, (now) => botOf(now, rival.id).drawn === `${step.to}`);

  await page.click("#seat");
  await page.click("#disconnect");
  await page.selectOption("#sync", "Verified");
  await page.click("text=Resume as ada");
  await says(page, "#about", "verified");
  const state = await until(page, ({ actor, fleet }) => actor && fleet[0]?.drawn);
  const next = steps(state).find(({ id }) => id === state.actor);
  assert.ok(next);
  gate.hold();
  await page.keyboard.press(`Arrow${next.way}`);
  const late = await until(page, ({ tick }) => tick > state.tick + 20);
  assert.equal(botOf(late, next.id).drawn, `${next.from}`);
  // The order is lost with its connection, and is sent again on the next.
  gate.cut();
  await until(page, (now) => botOf(now, next.id).drawn === `${next.to}`);
});

test("chat reaches its scope, and hostile text stays text", async (t) => {
  const { url, operatorToken } = await host(t);
  const name = "<img/src=x>";
  const plain = "eve-eve-eve";
  const eve = await arrive(t, browser, url);
  await eve.fill("#name", name);
  await eve.click("#join");
  await says(eve, "#refusal", "A name is");
  await sitDown(eve, plain);
  // The page must not rely on that refusal, so this one is told the name that was refused.
  const ada = await arrive(t, browser, url);
  await ada.routeWebSocket(/play$/, (socket) =>
    socket.connectToServer().onMessage((bytes) => {
      socket.send(Buffer.from(bytes.toString("latin1").replaceAll(plain, name), "latin1"));
    }),
  );
  await ada.reload();
  await sitDown(ada, "ada");
  /** @param {string} scope @param {string} text */
  const say = async (scope, text) => {
    await eve.selectOption("#scope", scope);
    if (scope === "Remote") await eve.fill("#to", " ada, ");
    await eve.fill("#say", text);
    await eve.press("#say", "Enter");
  };
  const attack = '</div><script>document.title = "x"</script><img src="http://127.0.0.1:1/">';
  await eve.keyboard.press("c");
  await say("Local", "only nearby");
  await say("Remote", "a secret");
  await say("Global", attack);
  await says(ada, "#output", attack);
  await ada.check("#tab-chat");
  const heard = await ada.locator("#chat > div").allTextContents();
  assert.deepEqual(heard, [`${name} to ada a secret`, `${name} to all ${attack}`]);
  await says(eve, "#chat", "nearby only nearby");
  await says(ada, "#players", name);
  await type(ada, "/who");
  await says(ada, "#output", `${name}, here`);
  await type(ada, "/help");
  await says(ada, "#output", "/shout TEXT");
  for (const page of [ada, eve]) {
    assert.equal(await page.locator("#app :is(img, script)").count(), 0);
  }

  await ada.click("#seat");
  await ada.click("#disconnect");
  const operator = await useToken(ada, operatorToken);
  await says(operator, "#about", "operator");
  await type(operator, "pause");
  await says(eve, "#status", "Paused");
  await operator.click("#reveal");
  await says(operator, "#about", "operator · lockstep");
  await isLive(operator);
  await until(operator, ({ fleet }) => fleet.length === 2 && fleet[0].drawn);
  await operator.keyboard.press("n");
  await says(operator, "#subject", "home base");
  await type(operator, "/weather fog");
  await says(eve, "#weather", "fog");
  await type(operator, `/kick ${plain}`);
  await says(eve, "#refusal", /\w/);
  assert.equal(await eve.locator("#resume button").count(), 0);
  assert.ok(!(await operator.evaluate(() => JSON.stringify(localStorage))).includes(operatorToken));
});

test("an upload gets its verdict, its log shows, and the watch list keeps up", async (t) => {
  const page = await sitDown(await arrive(t, browser, (await host(t)).url), "ada");
  await page.keyboard.press("v");
  await walk(page);
  const state = await stateOf(page);
  await says(page, "#watched", `(${botOf(state, `${state.actor}`).confirmed.replace(",", ", ")})`);

  await upload(page, "notes.txt", "hello");
  await says(page, "#verdict", "a bot is a .js, .wasm or .wat file");
  await upload(page, "bad.js", "export function tick() {\n  let = = 1;\n}");
  await says(page, "#verdict.bad", /bad\.js:2:.*SyntaxError/);
  await upload(page, "Quiet.JS", "\ufeffexport function tick() {\r\n}");
  await says(page, "#verdict", "Loaded Quiet.");
  await upload(page, "empty.wat", "(module)");
  await says(page, "#verdict.bad", /export/);
  // Several messages long.
  await upload(page, "noise.wasm", Buffer.alloc(300_000, "<b>"));
  await says(page, "#verdict.bad", /WebAssembly/);
  await page.fill("#params", "speed");
  await upload(page, "chatty.wat", CHATTY);
  await says(page, "#verdict", "write the parameter speed as NAME=VALUE");

  await page.fill("#params", "");
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "chatty.wat"));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    `\ufeff${CHATTY.replaceAll("\n", "\r\n")}`,
  );
  await says(page, "#verdict.good", "Loaded chatty.");
  await says(page, "#lines", "</script><b>x");
});

test("the Bot tab saves a trace, which `orebit debug` runs to the same fault", async (t) => {
  const page = await sitDown(await arrive(t, browser, (await host(t)).url), "ada");
  await page.check("#tab-bot");
  await page.click("#trace");
  await says(page, "#verdict.bad", "There is no trace");
  await upload(page, "chatty.wat", CHATTY);
  await says(page, "#output", "your bot faulted");
  await page.click("#unload");
  await says(page, "#output", "your bot was unloaded");

  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#trace")]);
  await says(page, "#verdict.good", `orebit debug ${download.suggestedFilename()}`);
  const { logs, faults, difference, runs } = report("debug", await download.path());
  assert.deepEqual([logs[0].text, difference], ["</script><b>x<!--", null]);
  assert.deepEqual([faults[0].kind, faults[0].tick], ["trap", runs[0].first_tick + 39]);
});

test("the join form explains each refusal, and a link carries an invitation", async (t) => {
  const world = await host(t, "--invite-only --spectators 5");
  const page = await arrive(t, browser, world.url);
  await page.fill("#name", "ada");
  await page.press("#name", "Enter");
  await says(page, "#refusal", /invitation/);
  await useToken(page, "0123");
  await says(page, "#refusal", /token/);

  await useToken(page, ` ${world.operatorToken} `);
  await isLive(page);
  /** @param {number} count */
  const invite = async (count) => {
    await type(page, "/invite");
    const code = /\b[0-9a-f]{16,}\b/;
    const line = page.locator("#output div", { hasText: code }).nth(count);
    return `${world.url}#invitation=${(await line.textContent())?.match(code)}`;
  };
  const guest = await arrive(t, browser, await invite(0));
  await guest.fill("#name", "ada");
  await guest.selectOption("#sync", "Lockstep");
  await guest.click("#join");
  await says(guest, "#refusal", /lockstep/i);
  await sitDown(guest, "ada");
  assert.equal(guest.url(), world.url);
  await walk(guest);
  const { tick } = await stateOf(guest);
  await guest.close();

  const spectator = await arrive(t, browser, await invite(1));
  await spectator.check("#way-watch");
  await spectator.click("#join");
  await says(spectator, "#about", "spectator · lockstep, 5 ticks behind");
  await until(spectator, (now) => now.tick > tick);
  await world.stop("SIGTERM");
  await assertConverged(spectator, world.log);
});

test("a seat outlasts a reload, a crash of the server, and a page without frames", async (t) => {
  const world = await host(t);
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const token = await tokenOf(page);
  const ids = async () => (await until(page, ({ fleet }) => fleet[0])).fleet.map(({ id }) => id);
  const fleet = await ids();
  // Without the tab's memory, it is as if the browser had been closed.
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await isLive(page);
  assert.deepEqual(await ids(), fleet);

  await world.stop("SIGKILL");
  await says(page, "#status", "Reconnecting");
  const again = await world.resume();
  await says(page, "#status", "Live");
  assert.deepEqual(await ids(), fleet);
  await walk(page);

  const other = await arrive(t, browser, world.url);
  // A hidden tab gets no frames, and hardly any timers.
  await other.addInitScript("requestAnimationFrame = setInterval = () => 0");
  let sent = 0;
  other.on("websocket", (socket) => socket.on("framesent", () => sent++));
  await other.reload();
  await useToken(other, token);
  await says(page, "#refusal", /\w/);
  await says(other, "#about", "ada");
  const greeted = sent;
  await until(other, () => sent >= greeted + 2);

  await page.click("text=Resume as ada");
  await walk(page);
  await again.stop("SIGTERM");
  await assertConverged(page, world.log);
});

test("a page in a match that ends says so, and stays on its last tick", async (t) => {
  const { url, operatorToken } = await host(t, "--level first-steps --ticks 300 --rate 1");
  const page = await sitDown(await arrive(t, browser, url), "ada");
  const operator = await useToken(await arrive(t, browser, url), operatorToken);
  await isLive(operator);
  await type(operator, "rate 500");
  await says(page, "#status", "Over");
  await says(page, "#outcome", /over/);
  await says(page, "#now", /^300$/);
  assert.ok(await page.isHidden("#join-dialog"));
});

test("a page from another origin can neither connect nor frame the game", async (t) => {
  const { url } = await host(t);
  const stranger = createServer((_, response) => {
    response.setHeader("content-type", "text/html").end(`<iframe src="${url}"></iframe>`);
  });
  const page = await browser.newPage();
  t.after(() => page.close());
  const connects = () =>
    page.evaluate(
      (url) =>
        new Promise((resolve) => {
          const onopen = () => resolve(true);
          const onerror = () => resolve(false);
          Object.assign(new WebSocket(url), { onopen, onerror });
        }),
      `${url.replace("http", "ws")}play`,
    );
  await page.goto(url);
  assert.equal(await connects(), true);
  await page.goto(await listen(t, stranger));
  assert.equal(await connects(), false);
  assert.equal(await page.frames()[1].locator("#app").count(), 0);
});

test("on a phone the page fits, and its buttons play", async (t) => {
  const page = await arrive(t, browser, (await host(t)).url);
  await page.setViewportSize({ width: 360, height: 640 });
  await sitDown(page, "a-name-as-long-as-any-is");
  const first = await until(page, ({ actor, fleet }) => actor && fleet[0].drawn);
  await page.click("#next");
  await page.keyboard.press("p");
  await until(page, ({ selected, unconfirmed }) => selected === first.actor && !unconfirmed);
  const step = steps(first).find(({ id }) => id === first.actor);
  assert.ok(step);
  await page.click(`#${{ Up: "north", Right: "east", Down: "south", Left: "west" }[step.way]}`);
  await until(page, (now) => botOf(now, step.id).confirmed === `${step.to}`);
  await page.click("#mine");
  await says(page, "#output", /mine/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});
