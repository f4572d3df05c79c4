// A feed whose lines outlast a reload and a change of client, for as long as the tab is open.

import { Feed } from "../console.js";
import { tabStore } from "../storage.js";

const MAX_ENTRIES = 500;
/** Of JSON. The tab's storage also holds its way in, and has room for a few million. */
const MAX_KEPT_CHARS = 300_000;

/** @template Entry */
export class Transcript {
  #id;
  #feed;
  #render;
  /** @type {Entry[]} */
  #entries = [];
  /** @type {string | null} */
  #key = null;

  /** @param {string} id @param {(entry: Entry) => [className: string, ...content: (Node | string)[]]} render */
  constructor(id, render) {
    this.#id = id;
    this.#feed = new Feed(id);
    this.#render = render;
  }

  /** Shows the lines of this seat, unless it does already. @param {string} owner */
  open(owner) {
    const key = `${owner} ${this.#id}`;
    if (key === this.#key) return;
    this.save();
    this.#key = key;
    this.#entries = [];
    this.#feed.clear();
    for (const entry of tabStore.read(key) ?? []) this.add(entry);
  }

  /** @param {Entry} entry */
  add(entry) {
    if (this.#entries.push(entry) > MAX_ENTRIES) this.#entries.shift();
    this.#feed.add(...this.#render(entry));
  }

  /** Goes back to the latest lines, for a reader who has scrolled up. */
  showLatest() {
    const list = document.getElementById(this.#id);
    list?.scrollTo(0, list.scrollHeight);
  }

  save() {
    let room = MAX_KEPT_CHARS;
    const last = this.#entries.findLastIndex((entry) => {
      room -= JSON.stringify(entry).length;
      return room < 0;
    });
    if (this.#key) tabStore.write(this.#key, this.#entries.slice(last + 1));
  }
}
