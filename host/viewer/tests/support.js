// The binary, a scratch folder and a browser, for the tests and the benchmark.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { readEntities } from "../page/scene.js";
import { useFreshPage } from "./fresh-pages.js";

/** @import { Page } from "playwright-core" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const OREBIT = process.env.OREBIT ?? join(TARGET, "debug", "orebit");
const env = { ...process.env, OREBIT_CACHE: join(TARGET, "tmp", "cache") };

/** In milliseconds. A shorter wait suits someone who expects failures. */
export const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

export const folder = mkdtempSync(join(tmpdir(), "orebit-viewer-"));
/** @type {import("node:child_process").ChildProcess[]} */
const children = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(folder, { recursive: true, force: true });
});

/** Runs a command in the scratch folder, and gives what it prints. @param {string} words @param {string[]} more */
export function orebit(words, ...more) {
  const options = { cwd: folder, env, stdio: /** @type {const} */ ("pipe"), maxBuffer: 2 ** 28 };
  return execFileSync(OREBIT, [...words.split(" "), ...more], options).toString();
}

/** Plays a match by typed lines. @param {string} options @param {string[]} lines */
export function typeMatch(options, lines) {
  const input = lines.join("\n");
  execFileSync(OREBIT, ["console", ...options.split(" ")], { cwd: folder, env, input });
}

/** Starts a command in the scratch folder. @param {string} words @param {Record<string, string>} [variables] */
export function start(words, variables) {
  return startProgram(OREBIT, words.split(" "), variables);
}

/**
 * It is ended with the tests at the latest.
 * @param {string} program @param {string[]} args @param {Record<string, string>} [variables]
 */
export function startProgram(program, args, variables) {
  const child = spawn(program, args, { cwd: folder, env: { ...env, ...variables } });
  children.push(child);
  return child;
}

/** @param {string} words @param {string[]} more */
export function report(words, ...more) {
  return JSON.parse(orebit(words, ...more, "--json"));
}

/** Starts a command that serves the page. @param {string} words */
export function serve(words) {
  return serving(start(`${words} --no-open`));
}

/** Waits for a process to print its page's address. @param {import("node:child_process").ChildProcessWithoutNullStreams} child */
export async function serving(child) {
  /** @type {Promise<number | null>} */
  const ended = new Promise((resolve) => child.on("close", resolve));
  let printed = "";
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        printed += text;
        const found = printed.match(/(http:\/\/\S+)\s/);
        if (found) resolve(found[1]);
      });
    }
    child.on("exit", () => reject(new Error(`${child.spawnargs.join(" ")} stopped: ${printed}`)));
  });
  const stop = async () => {
    if (child.kill("SIGKILL")) await once(child, "exit");
  };
  return { url, stop, child, ended, printed: () => printed };
}

/** Serves a command's page until the test ends. @param {import("node:test").TestContext} test @param {string} words */
export async function served(test, words) {
  const host = await serve(words);
  test.after(host.stop);
  return host;
}

/** Waits for something to be so. @param {() => unknown} isSo */
export async function eventually(isSo) {
  for (const end = Date.now() + PATIENCE; !(await isSo()); await setTimeout(30)) {
    assert.ok(Date.now() < end, `it never came to pass: ${isSo}`);
  }
}

const IN_FIREFOX = process.env.OREBIT_BROWSER === "firefox";

/** The options of a test that needs Chromium's own protocol. */
export const CHROMIUM_ONLY = { skip: IN_FIREFOX && "it needs Chromium's protocol" };

/** The program that a variable names, or else one on the PATH. @param {string} variable @param {string[]} names */
function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH. Install it, or set ${variable}.`);
  return found;
}

/** Chromium, or Firefox if `OREBIT_BROWSER` says so. Neither may look for its maker's servers. */
export function launch() {
  if (IN_FIREFOX) {
    // This channel drives a stock Firefox, by WebDriver BiDi.
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]),
      firefoxUserPrefs: {
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
      },
    });
  }
  const executablePath = findProgram("CHROMIUM", ["chromium", "chromium-browser"]);
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  const args = ["--no-first-run", ...off.map((name) => `--disable-${name}`)];
  return chromium.launch({ executablePath, args });
}

/** Waits until the map and the panels show a tick. @param {Page} page @param {number} tick */
export function shown(page, tick) {
  return page.locator(`#app[data-shown="${tick}"]`).waitFor();
}

/** @param {Page} page @param {number} tick */
export async function goTo(page, tick) {
  // In Firefox, Playwright's `fill` adds to a number field's text.
  await page.focus("#tick");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(`${tick}`);
  await page.locator("#tick").blur();
  await shown(page, tick);
}

/** The page's own state, for what only its canvas shows. @param {Page} page */
export function viewerOf(page) {
  return page.evaluateHandle(async () => {
    /** @type {import("../page/viewer.js").Viewer} */
    const viewer = Reflect.get(globalThis, "orebit");
    // Whatever was asked of it has been drawn by the end of the next frame.
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    return viewer;
  });
}

/** Clicks a tile. @param {Page} page @param {number[]} at */
export async function clickTile(page, [x, y]) {
  const viewer = await viewerOf(page);
  const [left, top] = await viewer.evaluate(
    ({ map }, [x, y]) => map.camera.toScreen([x + 0.5, y + 0.5]),
    [x, y],
  );
  await page.click("#map", { position: { x: left, y: top } });
}

/** @param {Page} page */
export async function cameraOf(page) {
  return (await viewerOf(page)).evaluate(({ map: { camera } }) => [
    camera.x,
    camera.y,
    camera.scale,
  ]);
}

/** @param {string} replay @param {string} name */
export function saved(replay, name, flags = "") {
  orebit(`view ${replay} --html ${name} ${flags}`.trim());
  return pathToFileURL(join(folder, name)).href;
}

/** What the map is given to draw. @param {Page} page */
export async function entitiesOf(page) {
  const words = await (await viewerOf(page)).evaluate(({ match }) => [
    ...(match?.entities({ ...match.about, x: 0, y: 0 }) ?? []),
  ]);
  return readEntities(Int32Array.from(words));
}

/** The canvas's red, green and blue at the middle of a tile. @param {Page} page @param {number[]} at */
export async function colourAt(page, at) {
  return (await viewerOf(page)).evaluate(({ map }, [x, y]) => {
    const pen = document.querySelector("canvas")?.getContext("2d");
    const [left, top] = map.camera.toScreen([x + 0.5, y + 0.5]);
    return [...(pen?.getImageData(left, top, 1, 1).data.slice(0, 3) ?? [])];
  }, at);
}

/** Waits until an element holds some text. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/**
 * Opens a page, which fails its test if it has an error or reaches for any other address.
 * @param {import("node:test").TestContext} test @param {import("playwright-core").Browser} browser
 * @param {string} url @param {import("playwright-core").BrowserContextOptions} [options]
 * @param {(page: Page) => Promise<unknown>} [prepare] Runs before it loads.
 */
export async function visit(test, browser, url, options, prepare) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(PATIENCE);
  const own = url.split("#")[0];
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", ({ message }) => {
    // Firefox reports a socket that fails as the page's own error, though the page handles it.
    if (!/connection to (the server at )?wss?:/.test(message)) troubles.push(message);
  });
  page.on("request", (request) => {
    if (!request.url().startsWith(own) && !/^(data|blob):/.test(request.url()))
      troubles.push(request.url());
  });
  test.after(async () => {
    await page.close();
    assert.deepEqual(troubles, []);
  });
  if (process.env.FRESH_PAGES) await useFreshPage(page, own);
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Presses Save, and keeps the file under a name. @param {Page} page @param {string} name */
export async function saveAs(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  await download.saveAs(join(folder, name));
  return readFileSync(join(folder, name));
}

/** Enters lines in a console. @param {Page} page @param {string[]} lines */
export async function enter(page, ...lines) {
  for (const line of lines) {
    await page.fill("#line", line);
    await page.press("#line", "Enter");
  }
}

/** Drops a file on the page. @param {Page} page @param {string} name @param {Uint8Array} bytes */
export async function drop(page, name, bytes) {
  const dataTransfer = await page.evaluateHandle(
    ({ name, bytes }) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (it) => it.charCodeAt(0))], name));
      return transfer;
    },
    { name, bytes: Buffer.from(bytes).toString("base64") },
  );
  await page.dispatchEvent("#map", "drop", { dataTransfer });
}

/** A replay's preamble, and each of its chunks. @param {Buffer} bytes */
export function chunksOf(bytes) {
  const chunks = [bytes.subarray(0, 12)];
  for (let at = 12; at < bytes.length; at += chunks[chunks.length - 1].length) {
    chunks.push(bytes.subarray(at, at + 32 + bytes.readUInt32LE(at + 12)));
  }
  return chunks;
}

export const KEYFRAME_CHUNK = 8;

/** 100 robots, with no rival's base to kill them. It has keyframes after 5,000 ticks or so. */
export const CROWD = "wanderer --set bots=100 --set creatures=0";

/** The path of a bot that asks for rain. */
export const RAINMAKER = fileURLToPath(new URL("rainmaker.wat", import.meta.url));

/** A bot that logs, draws, fails and faults. */
export const CHATTY = readFileSync(new URL("chatty.wat", import.meta.url), "utf8");

/** @param {number[]} times */
export function spread(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(1)} ms, worst ${times.at(-1)?.toFixed(1)} ms`;
}
