// What the map puts on entities to single them out. The pen's unit is one tile.

import { label, ring } from "./effects.js";
import { GOLD, INK } from "./palette.js";

/** @import { Place } from "./core.js" */

/** Under this many pixels to a tile, numbers would hide each other. */
export const MIN_NUMBERED_SCALE = 9;

/** @param {number} scale CSS pixels to a tile. */
function radiusAt(scale) {
  return Math.max(0.8, 9 / scale);
}

/** @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} scale */
export function drawRing(pen, at, scale) {
  ring(pen, at, radiusAt(scale), INK, 5 / scale);
  ring(pen, at, radiusAt(scale), "#fff", 2 / scale);
}

/** For what is only looked at, where the ring means that it takes orders. @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} scale */
export function drawFrame(pen, [x, y], scale) {
  const half = radiusAt(scale) * 0.75;
  pen.setLineDash([4 / scale, 4 / scale]);
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.5 / scale });
  pen.strokeRect(x - half, y - half, 2 * half, 2 * half);
  pen.setLineDash([]);
}

/** @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} number @param {boolean} isSelected @param {number} scale */
export function drawNumber(pen, [x, y], number, isSelected, scale) {
  label(pen, [x + 0.35, y - 0.35], `${number}`, isSelected ? GOLD : "#fff", scale);
}
