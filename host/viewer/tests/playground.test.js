// The playground as its visitors use it.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after as afterAll, test } from "node:test";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import {
  after,
  chooseLevel,
  codeOf,
  enterSite,
  hostSite,
  lastHash,
  resultOf,
  run,
  STARTER,
  share,
  source,
  write,
} from "./playground.js";
import { photograph, SCREENS, smallTargets } from "./screens.js";
import {
  drop,
  folder,
  goTo,
  launch,
  orebit,
  ROOT,
  report,
  saveAs,
  says,
  served,
  shown,
  visit,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const [site, browser] = await Promise.all([hostSite(), launch()]);
afterAll(() => browser.close());

const BIGGER = STARTER.replace("FLEET = 12", "FLEET = 20");

/** @param {Page} page @param {string} button */
async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** @param {Page} page */
function botNames(page) {
  return page.locator("#bot-menu option").allTextContents();
}

test("it opens on a bot and its match, playing, and fetches no more than that needs", async (t) => {
  site.asked.length = 0;
  const page = await visit(t, browser, site.url);
  await resultOf(page);
  assert.equal(await codeOf(page), STARTER);
  await page.locator('#app[data-playing="true"]').waitFor();
  const modules = ["core", "javascript", "levels", "miner"].map((name) => `orebit/${name}.wasm`);
  assert.deepEqual(site.asked.sort(), ["index.html", ...modules]);

  await page.check("#tab-game");
  site.missing.add("orebit/raider.wasm");
  assert.equal(
    await after(page, () => page.selectOption("#seat-2", "builtin:raider")),
    "No result",
  );
  await says(page, "#mistake", "cannot fetch orebit/raider.wasm: the host answers 404");
  site.missing.clear();
  assert.match(await after(page, () => page.click("#run")), /^Lost/);
});

test("`orebit playground` serves it, and from disk it says why it cannot run", async (t) => {
  const host = await served(t, "playground --port 0");
  assert.match(await resultOf(await visit(t, browser, host.url)), /^Lost, \d/);
  const page = await visit(t, browser, pathToFileURL(join(folder, "site/index.html")).href);
  await says(page, "#problem", "a page on disk may fetch nothing");
});

test("a new run shows at the same tick, a log line seeks, and Save gives a sound replay", async (t) => {
  const page = await enterSite(t, browser, site.url);
  await goTo(page, 420);
  const before = await page.textContent("#hash");
  await run(page, BIGGER);
  await shown(page, 420);
  await page.locator("#hash", { hasNotText: `${before}` }).waitFor();
  assert.equal(await page.getAttribute("#app", "data-playing"), "false");

  await page.click("#log button >> nth=1");
  await shown(page, 200);
  await page.check("#tab-logs");
  await says(page, "#lines .now", "in the bank:");
  await page.focus("#log button >> nth=1");
  await page.keyboard.press("ArrowDown");
  await shown(page, 300);
  await saveAs(page, "saved.orb");
  orebit("verify saved.orb --rerun");
});

test("a mistake marks its line, and the last good match stays", async (t) => {
  const page = await enterSite(t, browser, site.url);
  const marked = () => page.locator(".cm-line:has(.cm-lintRange-error)").allTextContents();
  const hash = await lastHash(page);
  assert.equal(await run(page, "export function tick() {\n  let x = ;\n}\n"), "No result");
  await says(page, "#mistake", /^bot\.js:2:\d+: SyntaxError/);
  assert.deepEqual([await marked(), await lastHash(page)], [["  let x = ;"], hash]);

  // Even so, another level shows its map and its briefing.
  await chooseLevel(page, "maze");
  await run(page, "nonsense(");
  await page.reload();
  await says(page, "#mission-goal", "Reach the exit at (27, 27)");

  await run(page, "export function tick(game) {\n  if (game.tick() > 790)\n    game.fly();\n}\n");
  await says(page, "#mistake", /^On tick 791: bot\.js:3/);
  assert.deepEqual(await marked(), ["    game.fly();"]);
  await run(page, "export function tick() {}");
  assert.deepEqual([await marked(), await page.isVisible("#mistake")], [[], false]);
});

test("the editor completes and explains from the SDK's declarations", async (t) => {
  const page = await enterSite(t, browser, site.url);
  await page.hover(".tok-propertyName:text-is('gather')");
  await says(
    page,
    ".declaration",
    /Robot\.gather\(least: number\).*Spends this tick on getting ore/,
  );
  for (const [code, offered, absent] of [
    ["export function tick(g) { g.", "bases", "cargo"],
    ["export function tick(g) { for (const r of g.bots()) r.", "cargo", "bases"],
    ["export function tick(g) { const [r] = g.bots(); r.at().", "dirTo", "cargo"],
    ["export function tick(g) { g.enemies().filter((e) => e.", "isHome", "gather"],
    ["function f(bot) { bot.search().effort(9).best((t) => t.", "cost", "gather"],
    ["const t = new Tasks(); t.", "assign", "gather"],
    ["const a = a.b; a.", "bank", "assign"],
  ]) {
    await write(page, code);
    await page.keyboard.press("Control+Space");
    await says(page, ".cm-completionLabel", offered);
    assert.ok(
      !(await page.locator(".cm-completionLabel").allTextContents()).includes(absent),
      code,
    );
  }
  await write(page, "let goal = ");
  await page.keyboard.type("besi");
  await page.click(".cm-completionLabel:has-text('beside')");
  assert.equal(await codeOf(page), 'import { beside } from "orebit";\nlet goal = beside');
});

test("work outlasts a reload, and a second tab neither loses nor overwrites it", async (t) => {
  const context = await browser.newContext();
  t.after(() => context.close());
  const [page, other] = [await context.newPage(), await context.newPage()];
  for (const tab of [page, other]) await tab.goto(site.url).then(() => resultOf(tab));
  await write(page, "// first");
  await write(other, "// second");
  await page.reload();
  await resultOf(page);
  assert.deepEqual(
    [await codeOf(page), await botNames(page)],
    ["// first", ["my bot", "my bot 2"]],
  );

  await other.selectOption("#bot-menu", "my bot");
  await write(other, "// from the other tab");
  await says(page, ".cm-content", "from the other tab");
  // A tab that was asleep has missed a change.
  await page.evaluate(() => localStorage.setItem("orebit-bot:my bot", '"// unseen"'));
  await write(page, "// mine");
  await page.selectOption("#bot-menu", "my bot");
  assert.deepEqual([await codeOf(page), (await botNames(page)).length], ["// unseen", 3]);

  page.on("dialog", (dialog) => dialog.accept("my bot 2"));
  await page.click("#bot-rename");
  assert.deepEqual(await botNames(page), ["my bot 2", "my bot 3", "my bot 4"]);
  await page.click("#bot-delete");
  assert.deepEqual(
    [await botNames(page), await codeOf(page)],
    [["my bot 2", "my bot 3"], "// second"],
  );
});

test("a browser that stores nothing says so, and the work lasts as long as the tab", async (t) => {
  const refuse = () => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  };
  const page = await enterSite(t, browser, site.url, {}, (it) => it.addInitScript(refuse));
  await write(page, "// kept");
  await page.locator("#unsaved").waitFor();
  await page.click("#bot-new");
  await page.selectOption("#bot-menu", "my bot");
  assert.equal(await codeOf(page), "// kept");
});

test("settings, seeds and seats are those of `orebit run`, and 20 seeds open their worst loss", async (t) => {
  const page = await enterSite(t, browser, site.url);
  writeFileSync(join(folder, "bot.js"), STARTER);
  await page.check("#tab-game");
  /** @param {string} field @param {string} text */
  const enter = (field, text) =>
    page.fill(field, text).then(() => after(page, () => page.press(field, "Enter")));
  for (const [field, text, complaint] of [
    ["#setting-0", "3", "must be a whole number from 16 to 4096"],
    ["#setting-0", "2000", "shows at most 1048576 tiles"],
    ["#seed", "x", "the seed must be a whole number"],
    ["#params-2", "fleet", "must be NAME=VALUE"],
  ]) {
    assert.equal(await enter(field, text), "No result");
    await says(page, "#mistake", complaint);
  }
  await enter("#params-2", "fleet=9");
  await enter("#seed", "41");
  await enter("#setting-0", "32");
  const native = (/** @type {number} */ seed) =>
    report(`run bot.js miner,fleet=9 --set size=32 --seed ${seed} --out m.orb`);
  assert.equal(await lastHash(page), native(41).hash);

  await page.click("#series-start");
  await page.locator("#series-rows button >> nth=19").waitFor();
  const games = Array.from({ length: 20 }, (_, i) => native(41 + i));
  const gap = (/** @type {any} */ { players }) => players[0].score - players[1].score;
  const lost = games.filter((game) => gap(game) < 0).sort((a, b) => gap(a) - gap(b));
  assert.ok(lost.length > 0 && lost.length < 20);
  await says(page, "#series-tally", `Won ${20 - lost.length}, drew 0, lost ${lost.length}.`);
  await after(page, () => page.click("text=Open the worst loss"));
  assert.equal(await lastHash(page), lost[0].hash);

  await chooseLevel(page, "expedition");
  await page.click("#series-start");
  await page.locator("#series-bar").waitFor();
  await page.click("#series-start");
  await says(page, "#series-tally", "Stopped.");
});

test("a map is painted with symmetry and undo, played, and saved as `--map` takes it", async (t) => {
  const page = await enterSite(t, browser, site.url);
  await page.check("#tab-map");
  const rows = async () => (await download(page, "#map-download")).bytes.toString().split("\n");
  const blank = await rows();
  await page.selectOption("#symmetry", "four");
  await page.focus("#canvas");
  for (const key of ["ArrowRight", "@", "ArrowDown", "ArrowDown", "ArrowDown", "1"])
    await page.keyboard.press(key);
  const painted = await rows();
  assert.deepEqual(
    [0, 2, 3, 12, 15].map((y) => painted[y]),
    [
      ".@....................@.",
      ".....$$.................",
      ".1....................3.",
      ".4....................2.",
      ".@....................@.",
    ],
  );
  await page.check('[name=brush][value="#"]');
  await page.click("#canvas");
  assert.equal((await rows()).join().match(/#/g)?.length, 4);
  for (let i = 0; i < 3; i++) await page.click("#undo");
  assert.deepEqual(await rows(), blank);
  for (let i = 0; i < 2; i++) await page.click("#redo");
  assert.deepEqual(await rows(), painted);

  await after(page, () => page.click("#map-play"));
  writeFileSync(join(folder, "bot.js"), STARTER);
  writeFileSync(join(folder, "map.txt"), painted.join("\n"));
  const { hash } = report("run bot.js miner --map map.txt --seed 1 --out m.orb");
  assert.equal(await lastHash(page), hash);
  await page.reload();
  assert.equal(await resultOf(page).then(() => lastHash(page)), hash);

  const untidy = `\uFEFF\r\n${painted.map((row) => `  ${row} \r\n\r\n`).join("")}`;
  await after(page, () => drop(page, "Untidy.TXT", Buffer.from(untidy)));
  assert.equal(await lastHash(page), hash);
  await after(page, () => drop(page, "bad.txt", Buffer.from("1..2\n.?..\n")));
  await says(page, "#mistake", /line 2, column 2/);
  await page.selectOption("#map-kind", "flags");
  assert.match(await after(page, () => page.click("#map-play")), /^(Won|Drew|Lost)/);
  assert.equal(await page.textContent("#level"), "flags");
});

test("a link shows the same match, spares the visitor's work, and offers its bot as a rival", async (t) => {
  const author = await enterSite(t, browser, site.url);
  await run(author, `// größer 🚀\n${BIGGER}`);
  await goTo(author, 123);
  const link = await share(author);
  assert.match(link, /#level=mining&seed=1&tick=123&play=/);
  const hash = await lastHash(author);

  const page = await enterSite(t, browser, site.url);
  await write(page, STARTER.replace("60", "61"));
  await after(page, () => page.goto(link));
  await page.reload();
  await resultOf(page);
  await shown(page, 123);
  assert.deepEqual([await codeOf(page), await lastHash(page)], [await codeOf(author), hash]);
  assert.equal(await page.isVisible("#mistake"), false);

  await after(page, () => page.click("#take-rival"));
  assert.equal(await codeOf(page), STARTER.replace("60", "61"));
  await says(page, "#players", "my bot 2");
  assert.equal(page.url(), site.url);
  await after(page, () => page.goBack());
  assert.equal(await lastHash(page), hash);
  await after(page, () => page.click("#own-work"));
  assert.deepEqual(await botNames(page), ["my bot", "my bot 2"]);

  await after(page, () => page.goto(link.replace("seed=1", "seed=2")));
  await says(page, "#mistake", "ends otherwise than the one that was shared");
  await page.goto(link.slice(0, -20));
  await says(page, "#problem", "Cannot open the link: it is damaged, or was cut short");
});

test("the golden link opens, and wins the visitor nothing", async (t) => {
  const page = await enterSite(
    t,
    browser,
    site.url + source("tests/golden/playground.link").trim(),
  );
  assert.match(await resultOf(page), /^Won/);
  assert.equal(await page.textContent("#record"), "0 of 12 won");
});

test("what cannot be opened or linked is named, with the cause", async (t) => {
  const page = await enterSite(t, browser, site.url);
  for (const [name, text, cause] of [
    ["a.wasm", "\0asm\u0001\0\0\0", "missing export `tick`"],
    ["b.wasm", "\0asm\u0001\0\0\0\u0001\u007f", "Cannot open b.wasm"],
    ["c.wasm", "text", "it is not a WebAssembly module"],
    ["d.wat", "(module)", "takes a .js or .wasm bot"],
    ["e.orb", "text", "not an Orebit replay"],
    ["f.js", "\0/\0/", "save it as UTF-8"],
  ]) {
    await drop(page, name, Buffer.from(text));
    await says(page, "#problem", cause);
  }
  const champion = readFileSync(join(ROOT, "host/runtime/builtins/champion.wasm"));
  await after(page, () => drop(page, "theirs.wasm", champion));
  assert.equal(await share(page), "");
  assert.match(
    `${await page.textContent("#share-note")}`,
    /the bot “theirs” is too large for a link/,
  );
});

test("a bot downloads as a project that plays the same match", async (t) => {
  const page = await enterSite(t, browser, site.url);
  await run(page, BIGGER);
  const { name, bytes } = await download(page, "#bot-download");
  assert.equal(name, "my-bot.zip");
  orebit("new made --lang js");
  for (const [path, contents] of Object.entries(unzipSync(bytes))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
    const made = readFileSync(join(folder, path.replace("my-bot", "made")));
    assert.equal(made.equals(contents), !path.endsWith("bot.js"), path);
  }
  assert.equal(report("run my-bot miner --seed 1 --out m.orb").hash, await lastHash(page));
});

test("the keyboard alone reaches everything, and typing does not work the viewer", async (t) => {
  const page = await enterSite(t, browser, site.url);
  await goTo(page, 50);
  await page.focus("#tab-code");
  const stops = [];
  for (let i = 0; i < 14; i++) {
    await page.keyboard.press("Tab");
    stops.push(
      await page.evaluate(() => document.activeElement?.id || document.activeElement?.className),
    );
    if (!/cm-content/.test(`${stops.at(-1)}`)) continue;
    await page.keyboard.type("// k v l ?\n");
    await after(page, () => page.keyboard.press("Control+Enter"));
  }
  assert.match(stops.join(), /share,run,bot-menu,.*cm-content.*,open,save/);
  assert.equal(await codeOf(page), `// k v l ?\n${STARTER}`);
  await shown(page, 50);
  assert.equal(await page.inputValue("#fog"), "0");
  await page.focus("#tab-code");
  for (const key of ["ArrowRight", "ArrowRight", "Tab", "Tab", "Tab"])
    await page.keyboard.press(key);
  await after(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.textContent("#level"), "first-steps");
});

test("every panel fits every screen", async (t) => {
  const page = await enterSite(t, browser, site.url, { hasTouch: true, isMobile: true });
  for (const [screen, size] of Object.entries({
    ...SCREENS,
    "tablet-sideways": { width: 1024, height: 768 },
  })) {
    await page.setViewportSize(size);
    for (const tab of ["game", "campaign", "map", "code"]) {
      await page.tap(`#tab-${tab}`);
      await photograph(page, `playground-${screen}-${tab}`, true);
      const spilling = await page.evaluate(() =>
        [document.documentElement, ...document.querySelectorAll(".bench, .top")]
          .filter((it) => it.scrollWidth > it.clientWidth)
          .map((it) => it.id || it.className),
      );
      assert.deepEqual(spilling, [], `${screen}, ${tab}`);
      assert.deepEqual(
        await smallTargets(page, "#workshop :is(.row, .top, #seats) > :is(button, select)"),
        [],
      );
    }
    const [map, editor] = await Promise.all(
      ["#map", "#editor"].map((it) => page.locator(it).boundingBox()),
    );
    assert.ok(map && editor && map.width > 250 && map.height > 150 && editor.height > 150, screen);
  }
});
