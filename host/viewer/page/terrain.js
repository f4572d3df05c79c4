// Draws the tiles from cached squares of pixels. Only squares on screen are looked at, and only
// their changed tiles are painted again, so the cost follows the screen and not the map.

import { newCanvas } from "./dom.js";
import { EAST, NORTH, paintTile, pixelOf, SOUTH, WEST } from "./ground.js";
import { FLOOR, OUTSIDE, scatter, terrainOf } from "./scene.js";

/** @import { Camera } from "./camera.js" */
/** @import { TileTag } from "./core.js" */
/** @import { Scene } from "./scene.js" */

/**
 * `looks` has a border of one tile. `revision` is that of the scene when it was painted.
 * @typedef {{ pen: CanvasRenderingContext2D, looks: Uint32Array | null, revision: number }} Square
 */

const SQUARE_PIXELS = 256;
/** Under this many pixels a tile is one flat colour. */
const MIN_PAINTED_PIXELS = 5;
const SPARE_SQUARES = 64;
const MAX_STAMPS = 4096;
const VARIANTS = 6;

export class Terrain {
  /** The least recently drawn first. @type {Map<string, Square>} */
  #squares = new Map();
  /** Painted tiles, at the current detail. @type {Map<number, HTMLCanvasElement>} */
  #stamps = new Map();
  /** A square's pixels to a tile: a power of two. */
  #detail = 0;
  /** Tiles as single pixels, by their looks. @type {Map<number, number>} */
  #pixels = new Map();
  #tileTags;

  /** @param {TileTag[]} tileTags */
  constructor(tileTags) {
    this.#tileTags = tileTags;
  }

  /**
   * @param {CanvasRenderingContext2D} pen @param {Camera} camera @param {number} density
   * @param {Scene} scene @param {number} revision Changes whenever the scene may have.
   */
  draw(pen, camera, density, scene, revision) {
    const pixels = camera.scale * density;
    const flat = pixels < MIN_PAINTED_PIXELS;
    const detail = flat
      ? Math.min(1, 2 ** Math.floor(Math.log2(pixels)))
      : 2 ** Math.max(3, Math.ceil(Math.log2(pixels * 0.85)));
    if (detail !== this.#detail || this.#stamps.size > MAX_STAMPS) this.#stamps.clear();
    if (this.#pixels.size > MAX_STAMPS) this.#pixels.clear();
    this.#detail = detail;
    pen.imageSmoothingEnabled = !flat;

    const side = SQUARE_PIXELS / detail;
    const area = camera.area();
    let drawn = 0;
    for (let y = area.y - (area.y % side); y < area.y + area.height; y += side) {
      for (let x = area.x - (area.x % side); x < area.x + area.width; x += side) {
        const square = this.#square(`${detail} ${x} ${y}`);
        if (square.revision !== revision) this.#refresh(square, scene, x, y);
        square.revision = revision;
        // Whole pixels, or seams would show.
        const [left, top, right, bottom] = [
          ...camera.toScreen([x, y]),
          ...camera.toScreen([x + side, y + side]),
        ].map((place) => Math.round(place * density));
        pen.drawImage(square.pen.canvas, left, top, right - left, bottom - top);
        drawn++;
      }
    }
    for (const key of this.#squares.keys()) {
      if (this.#squares.size > drawn + SPARE_SQUARES) this.#squares.delete(key);
    }
    pen.imageSmoothingEnabled = true;
  }

  /** @param {string} key */
  #square(key) {
    const square = this.#squares.get(key) ?? {
      pen: newCanvas(SQUARE_PIXELS, SQUARE_PIXELS),
      looks: null,
      revision: -1,
    };
    this.#squares.delete(key);
    this.#squares.set(key, square);
    return square;
  }

  /** @param {Square} square @param {Scene} scene @param {number} x @param {number} y */
  #refresh(square, scene, x, y) {
    const detail = this.#detail;
    const step = Math.max(1, 1 / detail);
    const count = SQUARE_PIXELS / Math.max(1, detail);
    const row = count + 2;
    const area = { x: x - step, y: y - step, width: row * step, height: row * step };
    const old = square.looks;
    const looks = scene.tiles(area, step);
    square.looks = looks;
    if (detail <= 1) return paintFlat(square.pen, old, looks, (look) => this.#pixel(look));

    const isFloor = (/** @type {number} */ i) => terrainOf(looks[i]) === FLOOR;
    const changed = (/** @type {number} */ i) => old?.[i] !== looks[i];
    for (let v = 0; v < count; v++) {
      for (let u = 0; u < count; u++) {
        const i = (v + 1) * row + u + 1;
        if (
          !(changed(i) || changed(i - 1) || changed(i + 1) || changed(i - row) || changed(i + row))
        ) {
          continue;
        }
        if (terrainOf(looks[i]) === OUTSIDE) {
          if (old) square.pen.clearRect(u * detail, v * detail, detail, detail);
          continue;
        }
        const edge = (/** @type {number} */ j, /** @type {number} */ side) =>
          isFloor(j) === isFloor(i) ? 0 : side;
        const edges =
          edge(i - row, NORTH) | edge(i + 1, EAST) | edge(i + row, SOUTH) | edge(i - 1, WEST);
        const variant = Math.floor(scatter(x + u, y + v) * VARIANTS);
        square.pen.drawImage(this.#stamp(looks[i], edges, variant), u * detail, v * detail);
      }
    }
  }

  /** @param {number} look @param {number} edges @param {number} variant */
  #stamp(look, edges, variant) {
    const key = (look * 16 + edges) * VARIANTS + variant;
    let stamp = this.#stamps.get(key);
    if (!stamp) {
      const pen = newCanvas(this.#detail, this.#detail);
      pen.scale(this.#detail, this.#detail);
      paintTile(pen, look, edges, variant, this.#tileTags);
      stamp = pen.canvas;
      this.#stamps.set(key, stamp);
    }
    return stamp;
  }

  /** @param {number} look */
  #pixel(look) {
    if (!this.#pixels.has(look)) this.#pixels.set(look, pixelOf(look, this.#tileTags));
    return this.#pixels.get(look) ?? 0;
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Uint32Array | null} old @param {Uint32Array} looks @param {(look: number) => number} pixel */
function paintFlat(pen, old, looks, pixel) {
  let first = 0;
  while (old && first < looks.length && old[first] === looks[first]) first++;
  if (first === looks.length) return;
  const image = new ImageData(SQUARE_PIXELS + 2, SQUARE_PIXELS + 2);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < looks.length; i++) {
    pixels[i] = looks[i] === looks[i - 1] ? pixels[i - 1] : pixel(looks[i]);
  }
  pen.putImageData(image, -1, -1);
}
