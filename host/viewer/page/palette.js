// Seats differ in colour and in emblem, so that neither has to be told apart alone.

import { make, svg } from "./dom.js";

/** @import { Team } from "./core.js" */

/** Okabe and Ito's colours for colour-blind readers, with white for their black. */
const COLOURS = [
  "#56b4e9",
  "#d55e00",
  "#f2f2f2",
  "#009e73",
  "#cc79a7",
  "#f0e442",
  "#0072b2",
  "#e69f00",
];

/** Paths in a square from -1 to 1. Five of them and eight colours make 40 pairs. */
const EMBLEMS = [
  "M0-.9a.9.9 0 0 0 0 1.8a.9.9 0 0 0 0-1.8z",
  "M0-1L1 .8H-1z",
  "M-.8-.8h1.6v1.6h-1.6z",
  "M0-1L1 0L0 1L-1 0z",
  "M-.35-1h.7v.65H1v.7H.35V1h-.7V.35H-1v-.7h.65z",
];

export const INK = "#0b0b10";
export const GOLD = "#ffc83d";
export const HEALTHY = "#b6f5c8";
export const HURT = "#ff5a5f";

/** How much lighter than its team's colour each of its seats is drawn, in turn. */
const TINTS = [0, 0.36, -0.26];

/** The seats of the world on show that are in a team. @type {Map<number, { colour: string, emblem: string }>} */
const teamSeats = new Map();

/** Gives each seat a tint of its team's colour, and an emblem that the next team-mates lack. @param {Team[]} teams */
export function useTeams(teams) {
  teamSeats.clear();
  for (const { colour, seats } of teams) {
    const taken = new Set();
    for (const [i, seat] of seats.entries()) {
      if (taken.size === EMBLEMS.length) taken.clear();
      let emblem = (seat - 1) % EMBLEMS.length;
      while (taken.has(emblem)) emblem = (emblem + 1) % EMBLEMS.length;
      taken.add(emblem);
      const tint = shade(colour ?? colourOf(seats[0]), TINTS[i % TINTS.length]);
      teamSeats.set(seat, { colour: tint, emblem: EMBLEMS[emblem] });
    }
  }
}

/** As `#rrggbb`. @param {number} seat */
export function colourOf(seat) {
  if (seat === 0) return "#a583f5";
  return teamSeats.get(seat)?.colour ?? COLOURS[(seat - 1) % COLOURS.length];
}

/** @param {number} seat */
export function emblemOf(seat) {
  if (seat === 0) return "M0-1L.3-.3L1 0L.3.3L0 1L-.3.3L-1 0L-.3-.3z";
  return teamSeats.get(seat)?.emblem ?? EMBLEMS[(seat - 1) % EMBLEMS.length];
}

/** A seat's emblem in its colour, to go beside its name. @param {number} seat */
export function badge(seat) {
  const shape = svg("path", { d: emblemOf(seat), fill: colourOf(seat) });
  return svg("svg", { class: "badge", viewBox: "-1 -1 2 2", "aria-hidden": "true" }, shape);
}

/** An emblem and a name, which cannot reorder the text round it. @param {number} seat @param {string} name */
export function seatTag(seat, name) {
  return make("span", "who", badge(seat), make("bdi", "", name));
}

/** A team's name, after a flash of its colour. @param {Team} team */
export function teamTag({ name, seats }) {
  const flash = make("span", "flash");
  flash.style.background = colourOf(seats[0]);
  return make("span", "who", flash, make("bdi", "", name));
}

/** @param {number[]} a @param {number[]} b @param {number} part */
export function mix(a, b, part) {
  return a.map((value, i) => Math.round(value + (b[i] - value) * part));
}

/** A colour made lighter, or darker if `light` is negative. @param {number[] | string} colour */
export function shade(colour, light = 0) {
  const rgb =
    typeof colour === "string"
      ? [1, 3, 5].map((i) => Number.parseInt(colour.slice(i, i + 2), 16))
      : colour;
  const shaded = mix(rgb, light > 0 ? [255, 255, 255] : [0, 0, 8], Math.abs(light));
  return `#${shaded.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}
