// Fetches the parts of a served replay that the core asks for: first the one that a seek waits for.

import { grouped, reasonOf } from "./dom.js";
import { noAnswer, refusalIn } from "./refusals.js";

/** @import { Core } from "./core.js" */
/** Asks for the part with a tick, as `src/served_replay.rs` gives it. @typedef {(tick: number) => Promise<Response>} PartSource */

/** The core's addresses are 32 bits, and it needs room besides the file. */
const MAX_FILE_BYTES = 2 ** 30;
const RETRY_MILLISECONDS = 1000;
/** The status with which `src/download.rs` reports damage. */
const DAMAGED = 422;

export class PartFetcher {
  /** What went wrong with the latest fetch, while its part is still wanted. @type {string | null} */
  failure = null;
  #core;
  #source;
  #retryAt = 0;
  /** The tick being fetched for a seek, and for anything else. @type {{ seek?: number, other?: number }} */
  #fetching = {};

  /** @param {Core} core @param {PartSource} source */
  constructor(core, source) {
    this.#core = core;
    this.#source = source;
  }

  /** Starts whatever fetch is due. @param {boolean} playing Whether the next part will be shown soon. */
  update(playing) {
    const { seek, play, check } = this.#core.ask("wants");
    const lane = seek === null ? "other" : "seek";
    const tick = seek ?? (playing ? play : null) ?? check;
    if (tick === null) this.failure = null;
    const fetching = this.#fetching;
    if (tick === null || lane in fetching || tick === fetching.other) return;
    if (performance.now() < this.#retryAt) return;
    fetching[lane] = tick;
    this.fetch(tick)
      .then(
        () => {
          this.failure = null;
        },
        (error) => {
          this.failure = `Cannot fetch tick ${grouped(tick)}: ${reasonOf(error)}.`;
          this.#retryAt = performance.now() + RETRY_MILLISECONDS;
        },
      )
      .finally(() => delete fetching[lane]);
  }

  /** Gives the core the part with a tick, or tells it that the part is damaged. @param {number} tick */
  async fetch(tick) {
    const response = await this.#source(tick);
    const [first, last] = (response.headers.get("part-ticks") ?? "").split("-").map(Number);
    if (!(first <= tick && tick <= last && (response.ok || response.status === DAMAGED))) {
      throw await refusalIn(response);
    }
    const refuse = (/** @type {string} */ cause) => this.#core.ask("gap", { first, last, cause });
    if (!response.ok) return refuse((await refusalIn(response)).message);
    if (Number(response.headers.get("content-length")) > MAX_FILE_BYTES) {
      await response.body?.cancel();
      return refuse("the replay has over 1 GiB without a keyframe; `orebit cut` adds them");
    }
    const file = new Uint8Array(await response.arrayBuffer().catch(noAnswer));
    try {
      this.#core.addPart(first, last, file);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      refuse(reasonOf(error));
    }
  }
}

/** The bytes of a file that was opened in the page. @param {Blob} file */
export async function readFile(file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error("it is past the page's limit of 1 GiB. `orebit view` has none");
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("it cannot be read. If it is a data folder, give it to `orebit view`");
  });
  return new Uint8Array(bytes);
}
