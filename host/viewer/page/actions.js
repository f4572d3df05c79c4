// Ties actions to their buttons and keys.

import { part } from "./dom.js";

/** Its button's id, if it has one, its keys, and what it does. @typedef {[string, string[], () => unknown]} Action */

/** Says whether it could: the clipboard is not open to every page. @param {string} text */
export async function copy(text) {
  return await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
}

/**
 * @param {Action[]} actions
 * @param {(action: () => unknown, isRepeat: boolean) => void} perform A held key repeats.
 */
export function watchActions(actions, perform) {
  for (const [id, , action] of actions) {
    if (id) part(id).addEventListener("click", () => perform(action, false));
  }

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    // A control keeps the keys that it has a use for.
    if (target.closest("dialog, select, [type=text], [type=number], [data-own-keys]")) return;
    if ([" ", "Enter"].includes(key) && target.matches("button, [type=checkbox]")) return;
    if (key.startsWith("Arrow") && target.matches("[type=radio]")) return;
    const name = key.length === 1 ? key.toLowerCase() : `${event.shiftKey ? "Shift+" : ""}${key}`;
    const action = actions.find(([, keys]) => keys.includes(name))?.[2];
    if (!action) return;
    event.preventDefault();
    perform(action, event.repeat);
  });
  // A control that was worked by the pointer gives the keys back to the page.
  let byPointer = false;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(type, () => {
      byPointer = type === "pointerdown";
    });
  }
  addEventListener(
    "change",
    ({ target }) => byPointer && target instanceof HTMLElement && target.blur(),
  );
  addEventListener("click", ({ target }) => {
    if (byPointer && target instanceof Element) target.closest("button")?.blur();
  });
}
