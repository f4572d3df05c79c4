// The scores, the briefing and the outcome.

import { find, make, part, setChildren, setText, tell } from "./dom.js";
import { seatTag } from "./palette.js";
import { showScores } from "./score-table.js";

/** @import { Moment, Player, Team } from "./core.js" */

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

/** @param {Moment} moment @param {Team[]} teams @param {number} seat The one whose fog is shown. */
export function showStandings(moment, teams, seat) {
  const { players, weather } = moment;
  const ranked = players.filter((player) => player.name || player.present);
  ranked.sort((a, b) => a.rank - b.rank || a.seat - b.seat);
  const rows = ranked.slice(0, MAX_ROWS).map((player) => {
    const name = [nameTag(players, player.seat)];
    const faults = `${player.faults} fault${player.faults === 1 ? "" : "s"}`;
    if (player.faults) name.push(make("small", "bad", faults));
    if (!player.present) name.push(make("small", "", "left"));
    return { ...player, name, counts: [player.fleet] };
  });
  showScores(rows, moment.teams, teams, moment.values, 1);
  tell("more-players", ranked.length > MAX_ROWS ? `and ${ranked.length - MAX_ROWS} more` : null);
  listSeats(find("fog", HTMLSelectElement), players, seat, 1);
  tell("briefing", moment.briefing);
  tell("outcome", outcomeOf(moment, ranked, teams));
  tell("weather", weather?.strength ? `Weather: ${weather.name}` : null);
  setText(part("hash"), moment.hash);
}

/** @param {Moment} moment @param {Player[]} ranked @param {Team[]} teams */
function outcomeOf({ over, outcome, players, teams: standings }, ranked, teams) {
  if (!over && !outcome) return null;
  const sides = standings.length
    ? standings.map(({ row, rank }) => ({ rank, name: `Team ${teams[row].name}` }))
    : ranked.map(({ seat, rank }) => ({ rank, name: `${nameOf(players, seat)} (seat ${seat})` }));
  const best = sides.filter(({ rank }) => rank === 1);
  let headline = best.length === 1 ? `${best[0].name} wins` : "A draw";
  if (sides.length < 2) headline = "The match is over";
  if (outcome?.verdict === "lost") headline = "Goal missed";
  if (outcome?.verdict === "won" && (sides.length < 2 || !outcome.winner)) headline = "Goal met";
  const text = outcome?.text ?? "";
  // A level that knows its teams may well have said so itself.
  return standings.length && text.includes(headline) ? text : `${headline}. ${text}`.trim();
}
