// Which moment is shown, and the bar that controls it.

import { clamp, find, grouped, make, part, setText, tell } from "./dom.js";
import { TickField } from "./tick-field.js";

/** @import { History } from "./core.js" */
/** @import { Match } from "./match.js" */

/** A single step is animated at this many ticks a second. */
const STEP_SPEED = 7;
/** Marks nearer than this part of the bar are one mark. */
const MARK_GAP = 0.006;

export class Timeline {
  /** In ticks. Between two, the later is shown part played. */
  time = 0;
  playing = false;
  /** Whether it keeps up with a live match, whatever the speed. */
  chasing = false;
  /** Whether a growing match is one that others are playing now, and not only slow to arrive. */
  isGrowthLive = true;
  /** @type {Match | null} */
  match = null;
  /** @type {number[]} */
  #marks = [];
  #scrub = find("scrub", HTMLInputElement);
  #field = new TickField({
    focus: () => this.#jump(this.tick),
    enter: (tick) => this.#jump(tick),
  });
  #speed = find("speed", HTMLSelectElement);

  constructor() {
    this.#scrub.addEventListener("input", () => this.#jump(this.#scrub.valueAsNumber));
  }

  /** Seeks, and has the bar say so before the next key is read. @param {number} tick */
  #jump(tick) {
    this.seek(tick);
    this.show();
  }

  get #isLive() {
    return this.isGrowthLive && Boolean(this.match?.live);
  }

  get #start() {
    return this.match?.progress.first ?? 0;
  }

  get #end() {
    return this.match?.progress.last ?? 0;
  }

  get tick() {
    return clamp(Math.ceil(this.time), this.#start, this.#end);
  }

  /** How far through its tick the moment is, from 0 to 1. */
  get phase() {
    return Math.min(1, this.time - this.tick + 1);
  }

  play(playing = !this.playing) {
    if (playing && this.time >= this.#end && !this.match?.isGrowing) this.time = this.#start;
    this.playing = playing;
    this.chasing = false;
  }

  /** Pauses at a tick, or at the nearest that there is. @param {number} tick */
  seek(tick) {
    this.play(false);
    this.time = clamp(Math.round(tick), this.#start, this.#end);
  }

  /** @param {number} ticks */
  step(ticks) {
    const before = this.tick;
    this.seek(before + ticks);
    if (ticks === 1 && this.tick > before) this.time -= 0.999;
  }

  /** Goes to the last tick, and stays with it if the match is live. */
  toEnd() {
    this.seek(this.#end);
    this.chasing = this.#isLive;
    this.playing = Boolean(this.match?.isGrowing);
  }

  /** Goes to the next fault or fight, or with -1 to the one before. @param {number} way */
  skip(way) {
    const marks = way > 0 ? this.#marks : [...this.#marks].reverse();
    this.seek(marks.find((tick) => (tick - this.tick) * way > 0) ?? this.tick);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    const menu = this.#speed;
    menu.selectedIndex = clamp(menu.selectedIndex + notches, 0, menu.length - 1);
  }

  /** @param {number} seconds Since the last call. */
  advance(seconds) {
    const end = this.#end;
    const growing = this.match?.isGrowing;
    this.playing ||= this.chasing;
    if (!this.playing) {
      this.time = Math.min(end, Math.ceil(this.time), this.time + seconds * STEP_SPEED);
      return;
    }
    const speed = this.chasing ? Math.max(2, (end - this.time) * 6) : Number(this.#speed.value);
    this.time = Math.min(end, this.time + seconds * speed);
    if (this.time < end) return;
    this.chasing = this.#isLive;
    this.playing = Boolean(growing);
  }

  /** Brings the bar up to date. */
  show() {
    const { match } = this;
    if (!match) return;
    const { length, progress } = match;
    const { tick } = this;
    Object.assign(this.#scrub, { min: `${progress.first}`, max: `${length}`, value: `${tick}` });
    this.#field.show(tick, progress.first, progress.last);
    setText(part("length"), grouped(length));
    const { style, dataset } = part("app");
    style.setProperty("--now", `${match.placeOf(tick)}`);
    style.setProperty("--checked", `${match.placeOf(progress.checked ?? progress.first)}`);
    style.setProperty("--charted", `${match.placeOf(match.surveyed ?? progress.first)}`);
    style.setProperty("--digits", `${`${length}`.length}`);
    dataset.playing = `${this.playing}`;
    const action = `${this.playing ? "Pause" : "Play"}${this.#isLive ? " the view" : ""}`;
    Object.assign(part("play"), { ariaLabel: action, title: `${action} (Space)` });
    const where = `the match, which is at tick ${grouped(progress.last)}. Catch up`;
    const lag = this.playing
      ? `The view is behind ${where}`
      : `This pauses the view and not ${where}`;
    tell("behind", this.#isLive && match.isGrowing && !this.chasing ? lag : null);
  }

  /** @param {History} history */
  mark({ samples, faults }) {
    const { match } = this;
    if (!match) return;
    const length = match.length - this.#start;
    const fights = samples.flatMap(({ fight }) => fight ?? []);
    const marks = [
      ...runsOf(fights, length).map((run) => ({ ...run, kind: "fight" })),
      ...runsOf(
        faults.map(({ tick }) => tick),
        length,
      ).map((run) => ({ ...run, kind: "fault" })),
    ];
    this.#marks = marks.map(({ first }) => first).sort((a, b) => a - b);
    /** @param {HTMLElement} element @param {number} first @param {number} last */
    const stretch = (element, first, last) => {
      element.style.left = `${100 * match.placeOf(first)}%`;
      element.style.width = `${100 * (match.placeOf(last) - match.placeOf(first))}%`;
      return element;
    };
    const elements = marks.map(({ first, last, kind }) => {
      const element = make("button", kind);
      element.dataset.tick = `${first}`;
      element.tabIndex = -1;
      element.title = `A ${kind} at tick ${first}`;
      element.ariaLabel = element.title;
      return stretch(element, first, last);
    });
    const gaps = match.progress.gaps.map(({ first, last }) =>
      stretch(make("span", "gap"), first, last),
    );
    part("marks").replaceChildren(...elements, ...gaps);
  }
}

/** @param {number[]} ticks In order. @param {number} length */
function runsOf(ticks, length) {
  /** @type {{ first: number, last: number }[]} */
  const runs = [];
  for (const tick of ticks) {
    const run = runs.at(-1);
    if (run && tick - run.last <= Math.max(3, length * MARK_GAP)) run.last = tick;
    else runs.push({ first: tick, last: tick });
  }
  return runs;
}
