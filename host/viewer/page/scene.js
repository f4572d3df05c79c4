// All that the map knows of a match. `viewer-module/src/scene.rs` writes these records.

/** @import { Area, Effect, Layout, Place } from "./core.js" */

/**
 * A world at one tick. `step` asks for only every so many tiles of every so many rows.
 * @typedef {object} Scene
 * @property {Layout} about
 * @property {(area: Area, step: number) => Uint32Array} tiles Looks, for {@link readTile}.
 * @property {(area: Area, step: number) => Uint8Array | null} sight 0 where unseen, 1 where seen,
 *   and 2 where cover hides entities. Null with no fog.
 * @property {(area: Area) => Int32Array} [entities] Records, for {@link readEntities}.
 * @property {(area: Area) => (number | undefined)[]} [numbersIn] What a console calls each of those.
 * @property {(area: Area) => Entity[]} [figures] In their stead, entities that move on each frame.
 * @property {(area: Area) => Effect[]} effects What happened in the tick.
 */

/**
 * In its tick it went from `from` by `via` to `at`. It faces so many quarter turns from north.
 * `statuses` has a bit for each row of the rules'. The map gives it a `corner` of a shared tile.
 * @typedef {{ at: Place, via: Place, from: Place, owner: number, kind: number, home: boolean,
 *   health: number, cargo: number, statuses: number, facing: number, corner?: number,
 *   number?: number }} Entity
 */

export const FLOOR = 0;
export const ROCK = 1;
export const WALL = 2;
export const OUTSIDE = 3;

/** @param {number} look */
export function terrainOf(look) {
  return look & 127;
}

/**
 * `ore` is the number of binary digits in the tile's ore. If it `hasTileTag`, its `tag` is a row of
 * the layout's `tileTags`.
 * @param {number} look
 */
export function readTile(look) {
  return {
    terrain: terrainOf(look),
    hasTileTag: (look & 128) !== 0,
    hardness: (look >> 8) & 255,
    tag: (look >> 16) & 255,
    ore: look >>> 24,
  };
}

/** @param {Int32Array} words */
export function readEntities(words) {
  /** @type {Entity[]} */
  const entities = [];
  for (let i = 0; i < words.length; i += 12) {
    entities.push({
      at: [words[i], words[i + 1]],
      via: [words[i + 2], words[i + 3]],
      from: [words[i + 4], words[i + 5]],
      owner: words[i + 6],
      kind: words[i + 7],
      home: (words[i + 8] & 1) === 1,
      health: words[i + 9],
      cargo: words[i + 10],
      statuses: words[i + 11],
      facing: 2,
    });
  }
  return entities;
}

/** @param {Place} a @param {Place} b */
export function same(a, b) {
  return a[0] === b[0] && a[1] === b[1];
}

/** @param {Place} a @param {Place} b @param {number} part @returns {Place} */
export function between(a, b, part) {
  return [a[0] + (b[0] - a[0]) * part, a[1] + (b[1] - a[1]) * part];
}

/** Where an entity is, `phase` of the way through its tick. @param {Entity} entity @param {number} phase */
export function placeOf({ at, via, from }, phase) {
  if (phase >= 1) return at;
  if (same(from, via)) return between(from, at, phase);
  // At an even pace, however far apart the three are.
  const first = stepsBetween(from, via);
  const turn = first / (first + stepsBetween(via, at));
  if (phase < turn) return between(from, via, phase / turn);
  return between(via, at, (phase - turn) / (1 - turn));
}

/** @param {Place} a @param {Place} b */
export function stepsBetween(a, b) {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/** A steady number from 0 to 1 for some integers, to scatter things by. */
export function scatter(a = 0, b = 0, c = 0) {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b, 0x165667b1) ^ Math.imul(c + 1, 0x2545f491);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
