// The panels' tabs, and the marks on those that have something unseen.

import { find, part, tell } from "../dom.js";

/** @typedef {"chat" | "console"} Marked */

/** @type {Record<Marked, number>} */
const unseen = { chat: 0, console: 0 };

/** Brings a panel to the front. @param {string} name */
export function openTab(name) {
  const tab = find(`tab-${name}`, HTMLInputElement);
  // On a large screen, the console has a place of its own and no tab.
  if (tab.checkVisibility()) tab.checked = true;
}

/** Counts a new line, until its panel is seen. @param {Marked} name */
export function markTab(name) {
  unseen[name]++;
}

export function showMarks() {
  for (const name of /** @type {Marked[]} */ (["chat", "console"])) {
    if (part(name).checkVisibility()) unseen[name] = 0;
    tell(`${name}-mark`, unseen[name] > 99 ? "99+" : `${unseen[name] || ""}`);
  }
}
