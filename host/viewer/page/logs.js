// One seat's logs and drawings. No replay holds them, so they come from the host, or with the page.

import { find, make, part, reasonOf, request, setChildren, tell, tickLink } from "./dom.js";
import { listSeats } from "./standings.js";

/** @import { Moment } from "./core.js" */
/** @import { Drawing } from "./effects.js" */

/**
 * @typedef {{ ticks?: { tick: number, lines: string[], drawings: Drawing[] }[], error?: string }} Notes
 * @typedef {(seat: number, block: number) => Promise<Notes>} NotesSource
 */

/** As in `src/notes.rs`. */
const BLOCK_TICKS = 64;
const MAX_BLOCKS = 64;
const MAX_LINES = 200;

/** @type {NotesSource} */
export async function notesFromHost(seat, block) {
  return (await request(`notes?seat=${seat}&block=${block}`)).json();
}

/** @param {Record<string, Notes>} seats @returns {NotesSource} */
export function notesFromPage(seats) {
  return async (seat, block) => {
    const { ticks, error } = seats[seat] ?? {};
    return { error, ticks: ticks?.filter(({ tick }) => Math.floor(tick / BLOCK_TICKS) === block) };
  };
}

/** @param {string} error Why there are none. @returns {NotesSource} */
export function noNotes(error) {
  return async () => ({ error });
}

export class Logs {
  /** What the seat drew on the tick shown. @type {Drawing[]} */
  drawings = [];
  /** Scripts are run only for someone who has asked to see their logs. */
  wanted = false;
  #source = noNotes("");
  /** Each with the last tick that there was when it was fetched. @type {Map<number, Notes & { known: number }>} */
  #blocks = new Map();
  /** The cache that a fetch is under way for. @type {unknown} */
  #fetching = null;
  #seat = 1;
  #menu = find("log-seat", HTMLSelectElement);
  #draw = find("draw", HTMLInputElement);
  #changed;

  /** @param {() => void} changed Asks for {@link Logs.show} to be called again. */
  constructor(changed) {
    this.#changed = changed;
    this.#draw.addEventListener("change", changed);
    this.#menu.addEventListener("change", () => {
      this.#seat = Number(this.#menu.value);
      this.readFrom(this.#source);
      changed();
    });
  }

  /** @param {NotesSource} source */
  readFrom(source) {
    this.#source = source;
    this.#blocks = new Map();
  }

  /** @param {Moment} moment @param {number} last The last tick that the host has played. */
  show({ tick, players, echoes }, last) {
    if (!this.wanted) return;
    if (this.#seat > players.length) this.#seat = Math.min(1, players.length);
    listSeats(this.#menu, players, this.#seat, 1);
    // The block before is for its lines, and the one after is so that playing on need not wait.
    const block = Math.floor(tick / BLOCK_TICKS);
    const near = [block - 1, block, block + 1].filter((n) => n >= 0 && n * BLOCK_TICKS <= last);
    const missing = near.find((n) => {
      const needed = Math.min((n + 1) * BLOCK_TICKS - 1, Math.max(tick, n * BLOCK_TICKS));
      return (this.#blocks.get(n)?.known ?? -1) < needed;
    });
    if (missing !== undefined) this.#fetch(missing, last);

    const ticks = near.flatMap((n) => this.#blocks.get(n)?.ticks ?? []);
    const now = ticks.find((notes) => notes.tick === tick);
    this.drawings = this.#draw.checked ? (now?.drawings ?? []) : [];
    const lines = ticks
      .flatMap((notes) => notes.lines.map((text) => ({ tick: notes.tick, text })))
      .concat(echoes.filter(({ seat }) => seat === this.#seat))
      .filter((line) => line.tick <= tick)
      .sort((a, b) => a.tick - b.tick)
      .slice(-MAX_LINES);
    const items = lines.map((line) =>
      make("li", line.tick === tick ? "now" : "", tickLink(line.tick), make("span", "", line.text)),
    );
    const list = part("lines");
    if (setChildren(list, items)) list.scrollTop = list.scrollHeight;
    const quiet = this.#blocks.has(block) ? "Nothing logged lately." : "Running the script…";
    tell("log-hint", this.#blocks.get(block)?.error ?? (lines.length ? null : quiet));
  }

  /** @param {number} block @param {number} known */
  async #fetch(block, known) {
    const blocks = this.#blocks;
    if (this.#fetching === blocks) return;
    this.#fetching = blocks;
    const notes = await this.#source(this.#seat, block).catch((error) => ({
      error: `The host did not answer: ${reasonOf(error)}`,
    }));
    if (blocks.size >= MAX_BLOCKS) blocks.clear();
    blocks.set(block, { ...notes, known });
    if (this.#fetching === blocks) this.#fetching = null;
    this.#changed();
  }
}
