// The menu and the buttons that work a shelf.

import { find, part } from "../dom.js";
import { listOptions } from "./menus.js";

/** @import { Shelf } from "./shelf.js" */

/**
 * @param {"bot" | "map"} kind How the controls' ids start. @param {Shelf} shelf
 * @param {{ fresh(): void, changed(): void }} on `fresh` opens a new draft.
 */
export function watchShelf(kind, shelf, on) {
  const menu = find(`${kind}-menu`, HTMLSelectElement);
  const list = () => {
    const kept = shelf.names().map((name) => [name, name]);
    const draft = shelf.isDraft ? [["", `${shelf.name} (unchanged)`]] : [];
    listOptions(menu, { "": [...draft, ...kept] }, shelf.isDraft ? "" : shelf.name);
  };
  shelf.addEventListener("listed", list);
  list();
  menu.addEventListener("change", () => shelf.open(menu.value) && on.changed());

  /** @type {Record<string, () => void>} */
  const actions = {
    new: on.fresh,
    copy() {
      shelf.isDraft = true;
      shelf.write(shelf.text);
    },
    rename() {
      const name = prompt(`A name for this ${kind}:`, shelf.name);
      if (name?.trim()) shelf.rename(name);
    },
    delete() {
      if (!shelf.isDraft && !confirm(`Delete “${shelf.name}” for good?`)) return;
      if (!shelf.isDraft) shelf.remove(shelf.name);
      if (!shelf.names().some((name) => shelf.open(name))) on.fresh();
    },
  };
  for (const [name, action] of Object.entries(actions)) {
    part(`${kind}-${name}`).addEventListener("click", () => {
      action();
      on.changed();
    });
  }
}

/** A name that any file system takes. @param {string} name */
export function fileNameOf(name) {
  return name.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "unnamed";
}
