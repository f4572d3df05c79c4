// Texts that the browser keeps under names, and the one of them that is open.

import { browserStore } from "../storage.js";

const MAX_NAME_LENGTH = 30;

/** Its events are `opened`, when the text is another, and `listed`, when the names may be. */
export class Shelf extends EventTarget {
  name = "";
  text = "";
  /** A draft, such as a starter or a link's bot, is kept only once it is changed. */
  isDraft = true;
  #prefix;
  /** What the browser would not store. @type {Map<string, string>} */
  #unsaved = new Map();

  /** @param {string} kind */
  constructor(kind) {
    super();
    this.#prefix = `orebit-${kind}:`;
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.#prefix)) this.#followOtherTab();
    });
  }

  /** Whether some work would go with the tab. */
  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  names() {
    const keys = browserStore.keys().filter((key) => key.startsWith(this.#prefix));
    const stored = keys.map((key) => key.slice(this.#prefix.length));
    const names = [...new Set([...stored, ...this.#unsaved.keys()])];
    return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  }

  /** @param {string} name @returns {string | null} */
  read(name) {
    const text = this.#unsaved.get(name) ?? browserStore.read(this.#prefix + name);
    return typeof text === "string" ? text : null;
  }

  /** Says whether there is such a text. @param {string} name */
  open(name) {
    const text = this.read(name);
    if (text !== null) this.#become(name, text, false);
    return text !== null;
  }

  /** @param {string} name @param {string} text */
  draft(name, text) {
    this.#become(this.#freeName(name), text, true);
  }

  /** Keeps a text beside the others, unless one is the same, and gives its name. @param {string} name @param {string} text */
  add(name, text) {
    const kept = this.names().find((other) => this.read(other) === text) ?? this.#freeName(name);
    this.#store(kept, text);
    return kept;
  }

  /** Changes the open text. If another tab has changed it unseen, both are kept. @param {string} text */
  write(text) {
    if (this.isDraft || this.read(this.name) !== this.text) this.name = this.#freeName(this.name);
    this.text = text;
    this.isDraft = false;
    this.#store(this.name, text);
  }

  /** @param {string} name */
  rename(name) {
    const old = this.isDraft ? null : this.name;
    if (name.trim() === old) return;
    this.name = this.#freeName(name);
    this.isDraft = false;
    this.#store(this.name, this.text);
    if (old !== null && !this.#unsaved.has(this.name)) this.remove(old);
  }

  /** @param {string} name */
  remove(name) {
    this.#unsaved.delete(name);
    browserStore.write(this.#prefix + name, null);
    this.dispatchEvent(new Event("listed"));
  }

  /** @param {string} name @param {string} text */
  #store(name, text) {
    if (browserStore.write(this.#prefix + name, text)) this.#unsaved.delete(name);
    else this.#unsaved.set(name, text);
    this.dispatchEvent(new Event("listed"));
  }

  /** @param {string} wanted */
  #freeName(wanted) {
    const whole = [...wanted.trim()].slice(0, MAX_NAME_LENGTH).join("") || "unnamed";
    let name = whole;
    for (let copy = 2; this.read(name) !== null; copy++)
      name = `${whole.replace(/ \d+$/, "")} ${copy}`;
    return name;
  }

  /** @param {string} name @param {string} text @param {boolean} isDraft */
  #become(name, text, isDraft) {
    Object.assign(this, { name, text, isDraft });
    this.dispatchEvent(new Event("opened"));
    this.dispatchEvent(new Event("listed"));
  }

  #followOtherTab() {
    const text = this.read(this.name);
    if (this.isDraft) this.name = this.#freeName(this.name);
    else if (text === null) this.isDraft = true;
    else if (text !== this.text) this.#become(this.name, text, false);
    this.dispatchEvent(new Event("listed"));
  }
}
