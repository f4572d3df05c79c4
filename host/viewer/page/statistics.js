// The Match panel's statistics. The core words and orders the rows, as it does for `orebit stats`.

import { grouped, make, part, setChildren } from "./dom.js";
import { seatTag } from "./palette.js";

/** @import { Match } from "./match.js" */
/**
 * @typedef {{ section: string, label: string, is_part: boolean, cells: string[] }} Row
 * @typedef {{ first: number, last: number, players: { seat: number, name: string }[],
 *   more: number, rows: Row[] }} Statistics
 */

/** Shows those of the seat whose sight applies, or else of all. @param {Match} match */
export function showStatistics(match) {
  const statistics = match.core.ask("statistics", { seat: match.seat });
  const hasPlayers = statistics !== null && statistics.players.length > 0;
  part("statistics").hidden = !hasPlayers;
  setChildren(part("statistics"), hasPlayers ? contents(statistics) : []);
}

/** @param {Statistics} statistics */
function contents({ first, last, players, more, rows }) {
  const names = players.map(({ seat, name }) => heading("col", "", seatTag(seat, name)));
  const table = make("table", "", make("thead", "", make("tr", "", make("td", ""), ...names)));
  for (const section of new Set(rows.map((row) => row.section))) {
    const title = heading("rowgroup", "section", section);
    title.colSpan = players.length + 1;
    const lines = rows.filter((row) => row.section === section).map(line);
    table.append(make("tbody", "", make("tr", "", title), ...lines));
  }
  const hint = `${more} more. Choose a player's sight to see its numbers.`;
  return [
    make("h3", "", `Statistics of ticks ${grouped(first)} to ${grouped(last)}`),
    table,
    ...(more > 0 ? [make("p", "hint", hint)] : []),
  ];
}

/** @param {Row} row */
function line({ label, is_part, cells }) {
  const numbers = cells.map((cell) => (/^-?\d+$/.test(cell) ? grouped(BigInt(cell)) : cell));
  const name = heading("row", is_part ? "part" : "", make("bdi", "", label));
  return make("tr", "", name, ...numbers.map((number) => make("td", "", number)));
}

/** @param {string} scope @param {string} className @param {Node | string} content */
function heading(scope, className, content) {
  return Object.assign(make("th", className, content), { scope });
}
