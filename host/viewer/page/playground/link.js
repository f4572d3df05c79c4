// A match as an address's fragment: `#level=…&seed=…&tick=…&play=…`. docs/formats.md has the format.
// It needs no page, so tests run it in Node too.

import { fromBase64, toBase64 } from "../base64.js";

/** @import { Play, Player, Script } from "./play.js" */

const VERSION = 1;
/** Browsers take more, but little that carries a link between people does. */
export const MAX_LINK_LENGTH = 64_000;
const MAX_JSON_BYTES = 4 << 20;
const MAX_PLAYERS = 16;

/** @param {Uint8Array} bytes */
function toText(bytes) {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function toBytes(text) {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}

/** @param {BlobPart} input @param {GenericTransformStream} stream */
function through(input, stream) {
  return new Response(new Blob([input]).stream().pipeThrough(stream)).blob();
}

/**
 * Throws if it is too large.
 * @param {Play} play @param {string | null} hash The match's last, if it is known.
 * @param {{ tick: number, fog: number }} view
 */
export async function writeLink(play, hash, { tick, fog }) {
  const { level, seed, ...rest } = play;
  const parts = [
    { what: "the level's module", size: play.pack?.length ?? 0 },
    { what: "the map", size: play.map?.length ?? 0 },
    ...play.players.map(({ name, script }) => ({
      what: `the bot “${name}”`,
      size: "wasm" in script ? script.wasm.length : "source" in script ? script.source.length : 0,
    })),
  ].sort((a, b) => b.size - a.size);
  const tooLarge = new Error(
    `${parts[0].what} is too large for a link, which holds ${MAX_LINK_LENGTH.toLocaleString("en")} characters once compressed. Save the replay, and send that`,
  );
  if (parts.reduce((sum, { size }) => sum + size, 0) > MAX_JSON_BYTES / 4) throw tooLarge;
  const json = JSON.stringify({ version: VERSION, ...rest, hash }, (_, value) =>
    value instanceof Uint8Array ? toText(value) : value,
  );
  const packed = await through(json, new CompressionStream("deflate"));
  const fields = new URLSearchParams({ level, seed, tick: `${tick}` });
  if (fog) fields.set("fog", `${fog}`);
  fields.set("play", toText(new Uint8Array(await packed.arrayBuffer())));
  const link = `#${fields}`;
  if (link.length > MAX_LINK_LENGTH) throw tooLarge;
  return link;
}

/** @param {unknown} isSo @returns {asserts isSo} */
function expect(isSo) {
  if (!isSo) throw new TypeError("a field of the link is wrong");
}

/** @param {unknown} value */
function text(value) {
  expect(typeof value === "string");
  return value;
}

/** @param {any} script @returns {Script} */
function readScript({ builtin, source, wasm }) {
  if (builtin !== undefined) return { builtin: text(builtin) };
  return source === undefined ? { wasm: toBytes(text(wasm)) } : { source: text(source) };
}

/** @param {any} player @returns {Player} */
function readPlayer({ name, params, script }) {
  return { name: text(name), params: text(params), script: readScript(script) };
}

/** Gives null if the fragment holds no match, and throws if it holds a bad one. @param {string} fragment */
export async function readPlay(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has("play")) return null;
  if (fragment.length > MAX_LINK_LENGTH) throw new Error("it is longer than any that Orebit makes");
  let version = VERSION;
  try {
    const json = await through(
      toBytes(text(fields.get("play"))),
      new DecompressionStream("deflate"),
    );
    expect(json.size <= MAX_JSON_BYTES);
    const { pack, settings, map, players, own, hash, ...rest } = JSON.parse(await json.text());
    version = rest.version;
    expect(version === VERSION && players.length > 0 && players.length <= MAX_PLAYERS);
    expect(Number.isInteger(own) && own >= 0 && own <= players.length);
    /** @type {Play} */
    const play = {
      level: text(fields.get("level")),
      pack: pack === null ? null : toBytes(text(pack)),
      settings: Object.fromEntries(Object.entries(settings).map(([name, it]) => [name, text(it)])),
      seed: text(fields.get("seed")),
      map: map === null ? null : text(map),
      players: players.map(readPlayer),
      own,
    };
    return { play, hash: hash === null ? null : text(hash) };
  } catch {
    const isNewer = version > VERSION;
    throw new Error(
      isNewer ? "a newer Orebit made it" : "it is damaged, or was cut short on its way",
    );
  }
}
