// The mark of each status, which is the same on the map and in the inspector.

import { disc, glyph, shape } from "./brush.js";
import { make } from "./dom.js";
import { GOLD, INK } from "./palette.js";

/** @import { StatusSpec } from "./core.js" */

const COLOURS = ["#7ddfb0", "#ffe066", "#c9ccd9", "#c9a9ff", "#ffa8d9", "#8fe3f5", "#ffb877"];
const STAR = "M0-1L.3-.3L1 0L.3.3L0 1L-.3.3L-1 0L-.3-.3z";
const MAX_MARKS = 3;

/** @param {StatusSpec[]} statuses @param {number} row */
function markOf(statuses, row) {
  return {
    colour: COLOURS[row % COLOURS.length],
    letter: [...statuses[row].name][0].toUpperCase(),
  };
}

/**
 * Paints a lettered disc beside an entity for each status, and stars over one that cannot move.
 * @param {CanvasRenderingContext2D} pen @param {StatusSpec[]} statuses @param {number} bits
 */
export function paintStatuses(pen, statuses, bits) {
  const rows = [...statuses.keys()].filter((row) => (bits >>> row) & 1);
  for (const [i, row] of rows.slice(0, MAX_MARKS).entries()) {
    const { colour, letter } = markOf(statuses, row);
    pen.save();
    pen.translate(-0.42, 0.32 - i * 0.34);
    shape(pen, disc(0, 0, 0.16), colour, 0.03);
    pen.scale(0.56, 0.56);
    glyph(pen, letter, INK);
    pen.restore();
  }
  if (!rows.some((row) => statuses[row].stops)) return;
  for (const x of [-0.27, 0, 0.27]) {
    pen.save();
    pen.translate(x, x ? -0.5 : -0.6);
    pen.scale(0.14, 0.14);
    shape(pen, STAR, GOLD, 0.2);
    pen.restore();
  }
}

/** A status's mark and name. @param {StatusSpec[]} statuses @param {number} row */
export function statusTag(statuses, row) {
  const { colour, letter } = markOf(statuses, row);
  const mark = make("span", "mark");
  mark.dataset.letter = letter;
  mark.style.background = colour;
  return make("span", "who", mark, make("bdi", "", statuses[row].name));
}
