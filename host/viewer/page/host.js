// The server that the page came from. Nothing else in the viewer reaches the network.

import { showHostStopped } from "./host-bar.js";
import { noAnswer, refusalIn } from "./refusals.js";

/** @import { NotesSource } from "./logs.js" */

/** As `src/guard.rs` answers a page that another server gave out. */
const STALE = 409;
export const RETRY_MILLISECONDS = 1000;

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export class Host {
  #id;
  #replaced;

  /** @param {number} id @param {() => void} replaced Called when another server answers at its address. */
  constructor(id, replaced) {
    this.#id = id;
    this.#replaced = replaced;
  }

  /** Gives an answer of any status. @param {string} path @param {RequestInit} [options] */
  async reach(path, options) {
    const headers = { "orebit-server": `${this.#id}` };
    const response = await fetch(path, { ...options, headers }).catch(noAnswer);
    if (response.status === STALE) this.#replaced();
    return response;
  }

  /** @param {string} path @param {RequestInit} [options] */
  async request(path, options) {
    const response = await this.reach(path, options);
    if (!response.ok) throw await refusalIn(response);
    return response;
  }

  /** @param {string} path @param {RequestInit} [options] */
  async json(path, options) {
    return (await this.request(path, options)).json().catch(noAnswer);
  }

  /** @param {number} [match] The id of a live match. @returns {NotesSource} */
  notes(match) {
    const which = match === undefined ? "" : `&match=${match}`;
    return (seat, block) => this.json(`notes?seat=${seat}&block=${block}${which}`);
  }

  /** Says on the page while it does not answer. Never returns. @param {() => boolean} matters */
  async watch(matters) {
    for (;;) {
      await sleep(RETRY_MILLISECONDS);
      const isThere = !matters() || Boolean(await this.request("ping").catch(() => null));
      showHostStopped(!isThere);
    }
  }
}
