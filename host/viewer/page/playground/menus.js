// Fills the workshop's menus.

import { make, setChildren } from "../dom.js";

/**
 * @param {HTMLSelectElement} menu @param {Record<string, string[][]>} groups Each option's value and
 *   text, by the heading that it is under, or "" for none.
 * @param {string} chosen
 */
export function listOptions(menu, groups, chosen) {
  const children = Object.entries(groups).flatMap(([label, entries]) => {
    /** @type {HTMLElement[]} */
    const options = entries.map(([value, text]) => new Option(text, value));
    if (!label || options.length === 0) return options;
    return [Object.assign(make("optgroup", "", ...options), { label })];
  });
  setChildren(menu, children);
  menu.value = chosen;
  return menu;
}
