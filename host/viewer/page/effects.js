// Brief marks for what happens, and the drawings of scripts. The pen's unit is one tile.

import { colourOf, GOLD, HEALTHY, HURT, INK } from "./palette.js";
import { between, scatter, stepsBetween } from "./scene.js";

/** @import { Effect, Place } from "./core.js" */
/** @typedef {[shape: number, colour: number, x: number, y: number, toX: number, toY: number, text: string]} Drawing */

/** How many ticks the longest effect lasts. */
export const EFFECT_TICKS = 6;
/** An attack is drawn when its damage lands. */
const UNMARKED = ["attribute changed", "attacked"];

/** @param {CanvasRenderingContext2D} pen @param {Place[]} places @param {string} colour @param {number} width */
function line(pen, places, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  for (const place of places) pen.lineTo(...place);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} radius @param {string} colour @param {number} width */
export function ring(pen, at, radius, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Place} at @param {number} reach @param {string} colour @param {number} seed */
function sparks(pen, [x, y], reach, colour, seed) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 0.06 });
  pen.beginPath();
  for (let i = 0; i < 6; i++) {
    const angle = i + scatter(seed, i);
    const far = reach * (0.6 + scatter(seed, i, 1) * 0.6);
    pen.moveTo(x + Math.cos(angle) * far * 0.65, y + Math.sin(angle) * far * 0.65);
    pen.lineTo(x + Math.cos(angle) * far, y + Math.sin(angle) * far);
  }
  pen.stroke();
}

/** Text of a steady size on screen. @param {CanvasRenderingContext2D} pen @param {Place} at @param {string} text @param {string} colour @param {number} scale CSS pixels to a tile. */
export function label(pen, at, text, colour, scale) {
  pen.save();
  pen.translate(...at);
  pen.scale(1 / scale, 1 / scale);
  Object.assign(pen, { font: "bold 12px system-ui, sans-serif", textAlign: "center" });
  Object.assign(pen, { strokeStyle: INK, lineWidth: 3, fillStyle: colour });
  pen.strokeText(text, 0, 4);
  pen.fillText(text, 0, 4);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Effect} effect @param {number} tick Its own.
 * @param {number} age In ticks. It is 1 when the match is paused on its tick.
 * @param {number} scale CSS pixels to a tile.
 */
export function drawEffect(pen, { kind, at, place, owner, amount, name }, tick, age, scale) {
  const seed = tick * 31 + at[0] * 7 + at[1];
  /** Fades over so many ticks, and says whether anything is left. @param {number} ticks */
  const lasts = (ticks) => {
    pen.globalAlpha = Math.max(0, Math.min(1, 2 - (2 * age) / ticks));
    return age < ticks;
  };
  if (kind === "mined") {
    if (scale < 6 || !lasts(1.8)) return;
    sparks(pen, between(at, place, 0.65), 0.15 + age * 0.25, amount ? "#ffe9a3" : "#d8cfc6", seed);
  } else if (kind === "banked" || kind === "transferred") {
    if (scale < 6) return;
    if (lasts(1.8)) ring(pen, between(at, place, age / 1.8), 0.06, GOLD, 0.13);
    if (kind === "banked" && scale >= 14 && lasts(EFFECT_TICKS)) {
      label(
        pen,
        [place[0], place[1] - 0.9 - (age * 6) / scale],
        `+${Math.abs(amount)}`,
        GOLD,
        scale,
      );
    }
  } else if (kind === "damaged") {
    if (!lasts(1.8)) return;
    line(pen, [between(place, at, 0.3), at], HURT, 0.11);
    line(pen, [between(place, at, 0.3), at], "#fff", 0.035);
    sparks(pen, at, 0.35 + age * 0.3, HURT, seed);
  } else if (kind === "died") {
    if (!lasts(5)) return;
    ring(pen, at, Math.sqrt(age) * 0.55, HURT, 0.3 / (age + 0.5));
    sparks(pen, at, Math.sqrt(age) * 0.7, colourOf(owner), seed);
  } else if (kind === "cue") {
    if (!lasts(6)) return;
    const meteor = name?.includes("meteor");
    if (meteor && age < 2) {
      /** @type {Place} */
      const sky = [at[0] + 4, at[1] - 7];
      line(pen, [between(sky, at, age / 2), between(sky, at, Math.min(1, age))], "#ffd9a0", 0.22);
    }
    ring(pen, at, Math.sqrt(age) * 0.6, meteor ? "#ff9d4d" : "#fff", 0.1);
    if (name && !meteor) label(pen, [at[0], at[1] - 1], name, "#fff", scale);
  } else if (kind === "acted") {
    if (lasts(2)) ring(pen, place, 0.3 + age * 0.25, "#fff", 0.06);
  } else if (kind === "used") {
    if (!lasts(2)) return;
    const steps = stepsBetween(at, place);
    if (steps > 1) {
      pen.setLineDash([0.12, 0.16]);
      line(pen, [place, between(at, place, 0.4 / steps)], colourOf(owner), 0.07);
      pen.setLineDash([]);
    }
    ring(pen, between(at, place, steps > 1 ? 1 : 0.55), 0.08 + age * 0.08, colourOf(owner), 0.06);
  } else if (kind === "slid") {
    if (age < 0.8 || !lasts(2.4)) return;
    const behind = between(at, place, 0.55 / Math.max(1, stepsBetween(at, place)));
    const upright = at[0] === place[0];
    for (const aside of [-0.22, 0, 0.22]) {
      /** @param {Place} end @returns {Place} */
      const shifted = ([x, y]) => (upright ? [x + aside, y] : [x, y + aside]);
      line(pen, [shifted(place), shifted(behind)], "#ffffff50", 0.04);
    }
  } else if (kind === "healed") {
    if (scale < 6 || !lasts(3)) return;
    ring(pen, at, 0.4 + age * 0.15, HEALTHY, 0.08);
    if (scale >= 14) label(pen, [at[0], at[1] - 0.8], `+${amount}`, HEALTHY, scale);
  } else if (!UNMARKED.includes(kind) && tick > 0 && lasts(4)) {
    ring(pen, at, 0.4 + age * 0.2, colourOf(owner), 0.08);
  }
}

/** @param {CanvasRenderingContext2D} pen @param {Drawing} drawing @param {number} scale */
export function drawMark(pen, [shape, rgb, x, y, toX, toY, text], scale) {
  const colour = `#${(rgb & 0xffffff).toString(16).padStart(6, "0")}`;
  if (shape === 1) {
    line(
      pen,
      [
        [x, y],
        [toX, toY],
      ],
      colour,
      Math.max(0.08, 1.5 / scale),
    );
  } else if (shape === 2) {
    pen.fillStyle = `${colour}66`;
    const left = Math.min(x, toX) - 0.5;
    const top = Math.min(y, toY) - 0.5;
    pen.fillRect(left, top, Math.abs(toX - x) + 1, Math.abs(toY - y) + 1);
  } else if (shape === 3) {
    label(pen, [x, y], text, colour, scale);
  }
}
