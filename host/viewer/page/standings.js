// The scores, the briefing and the outcome.

import { find, grouped, make, part, setChildren, setText, tell } from "./dom.js";
import { seatTag } from "./palette.js";

/** @import { Moment, Player } from "./core.js" */

/** A server's world can have a thousand seats. */
const MAX_ROWS = 50;

/** @param {Player[]} players @param {number} seat */
export function nameOf(players, seat) {
  return seat === 0 ? "the level" : players[seat - 1]?.name || `seat ${seat}`;
}

/** @param {Player[]} players @param {number} seat */
export function nameTag(players, seat) {
  return seatTag(seat, nameOf(players, seat));
}

/** Offers each seat in a menu, after its first `kept` choices. @param {HTMLSelectElement} menu @param {Player[]} players @param {number} seat */
export function listSeats(menu, players, seat, kept = 0) {
  const options = players.map(
    ({ seat }) => new Option(`${seat}: ${nameOf(players, seat)}`, `${seat}`),
  );
  setChildren(menu, [...[...menu.options].slice(0, kept), ...options]);
  menu.value = `${seat}`;
}

/** @param {Moment} moment @param {number} seat The one whose fog is shown. */
export function showStandings(moment, seat) {
  const { players, weather } = moment;
  const ranked = players.filter((player) => player.name || player.present);
  ranked.sort((a, b) => a.rank - b.rank || a.seat - b.seat);
  const rows = ranked.slice(0, MAX_ROWS).map((player) => {
    const name = make("th", "", nameTag(players, player.seat));
    name.scope = "row";
    const faults = `${player.faults} fault${player.faults === 1 ? "" : "s"}`;
    if (player.faults) name.append(make("small", "bad", faults));
    if (!player.present) name.append(make("small", "", "left"));
    const fleet = make("td", "", grouped(player.fleet));
    const score = make("td", "score", grouped(BigInt(player.score)));
    return make("tr", "", make("td", "", `${player.rank}`), name, fleet, score);
  });
  setChildren(part("players"), rows);
  tell("more-players", ranked.length > MAX_ROWS ? `and ${ranked.length - MAX_ROWS} more` : null);
  listSeats(find("fog", HTMLSelectElement), players, seat, 1);
  tell("briefing", moment.briefing);
  tell("outcome", outcomeOf(moment, ranked));
  tell("weather", weather?.strength ? `Weather: ${weather.name}` : null);
  setText(part("hash"), moment.hash);
}

/** @param {Moment} moment @param {Player[]} ranked */
function outcomeOf({ over, outcome, players }, ranked) {
  if (!over && !outcome) return null;
  const best = ranked.filter(({ rank }) => rank === 1);
  const seat = best[0]?.seat;
  let headline = best.length === 1 ? `${nameOf(players, seat)} (seat ${seat}) wins.` : "A draw.";
  if (ranked.length < 2) headline = "The match is over.";
  if (outcome?.verdict === "lost") headline = "Goal missed.";
  if (outcome?.verdict === "won" && (ranked.length < 2 || !outcome.winner)) headline = "Goal met.";
  return `${headline} ${outcome?.text ?? ""}`.trim();
}
