// Sprites of things that live or work.

import { box, disc, emblem, glow, shape } from "./brush.js";
import { GOLD, INK, shade } from "./palette.js";

/** @import { Painter } from "./painters.js" */

/** @type {Painter} */
export function rover(pen, { colour, owner, facing, load }) {
  glow(pen, colour, 0.85);
  pen.rotate((facing * Math.PI) / 2);
  for (const x of [-0.35, 0.35]) {
    shape(pen, box(x, -0.3, 0.2, 0.74, 0.07), "#474b5a");
    for (let y = -0.22; y < 0.4; y += 0.14) shape(pen, box(x, y, 0.2, 0.04, 0), "#20222b", 0);
  }
  shape(pen, "M-.19-.3L0-.64L.19-.3z", "#dfe5ee");
  shape(pen, "M-.15-.37L.12-.43L.1-.47L-.13-.41zM-.08-.5L.06-.54L.04-.57L-.06-.53z", "#78839a", 0);
  shape(pen, box(0, -0.34, 0.62, 0.78, 0.14), colour);
  shape(pen, box(0, -0.31, 0.44, 0.05, 0.025), shade(colour, 0.5), 0);
  if (load !== null) {
    shape(pen, box(0, 0.1, 0.46, 0.26, 0.05), shade(colour, -0.78), 0);
    if (load) shape(pen, box(0.2 * (load - 1), 0.13, 0.4 * load, 0.2, 0.03), GOLD, 0);
  }
  pen.translate(0, load === null ? 0.05 : -0.09);
  emblem(pen, owner, 0.13, shade(colour, -0.75));
}

/** @type {Painter} */
export function base(pen, { colour, owner, home }) {
  const octagon = (/** @type {number} */ r, s = r * 0.45) =>
    `M${-s} ${-r}H${s}L${r} ${-s}V${s}L${s} ${r}H${-s}L${-r} ${s}V${-s}z`;
  glow(pen, colour, 1.25);
  if (!home) pen.scale(0.82, 0.82);
  for (let corner = 0; corner < 4; corner++) {
    pen.rotate(Math.PI / 2);
    shape(pen, box(0.5, 0.35, 0.3, 0.3, 0.07), "#59607a");
    shape(pen, disc(0.54, 0.54, 0.055), home ? GOLD : colour, 0);
  }
  shape(pen, octagon(0.62), colour);
  shape(pen, octagon(0.49), shade(colour, -0.45), 0);
  shape(pen, octagon(0.41), "#171923", 0);
  emblem(pen, owner, 0.26, shade(colour, 0.25));
}

/** A capital letter for its look makes it a big one, with spines. @type {Painter} */
export function creature(pen, { colour, facing, look, fights }) {
  const big = /[A-Z]/.test(look);
  glow(pen, colour, 0.75);
  pen.rotate((facing * Math.PI) / 2);
  if (big) pen.scale(1.2, 1.2);
  for (let side = 0; side < 2; side++) {
    pen.scale(-1, 1);
    Object.assign(pen, { strokeStyle: shade(colour, -0.2), lineWidth: 0.06 });
    pen.stroke(new Path2D("M.15-.08L.36-.2L.44-.36M.2.08L.42.04L.52.16M.18.22L.36.32L.4.5"));
    shape(pen, "M.05-.34Q.26-.42.1-.58Q.14-.45 0-.4z", "#f1e8ff", 0.02);
    if (big) shape(pen, "M.2 0L.42.2L.2.22L.22.56L.05.36z", shade(colour, 0.4), 0.02);
  }
  shape(pen, disc(0, 0.14, 0.28), big ? shade(colour, -0.35) : colour);
  shape(
    pen,
    `${box(0, -0.1, 0.03, 0.52, 0)}${disc(-0.13, 0.16, 0.05)}${disc(0.13, 0.16, 0.05)}`,
    shade(colour, -0.6),
    0,
  );
  shape(pen, disc(0, -0.2, 0.19), shade(colour, -0.35));
  shape(pen, disc(-0.085, -0.25, 0.055) + disc(0.085, -0.25, 0.055), fights ? "#ffe9e9" : INK, 0);
}

/** Seen from the front, looking the way that it went. @type {Painter} */
export function person(pen, { colour, owner, facing }) {
  const aside = [0, 1, 0, -1][facing];
  const stride = Math.abs(aside) * 0.04;
  for (const side of [-1, 1]) {
    shape(pen, box(side * (0.11 + stride), 0.22, 0.15, 0.24, 0.05), shade(colour, -0.45), 0.035);
    shape(pen, box(side * 0.29, -0.08, 0.12, 0.3, 0.06), shade(colour, -0.2), 0.035);
  }
  shape(pen, box(0, -0.13, 0.48, 0.43, 0.12), colour, 0.035);
  shape(pen, disc(0, -0.28, 0.19), "#f3d2b3", 0.035);
  const peak = aside ? box(aside * 0.17, -0.36, 0.24, 0.06, 0.03) : "";
  shape(pen, "M-.195-.31a.195 .18 0 0 1 .39 0z", colour, 0);
  shape(pen, peak, colour, 0);
  shape(
    pen,
    disc(aside * 0.06 - 0.07, -0.23, 0.03) + disc(aside * 0.06 + 0.07, -0.23, 0.03),
    INK,
    0,
  );
  pen.translate(0, 0.1);
  emblem(pen, owner, 0.14, shade(colour, -0.75));
}

/** @type {Painter} */
export function ghost(pen, { colour, owner }) {
  glow(pen, colour, 0.6);
  const sheet =
    "M-.32-.1a.32 .32 0 0 1 .64 0V.42l-.107-.12l-.107.12L0 .3l-.107.12l-.107-.12L-.32.42z";
  pen.globalAlpha = 0.55;
  shape(pen, sheet, shade(colour, 0.45), 0);
  pen.globalAlpha = 0.8;
  shape(pen, disc(-0.12, -0.14, 0.06) + disc(0.12, -0.14, 0.06), INK, 0);
  pen.translate(0, 0.12);
  emblem(pen, owner, 0.11, shade(colour, -0.75));
}
