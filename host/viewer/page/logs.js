// One seat's logs and drawings. No replay holds them, so they come from the host, or with the page.

import { find, grouped, make, part, reasonOf, setChildren, tell, tickLink } from "./dom.js";
import { RETRY_MILLISECONDS, sleep } from "./host.js";
import { allSeats, listSeats } from "./standings.js";

/** @import { Extent, Moment } from "./core.js" */
/** @import { Drawing } from "./effects.js" */

/**
 * @typedef {{ ticks?: { tick: number, lines: string[], drawings: Drawing[] }[], error?: string,
 *   reached?: number }} Notes With `reached`, the script is still on its way to these ticks.
 * @typedef {(seat: number, block: number) => Promise<Notes>} NotesSource
 */

/** As in `src/notes.rs`. */
export const BLOCK_TICKS = 64;
const MAX_BLOCKS = 64;
const MAX_LINES = 200;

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
  /** How far the script has come, while it has yet to reach the ticks asked for. @type {number | undefined} */
  #reached;
  /** Why the latest fetch failed. It is tried again. @type {string | null} */
  #failure = null;
  /** The seat that was asked for, and the one whose notes are held. A seat's sight has only its own. */
  #choice = 1;
  #seat = 1;
  #menu = find("log-seat", HTMLSelectElement);
  #draw = find("draw", HTMLInputElement);
  #changed;

  /** @param {() => void} changed Asks for {@link Logs.show} to be called again. */
  constructor(changed) {
    this.#changed = changed;
    this.#draw.addEventListener("change", changed);
    this.#menu.addEventListener("change", () => this.turnTo(Number(this.#menu.value)));
  }

  /** @param {number} seat */
  turnTo(seat) {
    this.#choice = seat;
    this.#changed();
  }

  /** @param {NotesSource} source */
  readFrom(source) {
    this.#source = source;
    this.#blocks = new Map();
    this.#reached = undefined;
    this.#failure = null;
  }

  /** @param {Moment} moment @param {Extent} extent @param {number} sight Its seat, or 0. */
  show({ tick, players, echoes }, { first, last }, sight) {
    if (!this.wanted) return;
    const seat =
      sight || (this.#choice > players.length ? Math.min(1, players.length) : this.#choice);
    if (seat !== this.#seat) this.readFrom(this.#source);
    this.#seat = seat;
    listSeats(this.#menu, players, sight ? [] : allSeats(players), seat, "The level");
    tell("log-sight", sight ? `In seat ${sight}'s sight, the others' logs are hidden.` : null);
    // The block before is for its lines, and the one after is so that playing on need not wait.
    const block = Math.floor(tick / BLOCK_TICKS);
    const near = [block - 1, block, block + 1].filter((n) => n >= 0 && n * BLOCK_TICKS <= last);
    const missing = near.find((n) => {
      const needed = Math.min((n + 1) * BLOCK_TICKS - 1, Math.max(tick, n * BLOCK_TICKS));
      return (this.#blocks.get(n)?.known ?? -1) < needed;
    });
    if (missing === undefined) this.#failure = null;
    else if (first === 0) this.#fetch(missing, last);

    const ticks = near.flatMap((n) => this.#blocks.get(n)?.ticks ?? []);
    const now = ticks.find((notes) => notes.tick === tick);
    this.drawings = this.#draw.checked ? (now?.drawings ?? []) : [];
    const lines = ticks
      .flatMap((notes) => notes.lines.map((text) => ({ tick: notes.tick, text })))
      .concat(echoes.filter((echo) => echo.seat === seat))
      .filter((line) => line.tick <= tick)
      .sort((a, b) => a.tick - b.tick)
      .slice(-MAX_LINES);
    const items = lines.map((line) =>
      make("li", line.tick === tick ? "now" : "", tickLink(line.tick), make("span", "", line.text)),
    );
    const list = part("lines");
    if (setChildren(list, items)) list.scrollTop = list.scrollHeight;
    tell("log-hint", this.#hint(block, first, lines.length > 0));
  }

  /** @param {number} block @param {number} first The replay's first tick. @param {boolean} hasLines */
  #hint(block, first, hasLines) {
    if (first > 0) {
      return `There are no logs or drawings: a script can be run again only from tick 0, and this replay starts at tick ${grouped(first)}.`;
    }
    if (this.#failure) return `Cannot fetch the log: ${this.#failure}.`;
    const notes = this.#blocks.get(block);
    if (notes) return notes.error ?? (hasLines ? null : "Nothing logged lately.");
    if (this.#reached === undefined) return hasLines ? null : "Running the script…";
    return `Running the script from tick 0. It has reached tick ${grouped(this.#reached)}…`;
  }

  /** @param {number} block @param {number} known */
  async #fetch(block, known) {
    const blocks = this.#blocks;
    if (this.#fetching === blocks) return;
    this.#fetching = blocks;
    try {
      const notes = await this.#source(this.#seat, block);
      if (blocks.size >= MAX_BLOCKS) blocks.clear();
      if (notes.reached === undefined) blocks.set(block, { ...notes, known });
      if (blocks === this.#blocks) {
        this.#reached = notes.reached;
        this.#failure = null;
      }
    } catch (error) {
      if (blocks === this.#blocks) this.#failure = reasonOf(error);
      this.#changed();
      await sleep(RETRY_MILLISECONDS);
    }
    if (this.#fetching === blocks) this.#fetching = null;
    this.#changed();
  }
}
