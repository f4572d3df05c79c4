// The table of scores, in a replay and in a live world.

import { grouped, make, part, setChildren } from "./dom.js";
import { teamTag } from "./palette.js";

/** @import { Team, TeamStanding, Value } from "./core.js" */

/**
 * One seat. `name` is what its heading holds, and `counts` fill the columns before its score.
 * A count that the reader is not told is null.
 * @typedef {{ seat: number, rank: number, name: Node[], counts: (number | null)[], score: string,
 *   values: Value[], className?: string }} Row
 */

/** @param {string} className @param {string} rank @param {Node[]} name @param {string[]} counts @param {string} score */
function tableRow(className, rank, name, counts, score) {
  const heading = make("th", "", ...name);
  heading.scope = "row";
  const cells = counts.map((count) => make("td", "", count));
  const last = make("td", "score", grouped(BigInt(score)));
  return make("tr", className, make("td", "", rank), heading, ...cells, last);
}

/** @param {Value[]} values */
function valueTags(values) {
  return values.map(([name, value]) =>
    make("span", "value", make("bdi", "", name), " ", make("span", "", grouped(BigInt(value)))),
  );
}

/** @param {Row} row @param {boolean} inTeam */
function seatRow({ rank, name, counts, score, values, className = "" }, inTeam) {
  const notes = values.length ? [make("small", "values", ...valueTags(values))] : [];
  const classes = inTeam ? `${className} member` : className;
  return tableRow(
    classes,
    inTeam ? "" : `${rank}`,
    [...name, ...notes],
    counts.map((count) => (count === null ? "?" : grouped(count))),
    score,
  );
}

/**
 * Lists the seats, each under its team if there are teams, and then the world's values.
 * @param {Row[]} rows In order. @param {TeamStanding[]} standings @param {Team[]} teams
 * @param {Value[]} values @param {number} countColumns
 */
export function showScores(rows, standings, teams, values, countColumns) {
  const ranked = [...standings].sort((a, b) => a.rank - b.rank);
  const byTeam = ranked.flatMap(({ row, rank, score }) => {
    const members = rows.filter(({ seat }) => teams[row].seats.includes(seat));
    const blanks = Array(countColumns).fill("");
    const heading = tableRow("team", `${rank}`, [teamTag(teams[row])], blanks, score);
    return [heading, ...members.map((member) => seatRow(member, true))];
  });
  setChildren(part("players"), ranked.length ? byTeam : rows.map((row) => seatRow(row, false)));
  setChildren(part("values"), valueTags(values));
}
