// The level's own verbs. One is readied first, and then used on a direction, an entity or a tile.

import { make, part, tell } from "../dom.js";

export class VerbButtons {
  /** The row of the verb that waits for its target. @type {number | null} */
  ready = null;
  /** @type {HTMLButtonElement[]} */
  #buttons = [];

  /** @param {string[]} names */
  show(names) {
    this.#buttons = names.map((name, row) => {
      const button = make("button", "", make("bdi", "", name));
      button.title = row < 9 ? `Ready this verb (${row + 1})` : "Ready this verb";
      button.addEventListener("click", () => this.toggle(row));
      return button;
    });
    part("level-verbs").replaceChildren(...this.#buttons);
    this.toggle(null);
  }

  /** Readies a verb, unless it is ready already. @param {number | null} row */
  toggle(row) {
    const button = row === null || row === this.ready ? undefined : this.#buttons[row];
    this.ready = button ? row : null;
    for (const other of this.#buttons) other.ariaPressed = `${other === button}`;
    tell("aiming", button ? `${button.textContent}: click a target, or give a direction` : null);
  }

  /** The verb that was ready, which then is no longer. */
  take() {
    const { ready } = this;
    this.toggle(null);
    return ready;
  }
}
