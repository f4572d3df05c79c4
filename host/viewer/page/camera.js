// Which part of the map is on screen. Screen places are in CSS pixels from the map's corner.

import { clamp } from "./dom.js";

/** @import { Area, Place } from "./core.js" */

const MAX_SCALE = 96;
const ROOM_TILES = 32;

export class Camera {
  /** The point of the map at the middle of the screen, in tiles. */
  x = 0;
  y = 0;
  /** Pixels to a tile. */
  scale = 1;
  /** Until someone moves it, it keeps the whole map in view. */
  fitted = true;
  width = 1;
  height = 1;
  #map = { width: 1, height: 1 };

  /** @param {{ width: number, height: number }} map */
  setMap({ width, height }) {
    this.#map = { width, height };
    this.#settle();
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    this.width = Math.max(width, 1);
    this.height = Math.max(height, 1);
    this.#settle();
  }

  fit() {
    this.fitted = true;
    this.#settle();
  }

  /** @param {number} x @param {number} y */
  lookAt(x, y, scale = this.scale) {
    Object.assign(this, { x, y, scale, fitted: false });
    this.#settle();
  }

  /** Brings some tiles into view, with room round them. @param {Place[]} places At least one. */
  frame(places, roomTiles = ROOM_TILES) {
    const [[left, right], [top, bottom]] = [0, 1].map((axis) =>
      [Math.min, Math.max].map((pick) =>
        places.reduce((end, at) => pick(end, at[axis]), places[0][axis]),
      ),
    );
    const scale = Math.min(
      this.width / (right - left + roomTiles),
      this.height / (bottom - top + roomTiles),
    );
    if (scale <= this.#fitScale) this.fit();
    else this.lookAt((left + right + 1) / 2, (top + bottom + 1) / 2, scale);
  }

  /** Drags the map. @param {number} dx @param {number} dy */
  pan(dx, dy) {
    this.lookAt(this.x - dx / this.scale, this.y - dy / this.scale);
  }

  /** @param {number} factor @param {Place} anchor The place on screen that stays put. */
  zoom(factor, anchor = [this.width / 2, this.height / 2]) {
    const [x, y] = this.toMap(anchor);
    const scale = this.#allowed(this.scale * factor);
    const shrink = this.scale / scale;
    this.lookAt(x + (this.x - x) * shrink, y + (this.y - y) * shrink, scale);
  }

  /** @param {Place} place @returns {Place} */
  toMap([x, y]) {
    const { scale } = this;
    return [this.x + (x - this.width / 2) / scale, this.y + (y - this.height / 2) / scale];
  }

  /** @param {Place} place @returns {Place} */
  toScreen([x, y]) {
    const { scale } = this;
    return [(x - this.x) * scale + this.width / 2, (y - this.y) * scale + this.height / 2];
  }

  /** The map's tiles that are on screen, or within `margin` tiles of it. @returns {Area} */
  area(margin = 0) {
    const [left, top] = this.toMap([0, 0]);
    const [right, bottom] = this.toMap([this.width, this.height]);
    const x = Math.max(0, Math.floor(left - margin));
    const y = Math.max(0, Math.floor(top - margin));
    const width = Math.min(this.#map.width, Math.ceil(right + margin)) - x;
    return { x, y, width, height: Math.min(this.#map.height, Math.ceil(bottom + margin)) - y };
  }

  get #fitScale() {
    const fit = Math.min(this.width / this.#map.width, this.height / this.#map.height);
    return Math.min(fit * 0.97, 64);
  }

  /** @param {number} scale */
  #allowed(scale) {
    return clamp(scale, this.#fitScale * 0.7, MAX_SCALE);
  }

  #settle() {
    const { width, height } = this.#map;
    this.scale = this.fitted ? this.#fitScale : this.#allowed(this.scale);
    this.x = this.fitted ? width / 2 : clamp(this.x, 0, width);
    this.y = this.fitted ? height / 2 : clamp(this.y, 0, height);
  }
}
