// Follows a match that the host is playing: its log, its pace, its errors and its console.

import { part, reasonOf, tell } from "./dom.js";
import { RETRY_MILLISECONDS, sleep } from "./host.js";
import { isLast, openErrors, showErrors, showHostStopped, showPace } from "./host-bar.js";
import { LiveConsole } from "./live-console.js";
import { Match } from "./match.js";
import { noAnswer } from "./refusals.js";

/** @import { Place } from "./core.js" */
/** @import { Host } from "./host.js" */
/** @import { Pace } from "./host-bar.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * As `src/feed.rs` sends them.
 * @typedef {{ kind: "print", text: string } | { kind: "follow", id: string | null }
 *   | { kind: "cue", name: string, id: string | null, at: Place }} Notice
 * @typedef {{ version: number, match: number | null, pace: Pace, status: string,
 *   error: string | null, warnings: string | null, console?: { open: boolean, maxBytes: number },
 *   selected: string | null, numbers: [id: string, number: number][], noticed: number,
 *   notices: Notice[] }} News
 */

/** The least time between two requests. */
const PAUSE_MILLISECONDS = 40;
/** The host answers sooner than this, so a longer wait is on a connection that died in a sleep. */
const NEWS_MILLISECONDS = 25_000;
const CATCH_UP_MILLISECONDS = 300;

export class LiveMatch {
  #viewer;
  #module;
  #host;
  #console;
  /** The host's id for the match on show, and how many bytes of its log the page has. */
  #id = -1;
  #length = 0;
  /** @type {News | null} */
  #news = null;
  #page = Math.floor(Math.random() * 2 ** 32);

  /** @param {Viewer} viewer @param {WebAssembly.Module} module @param {Host} host */
  constructor(viewer, module, host) {
    this.#viewer = viewer;
    this.#module = module;
    this.#host = host;
    this.#console = new LiveConsole(viewer, host);
    part("close-errors").addEventListener("click", () => openErrors(false));
    part("show-errors").addEventListener("click", () => openErrors(true));
  }

  /** Never returns. @param {() => void} opened Called once, with the first match. */
  async follow(opened) {
    for (;;) {
      const hadMatch = this.#id >= 0;
      const pause = await this.#listen().catch(() => this.#lose());
      if (!hadMatch && this.#id >= 0) opened();
      await sleep(pause);
    }
  }

  /** Waits for news and acts on it. Gives how long to wait before asking again. */
  async #listen() {
    const signal = AbortSignal.timeout(NEWS_MILLISECONDS);
    /** @type {News} */
    const news = await this.#host.json(`news?${this.#heard()}`, { signal });
    const isNew = news.match !== this.#id;
    const busy = news.match === null ? 0 : await this.#fetchLog(news.match);
    // Otherwise the match has just been replaced, and the news is old.
    if (busy === null) return PAUSE_MILLISECONDS;
    this.#news = news;
    showPace(news.pace, news.status);
    showErrors(news.error, news.warnings);
    this.#viewer.setStopped(news.pace === "over" || isLast(news.pace));
    this.#console.hear(news, isNew);
    for (const notice of news.notices) {
      if (notice.kind === "cue") this.#viewer.cue(notice.name, notice.id, notice.at);
    }
    // Adding to a long log takes a while, and must leave most of the time for drawing.
    return PAUSE_MILLISECONDS + 4 * busy;
  }

  #heard() {
    const page = `page=${this.#page}`;
    if (!this.#news) return page;
    const { version, noticed, match } = this.#news;
    const numbers = match === null ? "" : `&match=${match}&numbered=${this.#console.numbered}`;
    // A host that is found again is asked for all of its state, and at once.
    return `${page}&noticed=${noticed}${numbers}${version < 0 ? "" : `&version=${version}`}`;
  }

  #lose() {
    if (!this.#news || !isLast(this.#news.pace)) showHostStopped(true);
    if (this.#news) this.#news.version = -1;
    this.#viewer.setStopped(true);
    this.#console.close();
    return RETRY_MILLISECONDS;
  }

  /** Gives how long adding to the log took, or null if the host has another match. @param {number} id */
  async #fetchLog(id) {
    const from = id === this.#id ? this.#length : 0;
    const response = await this.#host.reach(`replay?match=${id}&from=${from}`);
    if (!response.ok) return null;
    const bytes = new Uint8Array(await response.arrayBuffer().catch(noAnswer));
    const start = performance.now();
    try {
      if (from === 0) await this.#open(id, bytes);
      else if (bytes.length > 0) this.#viewer.append(bytes);
    } catch (error) {
      tell("problem", `The match cannot be shown: ${reasonOf(error)}.`);
    }
    this.#id = id;
    this.#length = from + bytes.length;
    return from === 0 ? 0 : performance.now() - start;
  }

  /** @param {number} id @param {Uint8Array} bytes */
  async #open(id, bytes) {
    const match = await Match.open(this.#module, bytes, true);
    // The old match stays up until the new one can show the same tick, if that is soon.
    match.seeAs(this.#viewer.seat);
    match.survey(CATCH_UP_MILLISECONDS);
    this.#viewer.open(match, this.#host.notes(id));
    tell("problem", null);
    if (this.#id < 0) this.#viewer.timeline.toEnd();
  }
}
