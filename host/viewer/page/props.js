// Sprites of things that lie about, and of what tiles are made of.

import { box, disc, glow, glyph, shape } from "./brush.js";
import { newCanvas } from "./dom.js";
import { GOLD, INK, shade } from "./palette.js";

/** @import { Painter } from "./painters.js" */

const PICTURE_SIDE = 8;
/** @type {Record<string, string>} */
const INKS = { ".": "transparent", o: INK, "+": "#f4f4f8" };

/** @type {Painter} */
export function letteredBlock(pen, { colour, look }) {
  shape(pen, box(0, -0.4, 0.8, 0.8, 0.08), colour);
  shape(pen, box(0, -0.29, 0.58, 0.58, 0.03), shade(colour, -0.35), 0);
  glyph(pen, look, shade(colour, 0.6));
}

/** @type {Painter} */
export function letteredToken(pen, { colour, look }) {
  shape(pen, disc(0, 0, 0.34), `${colour}40`, 0);
  glyph(pen, look, colour);
}

/** @type {Painter} */
export function crate(pen, { colour }) {
  shape(pen, box(0, -0.46, 0.92, 0.92, 0.04), colour, 0.035);
  shape(pen, box(0, -0.33, 0.66, 0.66, 0), shade(colour, -0.42), 0);
  for (const x of [-0.11, 0.11]) shape(pen, box(x, -0.33, 0.025, 0.66, 0), shade(colour, -0.62), 0);
  shape(pen, "M-.33.23L.23-.33h.1v.1L-.23.33h-.1z", shade(colour, -0.08), 0);
  shape(pen, box(0, -0.45, 0.86, 0.035, 0), shade(colour, 0.4), 0);
  for (const x of [-0.39, 0.39]) {
    shape(pen, disc(x, -0.38, 0.025) + disc(x, 0.39, 0.025), shade(colour, -0.62), 0);
  }
}

/** @type {Painter} */
export function flag(pen, { colour }) {
  glow(pen, colour, 0.8);
  shape(pen, box(-0.2, -0.52, 0.07, 0.92, 0.03), "#dfe5ee", 0.035);
  shape(pen, "M-.16-.47q.16-.1.33 0t.35 0v.45q-.18.1-.35 0t-.33 0z", colour, 0.035);
  shape(pen, "M.17-.47q.17.1.35 0v.45q-.18.1-.35 0z", shade(colour, -0.2), 0);
  shape(pen, disc(-0.2, -0.55, 0.06), GOLD, 0.025);
}

/** @type {Painter} */
export function ball(pen, { colour }) {
  shape(pen, disc(0, 0, 0.34), colour);
  shape(pen, disc(-0.11, -0.12, 0.09), shade(colour, 0.45), 0);
}

/** @type {Painter} */
export function ring(pen, { colour }) {
  const circle = new Path2D(disc(0, 0, 0.43));
  Object.assign(pen, { strokeStyle: INK, lineWidth: 0.14 });
  pen.stroke(circle);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 0.08 });
  pen.stroke(circle);
}

/** @type {Painter} */
export function gem(pen, { colour }) {
  glow(pen, colour, 0.6);
  shape(pen, "M-.2-.3h.4L.38-.08L0 .38L-.38-.08z", colour);
  shape(pen, "M-.2-.3h.4L.38-.08h-.76z", shade(colour, 0.35), 0);
  shape(pen, "M0-.3L.15-.08h-.3z", shade(colour, 0.7), 0);
  shape(pen, "M.15-.08h.23L0 .38z", shade(colour, -0.35), 0);
}

/** @type {Painter} */
export function block(pen, { colour }) {
  shape(pen, box(0, -0.5, 1, 1, 0), shade(colour, -0.35), 0);
  shape(pen, "M-.5-.5h1l-1 1z", shade(colour, 0.22), 0);
  shape(pen, box(0, -0.43, 0.86, 0.86, 0), colour, 0);
}

/** @type {Painter} */
export function bricks(pen, { colour }) {
  shape(pen, box(0, -0.5, 1, 1, 0), shade(colour, -0.6), 0);
  // Each is its left edge, top, width and shade. Those at the sides go on in the next tile.
  const courses = [
    [-0.47, -0.48, 0.44, -0.1],
    [0.03, -0.48, 0.44, -0.22],
    [-0.5, -0.147, 0.22, -0.16],
    [-0.22, -0.147, 0.44, -0.04],
    [0.28, -0.147, 0.22, -0.16],
    [-0.47, 0.187, 0.44, -0.24],
    [0.03, 0.187, 0.44, -0.12],
  ];
  for (const [left, top, width, light] of courses) {
    shape(pen, `M${left} ${top}h${width}v.285h${-width}z`, shade(colour, light), 0);
    shape(pen, `M${left} ${top}h${width}v.04h${-width}z`, "#ffffff1c", 0);
  }
}

/** @type {Painter} */
export function ladder(pen, { colour }) {
  for (const y of [-0.375, -0.04, 0.29]) {
    shape(pen, box(0, y, 0.6, 0.085, 0), shade(colour, -0.18), 0.02);
  }
  for (const x of [-0.3, 0.3]) shape(pen, box(x, -0.5, 0.1, 1, 0), colour, 0);
}

/** @type {Painter} */
export function door(pen, { colour }) {
  shape(pen, "M-.38.5V-.1a.38 .37 0 0 1 .76 0V.5z", shade(colour, -0.55), 0.025);
  shape(pen, "M-.3.5V-.1a.3 .29 0 0 1 .6 0V.5z", colour, 0);
  for (const x of [-0.1, 0.1]) shape(pen, box(x, -0.37, 0.025, 0.87, 0), shade(colour, -0.3), 0);
  shape(pen, disc(0.2, 0.12, 0.045), GOLD, 0.015);
}

/** @param {string} inks One character for each pixel, row by row. @returns {Painter} */
export function picture(inks) {
  return (pen, { colour }) => {
    const small = newCanvas(PICTURE_SIDE, PICTURE_SIDE);
    for (const [i, ink] of [...inks].entries()) {
      small.fillStyle = INKS[ink] ?? colour;
      small.fillRect(i % PICTURE_SIDE, Math.floor(i / PICTURE_SIDE), 1, 1);
    }
    pen.imageSmoothingEnabled = false;
    pen.drawImage(small.canvas, -0.5, -0.5, 1, 1);
  };
}
