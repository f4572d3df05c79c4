// Made-up links are refused or give a whole match. FUZZ_SECONDS has it run for so long.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import fc from "fast-check";
import { readPlay, writeLink } from "../page/playground/link.js";

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const LINK = readFileSync(
  new URL("../../../tests/golden/playground.link", import.meta.url),
  "utf8",
).trim();
const PACKED = Buffer.from(new URLSearchParams(LINK.slice(1)).get("play") ?? "", "base64url");
const JSON_BYTES = inflateSync(PACKED);
const FIELDS = [
  "version",
  "pack",
  "map",
  "settings",
  "players",
  "own",
  "hash",
  "name",
  "params",
  "script",
  "builtin",
  "source",
  "wasm",
  "length",
  "__proto__",
  "0",
];

/** @param {Uint8Array} packed */
const linkOf = (packed) => `#level=mining&seed=1&play=${Buffer.from(packed).toString("base64url")}`;

/** Some bytes overwritten. @param {Uint8Array} sound */
function edited(sound) {
  return fc
    .array(fc.tuple(fc.nat(sound.length - 1), fc.nat(255)), { maxLength: 4 })
    .map((edits) => {
      const bytes = Uint8Array.from(sound);
      for (const [place, byte] of edits) bytes[place] = byte;
      return bytes;
    });
}

/** The sound contents, with some fields at any depth replaced by any JSON. */
const reshaped = fc
  .dictionary(fc.constantFrom(...FIELDS), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 })
  .map((changes) =>
    JSON.stringify(
      JSON.parse(`${JSON_BYTES}`, (key, value) =>
        Object.hasOwn(changes, key) ? changes[key] : value,
      ),
    ),
  );

const links = fc.oneof(
  fc.string({ unit: "binary" }).map((text) => `#play=${text}`),
  edited(Buffer.from(LINK)).map((bytes) => Buffer.from(bytes).toString()),
  edited(PACKED).map(linkOf),
  edited(JSON_BYTES).map((bytes) => linkOf(deflateSync(bytes))),
  reshaped.map((json) => linkOf(deflateSync(json))),
);

test("any link is refused with its cause, or gives a match that can be shared again", async (t) => {
  let [tried, accepted] = [0, 0];
  const property = fc.asyncProperty(links, async (link) => {
    tried++;
    const read = await readPlay(link).catch((error) =>
      assert.match(error.message, /damaged|newer Orebit/),
    );
    if (!read) return;
    accepted++;
    assert.ok(Array.isArray(read.play.players) && read.play.own <= read.play.players.length);
    assert.deepEqual(
      await readPlay(await writeLink(read.play, read.hash, { tick: 0, fog: 0 })),
      read,
    );
  });
  const end = Date.now() + 1000 * SECONDS;
  do await fc.assert(property, { numRuns: 500, ...(SECONDS ? {} : { seed: 1 }) });
  while (Date.now() < end);
  t.diagnostic(`${tried} links, of which ${accepted} were accepted`);
  assert.ok(accepted > 0 && accepted < tried);
});
