// A replay in the core, worked on in slices of time so that the page stays responsive.

import { Core } from "./core.js";
import { PartFetcher } from "./parts.js";

/** @import { Area, Extent } from "./core.js" */
/** @import { PartSource } from "./parts.js" */
/** @import { Scene } from "./scene.js" */

const TICKS_A_CALL = 8;

/** @implements {Scene} */
export class Match {
  /** The player whose sight applies, or 0. */
  seat = 0;
  /** Whether the host of a live match has stopped playing it, with or without an end. */
  hasStopped = false;
  /** A console's numbers for entities, by their ids. @type {Map<string, number>} */
  numbers = new Map();

  /**
   * Each replay gets an instance of its own, so that its memory goes with it.
   * @param {WebAssembly.Module} module @param {Uint8Array} file
   * @param {boolean} live Whether more of the file is to come.
   */
  static async open(module, file, live) {
    const core = await Core.start(module);
    core.load(file);
    core.ask("seek", { tick: 0, ticks: 0 });
    return new Match(core, live, null);
  }

  /**
   * Opens a replay that comes in parts, with the one that has a tick or the nearest sound one.
   * @param {WebAssembly.Module} module @param {Extent} extent @param {number} tick
   * @param {PartSource} source
   */
  static async fetch(module, extent, tick, source) {
    const core = await Core.start(module);
    const fetcher = new PartFetcher(core, source);
    core.ask("open", extent);
    for (;;) {
      core.ask("seek", { tick, ticks: 0 });
      const { seek } = core.ask("wants");
      if (seek === null) return new Match(core, false, fetcher);
      await fetcher.fetch(seek);
    }
  }

  /** @param {Core} core @param {boolean} live @param {PartFetcher | null} fetcher Unless the core has the file. */
  constructor(core, live, fetcher) {
    this.core = core;
    this.live = live;
    this.fetcher = fetcher;
    this.about = core.ask("about");
    this.progress = this.#survey(0);
  }

  /** @param {number} ticks */
  #survey(ticks) {
    return this.core.ask("survey", { ticks, seat: this.seat });
  }

  /** @param {number} seat */
  seeAs(seat) {
    this.seat = seat;
    this.progress = this.#survey(0);
  }

  /** Whether the replay has ticks that are yet to be checked. */
  get isChecking() {
    return this.progress.checked !== this.progress.last && this.progress.problem === null;
  }

  /** The latest tick that is in the charts and, in a seat's sight, in the tiles that it remembers. */
  get surveyed() {
    const { seat, checked } = this.progress;
    return seat ? seat.reached : checked;
  }

  /** Whether there are ticks to check, or to take the seat through. */
  get isSurveying() {
    const { seat, checked } = this.progress;
    return this.isChecking || (seat !== null && !seat.ended && seat.reached !== checked);
  }

  /** Whether later ticks may still come. */
  get isGrowing() {
    return this.live && !this.hasStopped && this.progress.cutOff !== null;
  }

  /** The last tick, as far as is known. */
  get length() {
    const planned = this.isGrowing ? Math.min(this.about.ticks, 100_000) : 0;
    return Math.max(this.progress.last, planned);
  }

  /** How far along the scrub bar a tick is, from 0 to 1. @param {number} tick */
  placeOf(tick) {
    const { first } = this.progress;
    return Math.min(1, (tick - first) / Math.max(1, this.length - first));
  }

  /** The reverse of {@link Match.placeOf}. @param {number} place */
  tickAt(place) {
    const { first } = this.progress;
    return first + place * (this.length - first);
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    this.core.load(bytes);
    this.progress = this.#survey(0);
  }

  get fileName() {
    return `${this.about.level}-${this.about.seed}.orb`;
  }

  /** The replay, unless it comes in parts. That of a live match is whole up to its latest tick. */
  file() {
    return this.core.bytes("file", { ended: this.live });
  }

  /** Surveys ticks for a while, or until a part is missing. @param {number} milliseconds */
  survey(milliseconds) {
    const end = performance.now() + milliseconds;
    while (this.isSurveying && performance.now() < end) {
      const { surveyed, progress } = this;
      this.progress = this.#survey(TICKS_A_CALL);
      if (this.progress.checked === progress.checked && this.surveyed === surveyed) return;
    }
  }

  /**
   * Works towards showing a tick, or the nearest that can be played, and says whether it has arrived.
   * @param {number} tick @param {number} milliseconds
   */
  seek(tick, milliseconds) {
    const end = performance.now() + milliseconds;
    let arrived = false;
    do arrived = this.core.ask("seek", { tick, ticks: TICKS_A_CALL });
    while (!arrived && performance.now() < end && this.core.ask("wants").seek === null);
    // It may have come upon a gap.
    this.progress = this.#survey(0);
    return arrived;
  }

  /** @param {Area} area @param {number} step */
  tiles(area, step) {
    return new Uint32Array(this.core.bytes("tiles", { seat: this.seat, area, step }));
  }

  /** @param {Area} area @param {number} step */
  sight(area, step) {
    const { seat } = this;
    return seat === 0 ? null : new Uint8Array(this.core.bytes("sight", { seat, area, step }));
  }

  /** @param {Area} area */
  entities(area) {
    return new Int32Array(this.core.bytes("entities", { seat: this.seat, area }));
  }

  /** @param {Area} area */
  numbersIn(area) {
    if (this.numbers.size === 0) return [];
    return this.core.ask("ids", { seat: this.seat, area }).map((id) => this.numbers.get(id));
  }

  /** @param {Area} area */
  effects(area) {
    return this.core.ask("effects", { seat: this.seat, area });
  }
}
