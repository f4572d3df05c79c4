// The playground's links, which anyone can make up.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { readPlay, writeLink } from "../page/playground/link.js";

const PLAY = {
  level: "a&b=c",
  pack: Uint8Array.of(0, 255, 62, 63),
  settings: { size: "32" },
  seed: "18446744073709551615",
  map: "1.#.2\n",
  players: [
    { name: "größer 🚀", params: "a=1", script: { source: "// </script>\u2028" } },
    { name: "miner", params: "", script: { builtin: "miner" } },
    { name: "theirs", params: "", script: { wasm: Uint8Array.of(0, 97) } },
  ],
  own: 1,
};
const VIEW = { tick: 7, fog: 2 };

/** @param {unknown} contents */
function linkOf(contents) {
  return `#level=mining&seed=1&play=${deflateSync(JSON.stringify(contents)).toString("base64url")}`;
}

test("a link gives back all that went in", async () => {
  assert.deepEqual(await readPlay(await writeLink(PLAY, "abc", VIEW)), { play: PLAY, hash: "abc" });
  assert.equal(await readPlay("#tick=3"), null);
});

test("a link that is cut or changed anywhere is refused", async () => {
  const link = await writeLink(PLAY, null, VIEW);
  for (let at = link.indexOf("play=") + 5; at < link.length - 1; at++) {
    await assert.rejects(readPlay(link.slice(0, at)), /damaged/);
    const changed = link.slice(0, at) + (link[at] === "A" ? "g" : "A") + link.slice(at + 1);
    // A few bits of a deflate stream are padding.
    const read = await readPlay(changed).catch((error) => assert.match(error.message, /damaged/));
    if (read) assert.deepEqual(read.play, PLAY);
  }
});

test("a made-up link is refused, with the cause", async () => {
  const sound = {
    version: 1,
    pack: null,
    settings: {},
    map: null,
    players: PLAY.players.slice(0, 2),
    own: 0,
    hash: null,
  };
  assert.ok(await readPlay(linkOf(sound)));
  const faults = [
    { own: 3 },
    { own: 0.5 },
    { players: [] },
    { players: [{}] },
    { players: "ab" },
    { map: 1 },
  ];
  for (const fault of [
    ...faults,
    { settings: { a: 1 } },
    { pack: "!" },
    { map: ".".repeat(5 << 20) },
  ]) {
    await assert.rejects(readPlay(linkOf({ ...sound, ...fault })), /damaged/);
  }
  await assert.rejects(readPlay(linkOf(null)), /damaged/);
  await assert.rejects(readPlay(linkOf({ version: 2 })), /newer Orebit/);
  await assert.rejects(readPlay(`#play=${"A".repeat(64_000)}`), /longer than any/);
});

test("what is too large for a link is named", async () => {
  const map = crypto.getRandomValues(new Uint8Array(60_000)).join("");
  await assert.rejects(writeLink({ ...PLAY, map }, null, VIEW), /^Error: the map is too large/);
});
