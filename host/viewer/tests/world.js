// A live world, a proxy before it, and a player's ways with its page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { Core } from "../page/core.js";
import { FLOOR, readTile } from "../page/scene.js";
import { folder, PATIENCE, ROOT, says, start, visit } from "./support.js";

/** @import { TestContext } from "node:test" */
/** @import { AddressInfo, Socket } from "node:net" */
/** @import { Browser, Page } from "playwright-core" */
/** @typedef {Awaited<ReturnType<typeof stateOf>>} State */

/** Runs `orebit serve` on a new folder until the test ends. @param {TestContext} test */
export async function host(test, options = "", address = "127.0.0.1:0") {
  const data = basename(mkdtempSync(join(folder, "world-")));
  /** @type {((signal: NodeJS.Signals) => unknown)[]} */
  const stops = [];
  // Before any page's hook, since a hook that fails skips the later ones.
  test.after(() => Promise.all(stops.map((stop) => stop("SIGKILL"))));
  /** @param {string} address @param {string} more */
  const run = async (address, more) => {
    const child = start(`serve --listen ${address} --data ${data} --json ${more}`.trim());
    let errors = "";
    child.stderr.on("data", (text) => {
      errors += text;
    });
    const exit = once(child, "exit");
    /** @param {NodeJS.Signals} signal */
    const stop = (signal) => child.kill(signal) && exit;
    stops.push(stop);
    for await (const line of createInterface(child.stdout)) return { ...JSON.parse(line), stop };
    throw new Error(`orebit serve stopped: ${errors}`);
  };
  const calm = options.includes("--level") ? "" : "--set size=48 --set wildlife=0 ";
  const first = await run(address, `--seed 7 ${calm}${options}`);
  return {
    /** @type {string} */
    url: first.url,
    /** @type {string} */
    operatorToken: first.operator_token,
    log: join(folder, data, "world.orb"),
    /** @type {(signal: NodeJS.Signals) => Promise<unknown>} */
    stop: first.stop,
    resume: () => run(new URL(first.url).host, options),
  };
}

/** Serves something on a free port until the test ends. @param {TestContext} test @param {import("node:http").Server} server */
export async function listen(test, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`;
}

/**
 * A reverse proxy that has the world under a path. It can hold back what pages send, cut them off, and go silent.
 * @param {TestContext} test @param {string} url
 */
export async function proxy(test, url) {
  const { hostname, port } = new URL(url);
  const prefix = "/worlds/one";
  /** @type {Socket[]} */
  const sockets = [];
  /** @type {Socket[]} */
  const inners = [];
  const server = createServer(({ url: path, headers }, response) => {
    const inner = request({ hostname, port, path: path?.slice(prefix.length), headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    inner.end();
  });
  server.on("upgrade", ({ url: path, headers }, /** @type {Socket} */ outer) => {
    if (!path?.startsWith(prefix)) return outer.destroy();
    const inner = connect(Number(port), hostname);
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    inner.write(`GET ${path.slice(prefix.length)} HTTP/1.1\r\n${lines.join("")}\r\n`);
    outer.pipe(inner).pipe(outer);
    outer.on("close", () => inner.destroy());
    for (const socket of [inner, outer]) socket.on("error", () => outer.destroy());
    sockets.push(outer);
    inners.push(inner);
  });
  /** @param {"pause" | "resume" | "destroy"} what */
  const all = (what) => () => {
    for (const socket of sockets) socket[what]();
  };
  test.after(all("destroy"));
  const outside = new URL(`${prefix}/`, await listen(test, server)).href;
  /** Has the open connections carry nothing more, with no word to either end. */
  const silence = () => {
    for (const socket of [...sockets, ...inners]) socket.unpipe();
  };
  return { url: outside, hold: all("pause"), release: all("resume"), cut: all("destroy"), silence };
}

/** Opens the page, small, since software draws each of its frames. @param {TestContext} test @param {Browser} browser @param {string} url */
export function arrive(test, browser, url) {
  return visit(test, browser, url, { viewport: { width: 860, height: 560 } });
}

/** @param {Page} page */
export function isLive(page, live = true) {
  return page.locator(`#app[data-live="${live}"]`).waitFor();
}

/** Takes a seat, and waits for its fleet. @param {Page} page @param {string} name */
export async function sitDown(page, name, sync = "Predicted") {
  await page.fill("#name", name);
  await page.selectOption("#sync", sync);
  await page.click("#join");
  await page.locator("#facts", { hasText: name }).waitFor();
  return page;
}

/** @param {Page} page @param {string} token */
export async function useToken(page, token) {
  await page.check("#way-token");
  await page.fill("#token", token);
  await page.press("#token", "Enter");
  return page;
}

/** Opens the operator's page. @param {TestContext} test @param {Browser} browser @param {{ url: string, operatorToken: string }} world */
export async function operate(test, browser, { url, operatorToken }) {
  const operator = await useToken(await arrive(test, browser, url), operatorToken);
  await isLive(operator);
  return operator;
}

/** Types lines as the operator, in a terminal. @param {{ url: string, operatorToken: string }} world @param {string[]} lines */
export async function command({ url, operatorToken }, ...lines) {
  const child = start(`join ${url} --token ${operatorToken}`);
  child.stdin.end(lines.join("\n"));
  assert.deepEqual(await once(child, "exit"), [0, null]);
}

/** @param {Page} page */
export async function tokenOf(page) {
  await page.click("#seat");
  const token = await page.inputValue("#own-token");
  await page.keyboard.press("Escape");
  return token;
}

/** @param {Page} page @param {string} line */
export async function type(page, line) {
  if (await page.isVisible("#tab-console")) await page.check("#tab-console");
  await page.fill("#line", line);
  await page.press("#line", "Enter");
  await page.press("#line", "Escape");
}

/** The page's own state, for what only its canvas shows. @param {Page} page */
export function gameOf(page) {
  return page.evaluateHandle(async () => {
    // The page compiles its core first.
    while (!("orebit" in globalThis)) await new Promise((done) => setTimeout(done, 10));
    /** @type {import("../page/play/game.js").Game} */
    const game = Reflect.get(globalThis, "orebit");
    return game;
  });
}

/** @param {Page} page @param {number[]} at */
export async function click(page, [x, y]) {
  const [left, top] = await (await gameOf(page)).evaluate(
    ({ liveMap }, [x, y]) => {
      liveMap.following = false;
      return liveMap.map.camera.toScreen([x + 0.5, y + 0.5]);
    },
    [x, y],
  );
  await page.click("#map", { position: { x: left, y: top } });
}

/** What a page knows of its entities and tiles, and what it draws. @param {Page} page */
export async function stateOf(page) {
  return (await gameOf(page)).evaluate(({ client, welcome, actor }) => {
    if (!client || !welcome) throw new Error("the page has not been welcomed");
    const area = { x: 0, y: 0, width: welcome.layout.width, height: welcome.layout.height };
    const fleet = client.ask("fleet").map((id) => ({
      id,
      confirmed: client.ask("inspect", { id })?.at ?? [Number.NaN, Number.NaN],
      moves: welcome.layout.kinds[client.ask("inspect", { id })?.kind ?? 0].moves,
      drawn: client.ask("locate", { id }),
    }));
    const scene = client.scene(welcome.layout);
    const tiles = [...scene.tiles(area, 1)];
    const sight = [...(scene.sight(area, 1) ?? [])];
    const status = client.ask("status");
    const figures = client.figures(area);
    return { ...status, seat: welcome.seat, actor, area, fleet, figures, tiles, sight };
  });
}

/** Waits for a page's state to pass a test. @param {Page} page @param {(state: State) => unknown} passes */
export async function until(page, passes) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await page.waitForTimeout(30)) {
    // A page that has only just asked for its seat has no state yet.
    if (!(await (await gameOf(page)).evaluate(({ welcome }) => Boolean(welcome)))) continue;
    const state = await stateOf(page);
    if (passes(state)) return state;
  }
  throw new Error(`the page never came to pass ${passes}`);
}

const WAYS = { Up: [0, -1], Right: [1, 0], Down: [0, 1], Left: [-1, 0] };

/** Each step that one of a page's bots could take now. @param {State} state */
export function steps({ fleet, figures, tiles, area }) {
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
export function botOf({ fleet }, id) {
  const bot = fleet.find((bot) => bot.id === id);
  return { drawn: `${bot?.drawn}`, confirmed: `${bot?.confirmed}` };
}

/** Moves the selection by a key, and waits until that is confirmed and drawn. @param {Page} page */
export async function walk(page) {
  const state = await until(page, ({ live, actor, fleet }) => live && actor && fleet[0]?.drawn);
  const step = steps(state).find(({ id }) => id === state.actor);
  assert.ok(step);
  await page.keyboard.press(`Arrow${step.way}`);
  await until(page, (now) => Object.values(botOf(now, step.id)).every((at) => at === `${step.to}`));
  await says(page, "#facts", `(${step.to.join(", ")})`);
}

/** @param {Page} page @param {string} name @param {string | Buffer} content */
export function upload(page, name, content) {
  return page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(content) });
}

/** A log played in the core alone, which has heard nothing of the protocol. @param {string} log @param {number} tick */
export async function replayed(log, tick) {
  const { instance } = await WebAssembly.instantiate(
    readFileSync(join(ROOT, "host/viewer/core.wasm")),
  );
  const core = new Core(instance);
  core.load(readFileSync(log));
  core.ask("seek", { tick, ticks: tick });
  return core;
}
