// The field that shows the tick, and in which another can be typed.

import { find } from "./dom.js";

export class TickField {
  #field = find("tick", HTMLInputElement);
  #tick = 0;
  #isEdited = false;

  /** @param {{ focus(): void, enter(tick: number): void }} on */
  constructor(on) {
    const field = this.#field;
    field.addEventListener("focus", () => {
      on.focus();
      field.select();
    });
    // The click that focuses it would otherwise put a caret after the old number.
    field.addEventListener("mousedown", (event) => {
      if (document.activeElement === field) return;
      event.preventDefault();
      field.focus();
    });
    field.addEventListener("input", () => {
      this.#isEdited = true;
    });
    const enter = () => {
      if (!this.#isEdited || Number.isNaN(field.valueAsNumber)) return;
      this.#isEdited = false;
      on.enter(field.valueAsNumber);
    };
    field.addEventListener("change", enter);
    field.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#isEdited = false;
      if (key === "Enter" || key === "Escape") field.blur();
    });
    field.addEventListener("blur", () => {
      enter();
      this.#isEdited = false;
      field.value = `${this.#tick}`;
    });
  }

  /** @param {number} tick @param {number} first @param {number} last */
  show(tick, first, last) {
    const field = this.#field;
    this.#tick = tick;
    Object.assign(field, { min: `${first}`, max: `${last}` });
    if (this.#isEdited || field.value === `${tick}`) return;
    field.value = `${tick}`;
    // What is typed next must still replace it.
    if (document.activeElement === field) field.select();
  }
}
