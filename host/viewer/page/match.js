// A replay in the core, worked on in slices of time so that the page stays responsive.

import { Core } from "./core.js";

/** @import { Area } from "./core.js" */
/** @import { Scene } from "./scene.js" */

const TICKS_A_CALL = 8;

/** @implements {Scene} */
export class Match {
  /** The player whose sight applies, or 0. */
  seat = 0;

  /**
   * Each replay gets an instance of its own, so that its memory goes with it.
   * @param {WebAssembly.Module} module @param {Uint8Array} file
   * @param {boolean} live Whether more of the file is to come.
   */
  static async open(module, file, live) {
    const core = new Core(await WebAssembly.instantiate(module));
    core.load(file);
    return new Match(core, live);
  }

  /** @param {Core} core @param {boolean} live */
  constructor(core, live) {
    this.core = core;
    this.live = live;
    this.about = core.ask("about");
    this.progress = core.ask("survey", { ticks: 0 });
  }

  /** Whether the file has ticks that are yet to be checked. */
  get isChecking() {
    return this.progress.checked < this.progress.last && this.progress.problem === null;
  }

  /** Whether later ticks may still become playable. */
  get isGrowing() {
    const { cutOff, problem } = this.progress;
    return this.isChecking || (this.live && cutOff !== null && problem === null);
  }

  /** The last tick, as far as is known. */
  get length() {
    const planned = this.live && this.isGrowing ? Math.min(this.about.ticks, 100_000) : 0;
    return Math.max(this.progress.last, planned);
  }

  /** @param {Uint8Array} bytes */
  append(bytes) {
    this.core.load(bytes);
    this.progress = this.core.ask("survey", { ticks: 0 });
  }

  /** Checks ticks for a while. @param {number} milliseconds */
  survey(milliseconds) {
    const end = performance.now() + milliseconds;
    while (this.isChecking && performance.now() < end) {
      this.progress = this.core.ask("survey", { ticks: TICKS_A_CALL });
    }
  }

  /**
   * Works towards showing a tick, and says whether it has arrived.
   * @param {number} tick @param {number} milliseconds
   */
  seek(tick, milliseconds) {
    const end = performance.now() + milliseconds;
    while (!this.core.ask("seek", { tick, ticks: TICKS_A_CALL })) {
      if (performance.now() > end) return false;
    }
    return true;
  }

  /** @param {Area} area @param {number} step */
  tiles(area, step) {
    return new Uint32Array(this.core.bytes("tiles", { area, step }));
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
  effects(area) {
    return this.core.ask("effects", { seat: this.seat, area });
  }
}
