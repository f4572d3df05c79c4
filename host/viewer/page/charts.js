// Score, fleet and fuel over the ticks that have been checked, and the list of faults.

import { clamp, make, part, setChildren, svg, tickLink } from "./dom.js";
import { colourOf, emblemOf } from "./palette.js";
import { nameTag } from "./standings.js";

/** @import { History, Player, Sample } from "./core.js" */
/** @import { Match } from "./match.js" */

const MAX_LINES = 8;
const MAX_FAULTS = 50;
const WIDTH = 300;
const HEIGHT = 72;
/** Fuel is counted over this part of the match, since one tick's is mostly noise. */
const FUEL_SPAN = 1 / 32;

/** In the order of a sample's numbers. @type {[string, (samples: Sample[], i: number, player: number) => number][]} */
const CHARTS = [
  ["Score", (samples, i, player) => samples[i].players[player]?.[0] ?? 0],
  ["Fleet", (samples, i, player) => samples[i].players[player]?.[1] ?? 0],
  [
    "Fuel per tick",
    (samples, i, player) => {
      const span = Math.max(1, Math.round(samples.length * FUEL_SPAN));
      const now = samples[i];
      const before = samples[Math.max(0, i - span)];
      const burned = (now.players[player]?.[2] ?? 0) - (before.players[player]?.[2] ?? 0);
      return burned / Math.max(span, now.tick - before.tick);
    },
  ],
];

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {(part: number) => void} seek Goes to a part of the match, from 0 to 1. */
export function watchCharts(seek) {
  part("charts").addEventListener("click", ({ clientX }) => {
    const { left, width } = part("charts").getBoundingClientRect();
    seek(clamp((clientX - left) / width, 0, 1));
  });
}

/** A line is a team's sum, or one player. @param {History} history @param {Match} match */
export function showCharts({ samples }, match) {
  const { teams } = match.about;
  const last = samples.at(-1)?.players ?? [];
  /** The players of each, counted from 0. */
  const sides = teams.length
    ? teams.map(({ seats }) => seats.filter((seat) => seat <= last.length).map((seat) => seat - 1))
    : [...last.keys()].map((player) => [player]);
  /** @param {number[]} side @param {(player: number) => number} read */
  const sum = (side, read) => side.reduce((total, player) => total + read(player), 0);
  const score = (/** @type {number[]} */ side) => sum(side, (player) => last[player][0] ?? 0);
  const present = sides.filter((side) => side.length > 0);
  const leaders = present.sort((a, b) => score(b) - score(a)).slice(0, MAX_LINES);
  const xs = samples.map(({ tick }) => match.placeOf(tick) * WIDTH);
  const figures = CHARTS.map(([title, read], column) => {
    // In a seat's sight, what it is not told is null.
    const known = leaders
      .map((side) => side.filter((player) => last[player][column] !== null))
      .filter((side) => side.length > 0);
    const series = known.map((side) =>
      samples.map((_, i) => sum(side, (player) => read(samples, i, player))),
    );
    const least = Math.min(0, ...series.flat());
    const most = Math.max(0, ...series.flat());
    const y = (/** @type {number} */ value) =>
      HEIGHT - ((value - least) / (most - least || 1)) * HEIGHT;
    const lines = series.flatMap((values, n) => {
      const seat = known[n][0] + 1;
      const points = values.map((value, i) => `${xs[i].toFixed(1)},${y(value).toFixed(1)}`);
      const transform = `translate(${points[points.length - 1]}) scale(4)`;
      return [
        svg("polyline", { points: points.join(" "), stroke: colourOf(seat) }),
        svg("path", { d: emblemOf(seat), fill: colourOf(seat), transform }),
      ];
    });
    const range = `${compact.format(least)} to ${compact.format(most)}`;
    const view = {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${title}, ${range}`,
    };
    const caption = make("figcaption", "", title, make("small", "", range));
    return make("figure", "", caption, make("div", "plot", svg("svg", view, ...lines)));
  });
  part("charts").replaceChildren(...figures);
}

/** @param {History} history @param {Player[]} players */
export function showFaults({ faults }, players) {
  const items = faults.slice(0, MAX_FAULTS).map(({ tick, seat, kind, message }) => {
    const what = make("span", "bad", message ? ` ${kind}: ${message}` : ` ${kind}`);
    return make("li", "", tickLink(tick), make("span", "", nameTag(players, seat), what));
  });
  if (faults.length > MAX_FAULTS) items.push(make("li", "", "The scrub bar marks later ones."));
  setChildren(part("faults"), items);
}
