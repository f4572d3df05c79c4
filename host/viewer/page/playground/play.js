// All that decides a match, and what its result means for one seat.

import { grouped } from "../dom.js";
import { fetchModule } from "./modules.js";

/** @import { Setup, Summary } from "./worker.js" */

/**
 * `pack` is null for the built-in levels. `own` is the seat of the editor's bot, or 0 if it has none.
 * @typedef {{ builtin: string } | { source: string } | { wasm: Uint8Array }} Script
 * @typedef {{ name: string, params: string, script: Script }} Player
 * @typedef {{ level: string, pack: Uint8Array | null, settings: Record<string, string>, seed: string,
 *   map: string | null, players: Player[], own: number }} Play
 */

/** @param {Script} script */
async function codeOf(script) {
  if ("builtin" in script) return fetchModule(script.builtin);
  return "source" in script ? script.source : script.wasm;
}

/** @param {Player} player */
function paramsOf({ name, params }) {
  const given = params.split(",").filter((param) => param.trim());
  return given.map((param) => {
    const [, ...pair] = param.match(/^(.*?)=(.*)$/s) ?? [];
    if (pair.length > 0) return pair.map((side) => side.trim());
    throw new Error(`${name}'s parameter \`${param.trim()}\` must be NAME=VALUE, as in fleet=10`);
  });
}

/** Fetches what a match needs. @param {Play} play @returns {Promise<Setup>} */
export async function setUp({ level, pack, settings, seed, map, players }) {
  const seats = players.map((player) => ({ name: player.name, params: paramsOf(player) }));
  const scripts = [pack ?? fetchModule("levels"), ...players.map(({ script }) => codeOf(script))];
  return { level, settings, seed, map, seats, scripts: await Promise.all(scripts) };
}

/** @param {any} a @param {any} b @returns {boolean} */
function isEqual(a, b) {
  if (a === b) return true;
  if (!(a instanceof Object && b instanceof Object) || a instanceof Uint8Array) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isEqual(a[key], b[key]));
}

/** Whether two matches start from the same world. @param {Play} a @param {Play} b */
export function isSameWorld(a, b) {
  return isEqual({ ...a, players: [], own: 0 }, { ...b, players: [], own: 0 });
}

/** Whether they are the same match, whatever their players are called. @param {Play} a @param {Play} b */
export function isSameMatch(a, b) {
  const [ours, theirs] = [a, b].map((it) =>
    it.players.map(({ params, script }) => [params, script]),
  );
  return isSameWorld(a, b) && isEqual(ours, theirs);
}

/**
 * How a seat did. `gap` is its lead over its best rival, or with none its score.
 * @param {Summary} summary @param {number} seat
 */
export function resultOf({ players, verdict, ticks }, seat) {
  const own = players[seat - 1];
  const rivals = players.filter((it) => it !== own && (it.team === null || it.team !== own.team));
  const best = rivals.sort((a, b) => a.rank - b.rank).at(0);
  const [score, theirs] = [own, best].map((player) => BigInt(player?.score ?? 0));
  const gap = Number(score - theirs);
  if (best) {
    const word = ["Won", "Drew", "Lost"][Math.sign(own.rank - best.rank) + 1];
    return { word, gap, text: `${word}, ${grouped(score)} to ${grouped(theirs)}` };
  }
  const word = verdict === "won" ? "Won" : verdict === "lost" ? "Lost" : "Played";
  const text = word === "Played" ? `Scored ${grouped(score)}` : `${word} on tick ${grouped(ticks)}`;
  return { word, gap, text };
}
