// The playground plays just what `orebit run` does. This runs in Firefox too.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after as afterAll, test } from "node:test";
import {
  after,
  chooseLevel,
  enterSite,
  hostSite,
  keepReplay,
  lastHash,
  resultOf,
  run,
  STARTER,
  source,
  write,
} from "./playground.js";
import { drop, folder, launch, orebit, ROOT, report, says, viewerOf } from "./support.js";

/** @import { Page } from "playwright-core" */

const GOLDEN = join(ROOT, "tests/golden");
const [site, browser] = await Promise.all([hostSite(), launch()]);
afterAll(() => browser.close());

/** @param {Page} page @param {string} path */
function dropFile(page, path) {
  return after(page, () => drop(page, path.replace(/.*\//, ""), readFileSync(path)));
}

/** The browser's replay must be `orebit run`'s in every command, unit of fuel and hash. @param {Page} page @param {string} words */
async function assertSameAs(page, words) {
  await keepReplay(page, "browser.orb");
  orebit("verify browser.orb --rerun");
  const native = report(`run ${words} --out native.orb`);
  orebit("diff browser.orb native.orb");
  assert.equal(await lastHash(page), native.hash);
  return native;
}

test("the first match is the one that `orebit run` plays", async (t) => {
  const page = await enterSite(t, browser, site.url);
  writeFileSync(join(folder, "bot.js"), STARTER);
  const { players } = await assertSameAs(page, "bot.js miner --seed 1");
  const scores = players.map((/** @type {any} */ it) => it.score.toLocaleString("en"));
  assert.equal(await page.textContent("#result"), `Lost, ${scores.join(" to ")}`);
});

test("the golden matches run again to the same commands, fuel, faults and hashes", async (t) => {
  const page = await enterSite(t, browser, site.url);
  const lacking = {
    "clip.orb": /starts at tick|from tick 0/,
    "tour-bare.orb": /recorded without it/,
  };
  const names = readdirSync(GOLDEN).filter((name) => name.endsWith(".orb"));
  assert.ok(names.length >= 12);
  for (const name of [...names, "uninitialized/unstarted.orb"]) {
    const result = await dropFile(page, join(GOLDEN, name));
    const why = `${await page.textContent("#mistake")}`;
    if (name in lacking) assert.match(why, Reflect.get(lacking, name));
    else assert.match(result, /did just what it says/, `${name}: ${why}`);
  }
});

/** @param {string} tick @param {string} more */
function bot(tick, more = "") {
  return `(module (import "orebit_v1" "log" (func $log (param i32 i32)))
    (import "orebit_v1" "submit" (func $submit (param i32 i32 i32) (result i32)))
    (import "orebit_v1" "panic" (func $panic (param i32 i32)))
    (memory (export "memory") 1) ${more} (func $tick (export "tick") (local $n i32) ${tick}))`;
}

/** @param {number} times @param {string} body */
function repeat(times, body) {
  return `(loop ${body} (br_if 0 (i32.ne (i32.const ${times})
    (local.tee $n (i32.add (local.get $n) (i32.const 1))))))`;
}

/** It makes a frame count for more than it takes, so that the meter stops a recursion first. */
const PADDING = "(drop (i32.eqz (i32.const 0)))".repeat(300);
const TABLE = "(table 2 funcref) (elem (i32.const 0) $log)";
/** Each with the kind of fault that it has, if any. @type {[string, string | null][]} */
const HOSTILE = [
  [bot("(loop (br 0))"), "fuel"],
  [bot(`${PADDING} (call $tick)`), "stack"],
  [bot(`${PADDING} (call_indirect (i32.const 0))`, "(table funcref (elem $tick))"), "stack"],
  [bot("(loop (drop (memory.grow (i32.const 1))) (br 0))"), "fuel"],
  [bot("(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))"), "fuel"],
  [bot("(memory.fill (i32.const 9) (i32.const 0) (i32.const 65536))"), "trap"],
  [bot("(memory.init 0 (i32.const 0) (i32.const 1) (i32.const 1))", '(data "x")'), "trap"],
  [bot("(i32.store (i32.const -4) (i32.const 0))"), "trap"],
  [bot("unreachable"), "trap"],
  [bot("(call_indirect (i32.const 0))", TABLE), "trap"],
  [bot("(call_indirect (i32.const 1))", TABLE), "trap"],
  [bot("(call_indirect (i32.const 2))", TABLE), "trap"],
  [bot("(local.set $n (i32.div_u (i32.const 1) (local.get $n)))"), "trap"],
  [bot("(local.set $n (i32.rem_s (i32.const 1) (local.get $n)))"), "trap"],
  [bot("(local.set $n (i32.div_s (i32.const 0x80000000) (i32.const -1)))"), "trap"],
  [bot("(local.set $n (i32.trunc_f32_s (f32.const nan)))"), "trap"],
  [bot("(local.set $n (i32.trunc_f64_u (f64.const 1e30)))"), "trap"],
  [bot("(call $log (i32.const -1) (i32.const 2))"), "trap"],
  [
    bot("(call $panic (i32.const 0) (i32.const 8))", '(data (i32.const 0) "<b>\\1b[2J\\ff")'),
    "panic",
  ],
  [bot("", "(func $start (loop (br 0))) (start $start)"), "fuel"],
  [bot(repeat(20_000, "(call $log (i32.const 0) (i32.const 1000))")), null],
  [bot(repeat(5000, "(drop (call $submit (i32.const 0) (local.get $n) (i32.const 32)))")), null],
  [bot("(loop (br_if 0 (i32.ne (memory.grow (i32.const 64)) (i32.const -1))))"), null],
  // It loops as often as a NaN's bits say, so that its fuel gives them away.
  [
    bot(
      `(local.set $n (i32.shr_u (i32.reinterpret_f32 (f32.div (f32.const 0) (f32.load (i32.const 0)))) (i32.const 22))) ${repeat(2000, "")}`,
    ),
    null,
  ],
];

test("hostile scripts fault as they do natively", async (t) => {
  const page = await enterSite(t, browser, site.url);
  for (let first = 0; first < HOSTILE.length; first += 4) {
    const four = HOSTILE.slice(first, first + 4);
    for (const [i, [text]] of four.entries()) writeFileSync(join(folder, `${i}.wat`), text);
    const { players } = report("run 0.wat 1.wat 2.wat 3.wat --seed 1 --ticks 12 --out hostile.orb");
    const kinds = players.map((/** @type {any} */ it) => it.faults[0]?.kind ?? null);
    assert.deepEqual(
      kinds,
      four.map(([, kind]) => kind),
    );
    const result = await dropFile(page, join(folder, "hostile.orb"));
    assert.match(result, /did just what/, `from ${first}: ${await page.textContent("#mistake")}`);
  }
});

test("a stack that the browser lacks is an error, and the next match plays", async (t) => {
  const page = await enterSite(t, browser, site.url);
  writeFileSync(join(folder, "deep.wat"), bot("(call $tick)"));
  orebit("run deep.wat --seed 1 --ticks 2 --out deep.orb");
  const outcomes = [await dropFile(page, join(folder, "deep.orb"))];
  outcomes.push(`${await page.textContent("#mistake")}`);
  // Which it is depends on the size of the browser's stack and of its frames.
  assert.match(outcomes.join(), /did just what|ran out of stack before the meter did/);

  const recursive = "const down = (n) => down(n + 1) + 1;\nexport const tick = () => down(0);\n";
  await chooseLevel(page, "first-steps");
  if ((await run(page, recursive)) === "No result") {
    await says(page, "#mistake", "ran out of stack before the meter did");
  } else {
    writeFileSync(join(folder, "bot.js"), recursive);
    await assertSameAs(page, "bot.js --level first-steps --seed 1");
  }
  assert.match(await run(page, source("bots/solutions/js/first-steps.js")), /^Won/);
});

test("dropped modules play, with the faults and backtraces that they have natively", async (t) => {
  const page = await enterSite(t, browser, site.url);
  const [level, module] = ["level", "bot"].map((name) => join(GOLDEN, `modules/${name}.wasm`));
  await dropFile(page, level);
  await dropFile(page, module);
  await after(page, () => page.selectOption("#seat-1", "guest:bot"));
  await page.locator("#params-1").pressSequentially("panic_at = 50,");
  await after(page, () => page.keyboard.press("Enter"));
  const { players } = await assertSameAs(
    page,
    `${module},panic_at=50 ${module} --level ${level} --seed 1`,
  );
  assert.ok(players[0].faults[0].backtrace.length > 1);
  assert.deepEqual(report("replay browser.orb").players[0].faults, players[0].faults);
});

test("a bot cannot reach the page, and one that never returns does not hold it up", async (t) => {
  const page = await enterSite(t, browser, site.url);
  const names = [
    "window",
    "self",
    "document",
    "fetch",
    "postMessage",
    "importScripts",
    "WebAssembly",
  ];
  await chooseLevel(page, "first-steps");
  await run(
    page,
    `export function init() {
    console.log(${JSON.stringify(names)}.filter((name) => name in globalThis).length, "<img src=x>");
  }
  export function tick() {}`,
  );
  assert.equal(await page.textContent("#log span + span"), "0 <img src=x>");
  assert.equal(await page.locator("#log img").count(), 0);

  await chooseLevel(page, "frontier");
  await write(page, "export function tick() {\n  for (;;) {}\n}\n");
  await page.click("#run");
  await says(page, "#mistake", "On tick 1: burned more fuel");
  await viewerOf(page);
  assert.match(`${await page.textContent("#result")}`, /^Running/);
  assert.match(await chooseLevel(page, "first-steps"), /^Lost/);
});

test("each level of the campaign is lost by its starter, and won by its solution", async (t) => {
  const page = await enterSite(t, browser, site.url);
  const levels = report("levels").filter((/** @type {any} */ it) => /^Campaign/.test(it.summary));
  await page.check("#tab-campaign");
  let begin = () => page.click("#levels button >> nth=0");
  for (const [i, { name }] of levels.entries()) {
    assert.match(await after(page, begin), /^Lost/, name);
    assert.equal(await page.textContent("#mission-name"), `${i + 1}. ${name}`);
    await says(page, "#mission-goal", /\d ticks/);
    assert.deepEqual(
      [await page.isVisible("#mistake"), await page.isVisible("#next-level")],
      [false, false],
    );
    assert.ok(`${await page.textContent("#hint-text")}`.length > 40);
    assert.match(await run(page, source(`bots/solutions/js/${name}.js`)), /^Won/, name);
    begin = () => page.click("#next-level");
  }
  await page.reload();
  await resultOf(page);
  await page.check("#tab-campaign");
  await says(page, "#record", `${levels.length} of ${levels.length} won`);
});
