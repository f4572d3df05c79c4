// The strokes that sprites are made of. The pen's unit is one tile.

import { emblemOf, INK } from "./palette.js";

/** @param {CanvasRenderingContext2D} pen @param {string} path @param {string} colour */
export function shape(pen, path, colour, outline = 0.045) {
  const figure = new Path2D(path);
  if (outline) {
    Object.assign(pen, { strokeStyle: INK, lineWidth: outline * 2 });
    pen.stroke(figure);
  }
  pen.fillStyle = colour;
  pen.fill(figure);
}

/** A rounded box, centred across. @param {number} x @param {number} top @param {number} width @param {number} height @param {number} r */
export function box(x, top, width, height, r) {
  const across = width - 2 * r;
  const down = height - 2 * r;
  const turn = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `q${dx === dy ? `${dx} 0` : `0 ${dy}`} ${dx} ${dy}`;
  return `M${x - across / 2} ${top}h${across}${turn(r, r)}v${down}${turn(-r, r)}h${-across}${turn(-r, -r)}v${-down}${turn(r, -r)}z`;
}

/** @param {number} x @param {number} y @param {number} r */
export function disc(x, y, r) {
  return `M${x} ${y - r}a${r} ${r} 0 0 0 0 ${2 * r}a${r} ${r} 0 0 0 0 ${-2 * r}z`;
}

/** Upright, whichever way its bearer faces. @param {CanvasRenderingContext2D} pen @param {number | null} seat @param {number} size @param {string} colour */
export function emblem(pen, seat, size, colour, outline = 0) {
  if (seat === null) return;
  const { a, b, e, f } = pen.getTransform();
  const scale = Math.hypot(a, b) * size;
  pen.save();
  pen.setTransform(scale, 0, 0, scale, e, f);
  shape(pen, emblemOf(seat), colour, outline);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} radius */
export function glow(pen, colour, radius) {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${colour}66`);
  light.addColorStop(1, `${colour}00`);
  pen.fillStyle = light;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {string} colour */
export function glyph(pen, text, colour) {
  // Browsers will not set type a pixel high, even to be scaled up.
  pen.scale(0.01, 0.01);
  Object.assign(pen, { font: "bold 50px monospace", textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = colour;
  pen.fillText(text, 0, 2);
}
