// A map's text as a grid that can be painted, and as a scene that the viewer's map can draw.

import { OUTSIDE } from "../scene.js";

/** @import { Area, Place } from "../core.js" */
/** @import { Entity, Scene } from "../scene.js" */
/** @import { Brush, Legend } from "./legends.js" */

/**
 * For each symmetry, the axes that each image is flipped on, in the order of a brush's `images`.
 * @type {Record<string, [x: boolean, y: boolean][]>}
 */
const FLIPS = {
  none: [],
  across: [[true, false]],
  down: [[false, true]],
  turn: [[true, true]],
  four: [
    [true, true],
    [true, false],
    [false, true],
  ],
};

/** @implements {Scene} */
export class DrawnMap {
  #rows;
  #brushes;

  /** @param {string} text @param {Legend} legend */
  constructor(text, legend) {
    const lines = text.split(/[\r\n]+/).map((line) => line.trim());
    this.#rows = lines.filter(Boolean).map((line) => [...line]);
    this.#brushes = new Map(legend.brushes.map((brush) => [brush.symbol, brush]));
    const width = this.#rows.reduce((most, row) => Math.max(most, row.length), 1);
    this.about = { ...legend.layout, width, height: Math.max(1, this.#rows.length) };
  }

  /** As `--map` takes it. Whatever is missing from a row is floor. */
  text(width = this.about.width, height = this.about.height) {
    const row = (/** @type {number} */ y) => (this.#rows[y] ?? []).slice(0, width).join("");
    return Array.from({ length: height }, (_, y) => `${row(y).padEnd(width, ".")}\n`).join("");
  }

  /** @param {Place} at */
  brushAt([x, y]) {
    return this.#brushes.get(this.#rows[y]?.[x]);
  }

  /** Paints a tile and its mirror images. @param {Place} at @param {Brush} brush @param {string} symmetry */
  paint([x, y], { symbol, images, isSingle }, symmetry) {
    const { width, height } = this.about;
    if (x < 0 || y < 0 || x >= width || y >= height) return;
    const strokes = [[false, false], ...FLIPS[symmetry]].map(([flipsX, flipsY], i) => ({
      u: flipsX ? width - 1 - x : x,
      v: flipsY ? height - 1 - y : y,
      paint: images ? images[i] : symbol,
    }));
    // The tile itself is last, so that on an axis it wins over its image.
    for (const { u, v, paint } of strokes.filter(({ paint }) => paint).reverse()) {
      if (isSingle)
        this.#rows = this.#rows.map((row) => row.map((it) => (it === paint ? "." : it)));
      this.#rows[v] ??= [];
      while (this.#rows[v].length < u) this.#rows[v].push(".");
      this.#rows[v][u] = paint;
    }
  }

  /** @param {Area} area @param {number} step */
  tiles({ x, y, width, height }, step) {
    const looks = [];
    for (let v = y; v < y + height; v += step) {
      for (let u = x; u < x + width; u += step) looks.push(this.brushAt([u, v])?.look ?? OUTSIDE);
    }
    return Uint32Array.from(looks);
  }

  figures() {
    /** @type {Entity[]} */
    const figures = [];
    const state = { home: true, health: 1, cargo: 0, statuses: 0, facing: 2 };
    for (const [y, row] of this.#rows.entries()) {
      for (const [x, symbol] of row.entries()) {
        const entity = this.#brushes.get(symbol)?.entity;
        if (entity) figures.push({ ...entity, ...state, at: [x, y], via: [x, y], from: [x, y] });
      }
    }
    return figures;
  }

  sight() {
    return null;
  }

  effects() {
    return [];
  }
}
