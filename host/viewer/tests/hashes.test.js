// The committed module, which is 32-bit WebAssembly, against the native build. No browser is needed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Match } from "../page/match.js";
import { CROWD, chunksOf, folder, KEYFRAME_CHUNK, ROOT, report } from "./support.js";

const module = await WebAssembly.compile(readFileSync(new URL("../core.wasm", import.meta.url)));

/** Opens a replay, and checks all of it. @param {string} path */
async function surveyed(path) {
  const match = await Match.open(module, readFileSync(path), false);
  match.survey(Number.POSITIVE_INFINITY);
  return match;
}

test("the module replays every golden match to the native build's final hash", async () => {
  const golden = join(ROOT, "tests", "golden");
  const names = readdirSync(golden).filter((name) => name.endsWith(".orb"));
  assert.notEqual(names.length, 0);
  for (const name of names) {
    const { ticks, hash } = report("replay", join(golden, name));
    const { progress } = await surveyed(join(golden, name));
    const first = name === "clip.orb" ? 60 : 0;
    const expected = { first, checked: ticks, last: ticks, hash, problem: null, cutOff: null };
    assert.deepEqual(progress, { ...expected, gaps: [], seat: null }, name);
  }
});

test("seeking in any order shows what the command line does", async () => {
  const seed = "18446744073709551615";
  report(`run miner wanderer --seed ${seed} --ticks 700 --out seek.orb`);
  const match = await surveyed(join(folder, "seek.orb"));
  assert.equal(match.about.seed, seed);
  for (const tick of [700, 0, 257, 256, 255, 699, 16, 17]) {
    assert.ok(match.seek(tick, Number.POSITIVE_INFINITY));
    const native = report(`replay seek.orb --at ${tick}`);
    const { hash, players } = match.core.ask("moment", { seat: 0 });
    assert.deepEqual([hash, players[0].score], [native.hash, `${native.players[0].score}`]);
  }
  const { samples } = match.core.ask("history");
  assert.deepEqual([samples[0].tick, samples.at(-1)?.tick], [0, 700]);
  assert.ok(samples.length <= 512);
});

test("a log that arrives in pieces plays as the whole file does", async () => {
  const { hash } = report("run miner miner --seed 3 --ticks 600 --no-scripts --out pieces.orb");
  const file = readFileSync(join(folder, "pieces.orb"));
  // The last piece is only the end of the end record, so it adds no tick.
  const cuts = [0.6, 0.8].map((part) => Math.floor(file.length * part)).concat(file.length - 1);
  const match = await Match.open(module, file.subarray(0, cuts[0]), true);
  for (const [i, cut] of cuts.entries()) {
    match.survey(Number.POSITIVE_INFINITY);
    assert.ok(match.isGrowing && match.seek(match.progress.last, Number.POSITIVE_INFINITY));
    match.append(file.subarray(cut, cuts[i + 1]));
  }
  match.survey(Number.POSITIVE_INFINITY);
  assert.deepEqual([match.progress.hash, match.isGrowing], [hash, false]);
});

test("a file is sought by its keyframes before any of it is checked", async () => {
  report(`run ${CROWD} --seed 1 --ticks 20000 --out long.orb`);
  const match = await Match.open(module, readFileSync(join(folder, "long.orb")), false);
  for (const tick of [20_000, 9000, 19_000]) {
    assert.ok(match.core.ask("seek", { tick, ticks: 2000 }));
    const { hash, keyframe } = match.core.ask("moment", { seat: 0 });
    assert.equal(hash, report(`replay long.orb --at ${tick}`).hash);
    assert.ok(keyframe !== null && keyframe < tick && keyframe > tick - 2000, `${keyframe}`);
  }
  assert.equal(match.core.ask("survey", { ticks: 0 }).checked, null);
});

test("a live log plays on through its keyframes and its index", async () => {
  const { hash } = report(`run ${CROWD} --seed 2 --ticks 8000 --no-scripts --out grows.orb`);
  const chunks = chunksOf(readFileSync(join(folder, "grows.orb")));
  const keyframe = chunks.findIndex(([kind]) => kind === KEYFRAME_CHUNK);
  assert.ok(keyframe > 0);
  const match = await Match.open(module, Buffer.concat(chunks.slice(0, keyframe)), true);
  for (const chunk of chunks.slice(keyframe)) {
    assert.ok(match.isGrowing);
    match.append(chunk);
    match.survey(Number.POSITIVE_INFINITY);
    assert.ok(match.seek(match.progress.last, Number.POSITIVE_INFINITY));
    assert.equal(match.core.ask("moment", { seat: 0 }).hash, match.progress.hash);
  }
  const { checked, gaps } = match.progress;
  assert.deepEqual([match.progress.hash, checked, gaps, match.isGrowing], [hash, 8000, [], false]);
});

test("checkpoints of a large map stay within their memory", async () => {
  // A whole copy of this map is 12 MiB, and one every 16 ticks would make 1.5 GiB.
  report("run idle --seed 1 --ticks 2000 --set size=1024 --set creatures=0 --out large.orb");
  const match = await surveyed(join(folder, "large.orb"));
  assert.ok(match.seek(1234, Number.POSITIVE_INFINITY));
  const { hash } = match.core.ask("moment", { seat: 0 });
  assert.equal(hash, report("replay large.orb --at 1234").hash);
  // However far apart the checkpoints are, a step back has few ticks to play.
  assert.ok(match.core.ask("seek", { tick: 1233, ticks: 32 }));
  assert.equal(
    match.core.ask("moment", { seat: 0 }).hash,
    report("replay large.orb --at 1233").hash,
  );
  assert.ok(match.core.memoryBytes < 352 * 2 ** 20, `${match.core.memoryBytes} bytes`);
});
