// How one tile looks.

import { clamp, newCanvas } from "./dom.js";
import { chosenSprite } from "./painters.js";
import { mix, shade } from "./palette.js";
import { FLOOR, OUTSIDE, ROCK, readTile, scatter, WALL } from "./scene.js";

/** @import { TileTag } from "./core.js" */

const FLOOR_COLOUR = [27, 25, 33];
const WALL_COLOUR = [42, 54, 82];
const ORE_COLOUR = [255, 190, 50];
/** For a tile's sprite that was given no colour. */
const SPRITE_COLOUR = "#8b8d98";
const TAG_COLOURS = [
  [70, 220, 170],
  [110, 160, 255],
  [240, 130, 200],
  [230, 230, 120],
];

/** Bits for the sides on which floor meets rock or wall. */
export const NORTH = 1;
export const EAST = 2;
export const SOUTH = 4;
export const WEST = 8;

/** @typedef {ReturnType<typeof readTile>} Tile */

/** From 0, for a trace of ore, to 1 for some thousands. @param {Tile} tile */
function richness({ ore }) {
  return clamp((ore - 5) / 8, 0, 1);
}

/** @param {Tile} tile */
function tagColour({ tag }) {
  return TAG_COLOURS[(tag - 1) % TAG_COLOURS.length];
}

/** @param {Tile} tile */
function bareColour(tile) {
  const rock = mix([106, 86, 72], [70, 62, 68], clamp((tile.hardness - 1) / 6, 0, 1));
  const colour = [FLOOR_COLOUR, rock, WALL_COLOUR][tile.terrain] ?? WALL_COLOUR;
  return tile.tag ? mix(colour, tagColour(tile), tile.terrain === FLOOR ? 0.09 : 0.3) : colour;
}

/** The mean colour of a tile that is drawn by its tag. @param {Tile} tile @param {TileTag} tileTag */
function meanColour(tile, tileTag) {
  const side = 8;
  const pen = newCanvas(side, side);
  pen.scale(side, side);
  paintTagged(pen, tile, tileTag, 0, 0);
  const { data } = pen.getImageData(0, 0, side, side);
  const sum = (/** @type {number} */ channel) =>
    data.reduce((total, value, i) => (i % 4 === channel ? total + value : total), 0);
  return [0, 1, 2].map((channel) => sum(channel) / side ** 2);
}

/** The tile as one pixel of image data. @param {number} look @param {TileTag[]} tileTags */
export function pixelOf(look, tileTags) {
  const tile = readTile(look);
  if (tile.terrain === OUTSIDE) return 0;
  const bare = tile.hasTileTag ? meanColour(tile, tileTags[tile.tag]) : bareColour(tile);
  const colour = mix(bare, ORE_COLOUR, tile.ore ? 0.05 + richness(tile) ** 2 * 0.6 : 0);
  // Muted, since from so far off an entity is a dot among as many others.
  const [r, g, b] = mix(colour, FLOOR_COLOUR, 0.4);
  return 0xff000000 | (b << 16) | (g << 8) | r;
}

/**
 * Paints a tile in the square from 0 to 1.
 * @param {CanvasRenderingContext2D} pen @param {number} look @param {number} edges
 * @param {number} variant Which of a few scatterings of grit and ore it has.
 * @param {TileTag[]} tileTags
 */
export function paintTile(pen, look, edges, variant, tileTags) {
  const tile = readTile(look);
  if (tile.terrain === OUTSIDE) return;
  if (tile.hasTileTag) paintTagged(pen, tile, tileTags[tile.tag], edges, variant);
  else paintTerrain(pen, tile, edges, variant);
  if (tile.ore) paintOre(pen, tile, variant);
}

/** @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {TileTag} tileTag @param {number} edges @param {number} variant */
function paintTagged(pen, tile, { appearance, background }, edges, variant) {
  const sprite = chosenSprite(appearance);
  const plain = (sprite ? null : appearance.colour) ?? background;
  if (plain) {
    pen.fillStyle = plain;
    pen.fillRect(0, 0, 1, 1);
    // So that steps can be counted.
    pen.fillStyle = "#ffffff07";
    if (tile.terrain === FLOOR) pen.fillRect(0.03, 0.03, 0.94, 0.94);
  } else {
    paintTerrain(pen, { ...tile, tag: 0 }, edges, variant);
  }
  pen.save();
  pen.translate(0.5, 0.5);
  // An entity may reach past its tile, but a tile may not.
  if (!sprite?.fills) pen.scale(0.75, 0.75);
  Object.assign(pen, { lineJoin: "round", lineCap: "round" });
  const colour = appearance.colour ?? SPRITE_COLOUR;
  const pose = { colour, owner: null, facing: 0, home: false, load: null, look: "", fights: false };
  sprite?.paint(pen, pose);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {number} edges @param {number} variant */
function paintTerrain(pen, tile, edges, variant) {
  pen.fillStyle = shade(tile.terrain === FLOOR ? bareColour(tile) : FLOOR_COLOUR);
  pen.fillRect(0, 0, 1, 1);
  if (tile.terrain === FLOOR) paintFloor(pen, tile, edges, variant);
  else paintBlock(pen, tile, edges, variant);
}

/** @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {number} edges @param {number} variant */
function paintFloor(pen, tile, edges, variant) {
  pen.fillStyle = "#ffffff07";
  pen.fillRect(0.03, 0.03, 0.94, 0.94);
  pen.fillStyle = "#ffffff10";
  for (let i = 0; i < variant % 3; i++) {
    pen.fillRect(
      scatter(variant, i, 1) * 0.8 + 0.1,
      scatter(variant, i, 2) * 0.8 + 0.1,
      0.06,
      0.04,
    );
  }
  if (edges & NORTH) {
    const shadow = pen.createLinearGradient(0, 0, 0, 0.45);
    shadow.addColorStop(0, "#0007");
    shadow.addColorStop(1, "#0000");
    pen.fillStyle = shadow;
    pen.fillRect(0, 0, 1, 0.45);
  }
  if (tile.tag) {
    pen.strokeStyle = shade(tagColour(tile), tile.tag === 1 ? 0 : -0.68);
    pen.lineWidth = 0.06;
    pen.beginPath();
    pen.roundRect(0.12, 0.12, 0.76, 0.76, 0.14);
    pen.stroke();
  }
}

/**
 * Rock and wall stand above the floor: they have round corners, a lit top and a face to the south.
 * @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {number} edges @param {number} variant
 */
function paintBlock(pen, tile, edges, variant) {
  const colour = bareColour(tile);
  const corners = [NORTH | WEST, NORTH | EAST, SOUTH | EAST, SOUTH | WEST].map((corner) =>
    (edges & corner) === corner ? (tile.terrain === ROCK ? 0.3 : 0.08) : 0,
  );
  const bottom = edges & SOUTH ? 0.78 : 1;
  /** @param {number} top @param {number} end @param {number} light */
  const layer = (top, end, light) => {
    pen.fillStyle = shade(colour, light);
    pen.beginPath();
    pen.roundRect(0, top, 1, end - top, corners);
    pen.fill();
  };
  layer(0, 1, -0.45);
  layer(0, bottom, 0.16);
  layer(edges & NORTH ? 0.06 : 0, bottom, 0);
  pen.save();
  pen.clip();
  if (tile.terrain === WALL) {
    pen.fillStyle = "#0005";
    for (const y of [0.46, 0.96]) pen.fillRect(0, y, 1, 0.04);
    pen.fillRect(0.23, 0, 0.04, 0.46);
    pen.fillRect(0.73, 0.5, 0.04, 0.46);
  } else {
    for (let i = 0; i < 4; i++) {
      const [x, y, size] = [1, 2, 3].map((n) => scatter(variant, i, n));
      pen.fillStyle = i % 2 ? "#ffffff0d" : "#0000001c";
      pen.beginPath();
      pen.roundRect(x * 0.62, y * 0.74, 0.14 + size * 0.24, 0.1 + size * 0.14, 0.07);
      pen.fill();
    }
  }
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {Tile} tile @param {number} variant */
function paintOre(pen, tile, variant) {
  const rich = richness(tile);
  const count = 1 + Math.round(rich * 3.4);
  const loose = tile.terrain === FLOOR;
  const glow = pen.createRadialGradient(0.5, 0.5, 0.1, 0.5, 0.5, 0.52);
  glow.addColorStop(0, `rgba(${ORE_COLOUR}, ${rich * 0.3})`);
  glow.addColorStop(1, `rgba(${ORE_COLOUR}, 0)`);
  pen.fillStyle = glow;
  pen.fillRect(0, 0, 1, 1);
  // What is left of a vein should not outshine those who mined it.
  pen.globalAlpha = Math.min(1, 0.4 + rich * 1.5);
  for (let i = 0; i < count; i++) {
    const angle = (i / count + scatter(variant)) * 2 * Math.PI;
    const out = 0.16 + scatter(variant, i, 4) * (count > 1 ? 0.1 : 0.2);
    const size = (0.06 + rich * 0.12) * (0.7 + scatter(variant, i, 5) * 0.55);
    pen.save();
    pen.translate(0.5 + Math.cos(angle) * out, 0.47 + Math.sin(angle) * out * 0.85);
    pen.rotate(scatter(variant, i, 6) * 1.4 - 0.7);
    pen.scale(size, size * (loose ? 0.8 : 1.25));
    pen.fillStyle = shade(ORE_COLOUR, -0.42 + rich * 0.2);
    pen.fill(new Path2D("M0-1L.85-.3L.6.7L0 1L-.7.6L-.85-.3z"));
    pen.fillStyle = shade(ORE_COLOUR, -0.2 + rich * 0.45);
    pen.fill(new Path2D("M0-1L.2.1L-.7.6L-.85-.3z"));
    pen.restore();
  }
}
