// The logs and drawings that a worker has sent of one match.

import { BLOCK_TICKS } from "../logs.js";

/** @import { NotesSource } from "../logs.js" */
/** @import { Progress, TickNotes } from "./worker.js" */

export class Notebook {
  /** By seat and block. @type {Map<string, TickNotes[]>} */
  #blocks = new Map();
  #reached = -1;
  #isClosed = false;
  /** Why the ticks after those reached have none. @type {string | undefined} */
  #lack;

  /** @param {Progress} progress */
  add({ tick, notes, isCut }) {
    if (isCut) return this.close("The page keeps only the first 32 MiB of logs and drawings.");
    this.#reached = tick;
    for (const [seat, ofTick] of notes) {
      const key = `${seat} ${Math.floor(ofTick.tick / BLOCK_TICKS)}`;
      this.#blocks.set(key, [...(this.#blocks.get(key) ?? []), ofTick]);
    }
  }

  /** @param {string} [lack] Why some are missing, if they are. */
  close(lack) {
    this.#isClosed = true;
    this.#lack ??= lack;
  }

  /** @type {NotesSource} */
  read = async (seat, block) => {
    const ticks = this.#blocks.get(`${seat} ${block}`);
    if (this.#reached >= (block + 1) * BLOCK_TICKS - 1) return { ticks };
    return this.#isClosed ? { ticks, error: this.#lack } : { reached: Math.max(0, this.#reached) };
  };
}
