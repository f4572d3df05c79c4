// Puts the worker's match in the viewer while it is still being played.

import { reasonOf } from "../dom.js";
import { sleep } from "../host.js";
import { Match } from "../match.js";
import { Notebook } from "./notebook.js";
import { isSameWorld, setUp } from "./play.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { Play } from "./play.js" */
/** @import { Runner } from "./runner.js" */
/** @import { Progress } from "./worker.js" */

/** @typedef {{ tick: number, isPlaying: boolean, fog?: number | null }} Position */

/** Adding to a long replay takes a while, and must leave most of the time for drawing. */
const REST_FACTOR = 3;

/** Its event is `opened`, when a match has come on show. */
export class Screening extends EventTarget {
  /** What is on show, unless it is a replay. @type {Play | null} */
  play = null;
  /** The last hash of that match, once it is over. @type {string | null} */
  hash = null;
  #viewer;
  #core;
  #runner;
  #turns = 0;
  /** Where the view is bound, and how far it has come. @type {Position & { reached?: number } | null} */
  #goal = null;

  /** @param {Viewer} viewer @param {WebAssembly.Module} core @param {Runner} runner */
  constructor(viewer, core, runner) {
    super();
    this.#viewer = viewer;
    this.#core = core;
    this.#runner = runner;
    viewer.timeline.isGrowthLive = false;
    viewer.logs.wanted = true;
  }

  /** Where the view is, or is still on its way to. @returns {Position} */
  get position() {
    const { timeline } = this.#viewer;
    const { tick, playing } = timeline;
    return this.#isBound() && this.#goal ? this.#goal : { tick, isPlaying: playing };
  }

  /** Whether there is a goal, which the user has not turned away from. */
  #isBound() {
    const { timeline } = this.#viewer;
    return !timeline.playing && this.#goal?.reached === timeline.tick;
  }

  /**
   * Plays a match, and gives its summary unless another has taken its place.
   * @param {Play} play @param {(progress: Progress) => void} onProgress
   * @param {Position} [position] By default the present one in the same world, or else the start.
   */
  async show(play, onProgress, position) {
    const turn = ++this.#turns;
    const isAgain = !position && this.play !== null && isSameWorld(this.play, play);
    const goal = isAgain ? this.position : position;
    const setup = await setUp(play);
    if (turn !== this.#turns) return;

    const viewer = this.#viewer;
    const notebook = new Notebook();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const waiting = [];
    /** @type {Match | undefined} */
    let match;
    const add = async () => {
      if (waiting.length === 0) return;
      const bytes = joined(waiting.splice(0));
      const start = performance.now();
      if (match) {
        if (viewer.match === match) viewer.append(bytes);
      } else {
        match = await Match.open(this.#core, bytes, true);
        if (turn === this.#turns) this.#open(match, notebook, play, isAgain, goal);
      }
      if (viewer.match === match) this.#approach(match);
      if (match.isGrowing) await sleep(REST_FACTOR * (performance.now() - start));
    };
    let adding = Promise.resolve();
    try {
      const summary = await this.#runner.run("match", setup, (progress) => {
        notebook.add(progress);
        waiting.push(progress.log);
        adding = adding.then(add);
        // It is awaited below.
        adding.catch(() => {});
        if (turn === this.#turns) onProgress(progress);
      });
      await adding;
      if (turn !== this.#turns) return;
      this.hash = summary?.hash ?? null;
      return summary;
    } finally {
      await adding.catch(() => {});
      notebook.close();
      if (viewer.match === match) viewer.setStopped(true);
    }
  }

  /**
   * @param {Match} match @param {Notebook} notebook @param {Play | null} play
   * @param {boolean} isAgain @param {Position} [goal]
   */
  #open(match, notebook, play, isAgain, goal) {
    const viewer = this.#viewer;
    viewer.open(match, notebook.read);
    if (!isAgain) viewer.startAfresh();
    if (!isAgain) viewer.logs.turnTo(play?.own || 1);
    const seat = goal?.fog ?? viewer.seat;
    viewer.seeAs(seat <= (play?.players.length ?? 0) ? seat : 0);
    if (goal) viewer.timeline.seek(0);
    this.#goal = goal ? { ...goal, fog: null, reached: 0 } : null;
    this.play = play;
    this.hash = null;
    this.dispatchEvent(new Event("opened"));
  }

  /** Goes as near to the goal as the match has come. @param {Match} match */
  #approach(match) {
    const { timeline } = this.#viewer;
    const goal = this.#isBound() ? this.#goal : null;
    this.#goal = null;
    if (!goal) return;
    timeline.seek(goal.tick);
    if (timeline.tick < goal.tick && match.isGrowing)
      this.#goal = { ...goal, reached: timeline.tick };
    else timeline.play(goal.isPlaying);
  }

  /** Opens a replay, or throws. It then gives a re-run, for the logs. @param {Uint8Array} file */
  async showReplay(file) {
    const match = await Match.open(this.#core, file, false);
    this.#turns++;
    const notebook = new Notebook();
    this.#open(match, notebook, null, false);
    const rerun = this.#runner.run("rerun", file, (progress) => notebook.add(progress));
    rerun.then(
      () => notebook.close(),
      (error) => notebook.close(`The scripts cannot be run again: ${reasonOf(error)}.`),
    );
    return { rerun };
  }
}

/** @param {Uint8Array[]} pieces */
function joined(pieces) {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  pieces.reduce((start, piece) => {
    whole.set(piece, start);
    return start + piece.length;
  }, 0);
  return whole;
}
