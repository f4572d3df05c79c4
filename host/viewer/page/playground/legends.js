// The symbols of each level that takes a map, and how the painter shows them. docs/games.md has
// their meanings.

import { FLOOR, ROCK, WALL } from "../scene.js";

/** @import { Kind, Layout } from "../core.js" */

/**
 * `look` is as `readTile` takes it. `images` are what its mirror images become: itself, the one
 * opposite, and then those across and below. With `isSingle`, a map has only one of it.
 * @typedef {{ symbol: string, name: string, look: number, entity?: { kind: number, owner: number },
 *   images?: string, isSingle?: boolean }} Brush
 * @typedef {{ level: string, brushes: Brush[], layout: Layout, blank: string }} Legend
 */

/** @param {number} terrain */
function lookOf(terrain, hardness = 0, ore = 0) {
  return (terrain | (hardness << 8) | ((32 - Math.clz32(ore)) << 24)) >>> 0;
}

/** @param {string} name @param {string} sprite @param {Partial<Kind>} traits @returns {Kind} */
function kindOf(name, sprite, traits) {
  const appearance = { sprite, colour: null, picture: null };
  const flags = { solid: true, unit: false, banks: false, moves: false, fights: false };
  return { name, look: name[0], health: 1, cargo: 0, appearance, ...flags, ...traits };
}

/** @param {Partial<Layout>} parts @returns {Layout} */
function layoutOf(parts) {
  const lists = { kinds: [], tileTags: [], teams: [], statuses: [], verbs: [], actions: [] };
  const flags = { hasOre: true, hasBank: true, hasCover: false };
  return { revision: 1, width: 1, height: 1, cell: 4, ...lists, ...flags, ...parts };
}

/** Open floor, with a few symbols near two corners. @param {string} first @param {string} second */
function blankOf(first, second) {
  const rows = Array.from({ length: 16 }, () => ".".repeat(24));
  rows[2] = `..${first}`.padEnd(24, ".");
  rows[13] = `${second}..`.padStart(24, ".");
  return `${rows.join("\n")}\n`;
}

const floor = { symbol: ".", name: "floor", look: lookOf(FLOOR) };
const wall = { symbol: "#", name: "wall", look: lookOf(WALL) };
/** The first of the layout's tile tags. */
const WATER_LOOK = WALL | 128;

/** @type {Legend[]} */
export const LEGENDS = [
  {
    level: "mining",
    blank: blankOf("1..$$", "$$..2"),
    layout: layoutOf({
      kinds: [kindOf("base", "", { banks: true }), kindOf("creature", "", { moves: true })],
    }),
    brushes: [
      { symbol: "$", name: "ore", look: lookOf(FLOOR, 0, 400) },
      { symbol: "%", name: "rock", look: lookOf(ROCK, 2) },
      { symbol: "*", name: "rock with ore", look: lookOf(ROCK, 2, 400) },
      { symbol: "=", name: "hard rock", look: lookOf(ROCK, 5) },
      { symbol: "@", name: "rich vein", look: lookOf(ROCK, 5, 4500) },
      wall,
      floor,
      { ...floor, symbol: "c", name: "lair", entity: { kind: 1, owner: 0 } },
      ...["1234", "2143", "3412", "4321"].map((images, i) => ({
        ...floor,
        symbol: images[0],
        name: `home ${i + 1}`,
        entity: { kind: 0, owner: i + 1 },
        images,
        isSingle: true,
      })),
    ],
  },
  {
    level: "flags",
    blank: blankOf("R.rrrr", "bbbb.B"),
    layout: layoutOf({
      kinds: ["flag", "person"].map((sprite) => kindOf(sprite, sprite, { moves: true })),
      tileTags: [
        { appearance: { sprite: "", colour: null, picture: null }, background: "#12495e" },
      ],
    }),
    brushes: [
      wall,
      { symbol: "~", name: "water", look: WATER_LOOK },
      floor,
      // The second seat's colour is the redder one.
      {
        ...floor,
        symbol: "R",
        name: "red stand",
        entity: { kind: 0, owner: 2 },
        images: "RB",
        isSingle: true,
      },
      {
        ...floor,
        symbol: "B",
        name: "blue stand",
        entity: { kind: 0, owner: 1 },
        images: "BR",
        isSingle: true,
      },
      { ...floor, symbol: "r", name: "red runner", entity: { kind: 1, owner: 2 }, images: "rb" },
      { ...floor, symbol: "b", name: "blue runner", entity: { kind: 1, owner: 1 }, images: "br" },
    ],
  },
];

/** The legend that a map is drawn in. @param {string} text */
export function legendOf(text) {
  return LEGENDS[/[RBrb~]/.test(text) ? 1 : 0];
}
