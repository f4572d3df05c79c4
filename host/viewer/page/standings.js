// The scores, the briefing and the outcome.

import { find, make, part, setChildren, setText, tell } from "./dom.js";
import { badge, colourOf, seatTag } from "./palette.js";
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
  return numberedTag(seat, nameOf(players, seat));
}

/** Two seats can have one name, so it comes after the seat's number. @param {number} seat @param {string} name */
export function numberedTag(seat, name) {
  const tag = seatTag(seat, name);
  const number = make("span", "seat", `${seat}`);
  number.style.color = colourOf(seat);
  number.title = `Seat ${seat}`;
  if (seat > 0) tag.firstChild?.after(number);
  return tag;
}

/**
 * Offers seats in a menu, and shows the emblem of the one chosen beside it.
 * @param {HTMLSelectElement} menu @param {Player[]} players @param {number[]} seats
 * @param {number} chosen @param {string} nameOfZero
 */
export function listSeats(menu, players, seats, chosen, nameOfZero) {
  const options = [...new Set([...seats, chosen])].map((seat) => {
    const name = players[seat - 1] ? nameOf(players, seat) : "not taken";
    const option = new Option(seat ? `${seat}: ${name}` : nameOfZero, `${seat}`);
    if (seat) option.style.color = colourOf(seat);
    return option;
  });
  setChildren(menu, options);
  menu.value = `${chosen}`;
  setChildren(part(`${menu.id}-badge`), chosen ? [badge(chosen)] : []);
}

/** Seat 0, and then each player's. @param {Player[]} players */
export function allSeats(players) {
  return [0, ...players.map(({ seat }) => seat)];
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
  listSeats(find("fog", HTMLSelectElement), players, allSeats(players), seat, "Everything");
  const known = `Seat ${seat} is told every score, but only its side's fleet and its own fuel and faults.`;
  tell("sight-hint", seat ? known : null);
  tell("briefing", moment.briefing);
  showOutcome(moment, ranked, teams);
  tell("weather", weather?.strength ? `Weather: ${weather.name}` : null);
  setText(part("hash"), moment.hash);
}

/** @param {Moment} moment @param {Player[]} ranked @param {Team[]} teams */
function showOutcome({ over, outcome, players, teams: standings }, ranked, teams) {
  part("outcome").hidden = !over && !outcome;
  if (!over && !outcome) return;
  const sides = standings.length
    ? standings.map(({ row, rank }) => ({
        rank,
        seat: teams[row].seats[0],
        name: `Team ${teams[row].name}`,
      }))
    : ranked.map(({ seat, rank }) => ({
        rank,
        seat,
        name: `${nameOf(players, seat)} (seat ${seat})`,
      }));
  const best = sides.filter(({ rank }) => rank === 1);
  let headline = best.length === 1 ? `${best[0].name} wins` : "A draw";
  if (sides.length < 2) headline = "The match is over";
  if (outcome?.verdict === "lost") headline = "Goal missed";
  if (outcome?.verdict === "won" && (sides.length < 2 || !outcome.winner)) headline = "Goal met";
  const text = outcome?.text ?? "";
  // A level that knows its teams may well have said so itself.
  const words = standings.length && text.includes(headline) ? text : `${headline}. ${text}`.trim();
  const emblem = headline.endsWith(" wins") ? [badge(best[0].seat)] : [];
  setChildren(part("outcome"), [...emblem, new Text(words)]);
}
