// The map alone, on made-up scenes, since no built-in level uses every look.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { colourOf, emblemOf, useTeams } from "../page/palette.js";
import { launch, ROOT } from "./support.js";

/** @import { Appearance, Layout } from "../page/core.js" */

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();
const { outputFiles } = await build({
  entryPoints: [join(ROOT, "host/viewer/page/map.js")],
  bundle: true,
  globalName: "mapModule",
  write: false,
});
await page.addScriptTag({ content: outputFiles[0].text });

const GREEN = "#00ff00";
const BLUE = "#0000ff";
const rules = readFileSync(join(ROOT, "core/abi/src/rules/appearance.rs"), "utf8");
const SPRITES = [...rules.matchAll(/= [1-9]\d* => "(\w{2,})"/g)].map(([, name]) => name);

/** @param {Partial<Appearance>} parts @returns {Appearance} */
function look(parts) {
  return { sprite: "automatic", colour: null, picture: null, ...parts };
}

/**
 * Draws a map of one tile, and gives its pixels as `#rrggbb`.
 * @param {{ tile?: Appearance, kinds?: Appearance[], statuses?: number, scale?: number }} scene
 *   One entity of each kind stands on the tile, and the last is solid.
 */
function draw({ tile = look({}), kinds = [], statuses = 0, scale = 64 }) {
  const traits = { name: "it", look: "?", health: 0, cargo: 0, unit: false, banks: false };
  /** @type {Partial<Layout>} */
  const about = {
    revision: 2,
    width: 1,
    height: 1,
    kinds: kinds.map((appearance, i) => {
      return { ...traits, solid: i === kinds.length - 1, moves: false, fights: false, appearance };
    }),
    tileTags: [{ appearance: tile, background: BLUE }],
    statuses: [{ name: "slow", stops: false }],
    cell: 4,
  };
  const entities = kinds.flatMap((_, kind) => [0, 0, 0, 0, 0, 0, 2, kind, 0, 0, 0, statuses]);
  return page.evaluate(
    ({ about, entities, scale }) => {
      const canvas = document.createElement("canvas");
      const map = new (Reflect.get(globalThis, "mapModule").MapView)(canvas);
      /** A wall with the first tile tag. @param {{ width: number, height: number }} area */
      const tiles = ({ width, height }) => new Uint32Array(width * height).fill(128 + 2);
      const nothing = { sight: () => null, effects: () => [] };
      map.camera.resize(scale, scale);
      map.show({ ...nothing, about, tiles, entities: () => Int32Array.from(entities) }, 0);
      map.camera.lookAt(0.5, 0.5, scale);
      map.draw(1, { weather: null, drawings: [], chosen: null, following: false });
      const data = canvas.getContext("2d")?.getImageData(0, 0, scale, scale).data ?? [];
      const hex = [...data].map((byte) => byte.toString(16).padStart(2, "0")).join("");
      return [...hex.matchAll(/(.{6})../g)].map(([, rgb]) => `#${rgb}`);
    },
    { about, entities, scale },
  );
}

/** @param {string[]} pixels */
function countGreen(pixels) {
  return pixels.filter((pixel) => /^#[0-7].[89a-f].[0-9a-b].$/.test(pixel)).length;
}

test("each sprite of the rules has its own drawing and takes its colour, on a kind and on a tile", async () => {
  assert.ok(SPRITES.length >= 14);
  const drawings = new Set([`${await draw({ kinds: [look({ colour: GREEN })] })}`]);
  for (const sprite of SPRITES) {
    const appearance = look({ sprite, colour: GREEN });
    for (const pixels of [await draw({ kinds: [appearance] }), await draw({ tile: appearance })]) {
      assert.ok(countGreen(pixels) > 100, sprite);
    }
    drawings.add(`${await draw({ kinds: [appearance] })}`);
  }
  assert.equal(drawings.size, SPRITES.length + 1);
});

test("a picture has its four inks, and its owner's colour unless it has its own", async () => {
  const picture = "..##oo++".repeat(8);
  const inks = (/** @type {string[]} */ pixels) => [4, 20, 36, 52].map((x) => pixels[640 + x]);
  const expected = (/** @type {string} */ colour) => [BLUE, colour, "#0b0b10", "#f4f4f8"];
  const green = look({ picture, colour: GREEN });
  assert.deepEqual(inks(await draw({ tile: green })), expected(GREEN));
  assert.deepEqual(inks(await draw({ kinds: [green] })), expected(GREEN));
  assert.deepEqual(inks(await draw({ kinds: [look({ picture })] })), expected(colourOf(2)));
});

test("tiles and kinds keep their colours from afar", async () => {
  const green = look({ sprite: "block", colour: GREEN });
  for (const scale of [2, 4, 7, 16]) {
    assert.ok(countGreen(await draw({ tile: green, scale })) > 0, `a tile at ${scale}`);
    assert.ok(countGreen(await draw({ kinds: [green], scale })) > 0, `a kind at ${scale}`);
  }
});

test("a flag shows on a crate that fills its tile, and so does a status", async () => {
  const crate = look({ sprite: "crate" });
  const flag = look({ sprite: "flag", colour: GREEN });
  assert.equal(countGreen(await draw({ kinds: [crate] })), 0);
  assert.ok(countGreen(await draw({ kinds: [flag, crate] })) > 30);
  assert.ok(countGreen(await draw({ kinds: [crate], statuses: 1 })) > 30);
});

test("team-mates differ in tint and emblem, and the next world starts afresh", () => {
  const alone = [colourOf(2), colourOf(6)];
  useTeams([
    { name: "a", colour: GREEN, seats: [1, 6] },
    { name: "b", colour: null, seats: [2, 3, 4, 5] },
  ]);
  assert.deepEqual([1, 6, 2].map(colourOf), [GREEN, "#5cff5c", alone[0]]);
  assert.notEqual(emblemOf(1), emblemOf(6));
  useTeams([]);
  assert.deepEqual([colourOf(2), colourOf(6)], alone);
});
