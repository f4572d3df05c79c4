// Lines that scroll by, and a field to type more.

import { find, make, part } from "./dom.js";

const MAX_LINES = 500;
/** A reader who has scrolled up by more than this is left there. */
const NEAR_END_PIXELS = 24;

export class Feed {
  #list;
  #atEnd = true;
  #scrolling = false;

  /** @param {string} id */
  constructor(id) {
    const list = part(id);
    this.#list = list;
    list.addEventListener("scroll", () => {
      const below = list.scrollHeight - list.scrollTop - list.clientHeight;
      if (!this.#scrolling) this.#atEnd = below < NEAR_END_PIXELS;
    });
    new ResizeObserver(() => this.#keepUp()).observe(list);
  }

  /** @param {string} className @param {(Node | string)[]} content */
  add(className, ...content) {
    this.#list.append(make("div", className, ...content));
    if (this.#list.childElementCount > MAX_LINES) this.#list.firstElementChild?.remove();
    this.#keepUp();
  }

  /** Shows a line that was typed. @param {string} line */
  echo(line) {
    this.#atEnd = true;
    this.add("typed", `> ${line}`);
  }

  clear() {
    this.#list.replaceChildren();
  }

  /** Once a frame, since each scroll lays the page out. */
  #keepUp() {
    if (!this.#atEnd || this.#scrolling) return;
    this.#scrolling = true;
    requestAnimationFrame(() => {
      this.#list.scrollTop = this.#list.scrollHeight;
      this.#scrolling = false;
    });
  }
}

/**
 * Hands on each line that is entered. Up and down recall them, and Escape leaves the field.
 * @param {string} id @param {(line: string) => unknown} take If it gives false, the line stays.
 * @returns {() => void} Enters what the field holds, as its key does.
 */
export function watchLine(id, take) {
  const field = find(id, HTMLInputElement);
  /** @type {string[]} */
  const typed = [];
  let recalled = 0;
  const enter = () => {
    if (!field.value.trim() || take(field.value) === false) return;
    recalled = typed.push(field.value);
    field.value = "";
  };
  field.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (way) {
      event.preventDefault();
      recalled = Math.max(0, Math.min(typed.length, recalled + way));
      field.value = typed[recalled] ?? "";
    } else if (event.key === "Escape") {
      field.blur();
    } else if (event.key === "Enter") {
      enter();
    }
  });
  return enter;
}
