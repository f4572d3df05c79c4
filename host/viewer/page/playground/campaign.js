// The campaign: its order, its hints, and the record of what is won.

import { find, make, part, setText, tell } from "../dom.js";
import { browserStore } from "../storage.js";

/** @import { Level } from "./game.js" */

/** In the campaign's order. @type {Record<string, string>} */
const HINTS = {
  "first-steps":
    'The exit is the tinted tile. An action gives "ok", or why it failed. When going east is "blocked", go south.',
  "first-ore":
    "robot.headFor(beside(vein)) digs a way there, and robot.mine(vein) fills the hold. Once robot.isFull(), robot.deliver() takes the load to the base.",
  maze: "robot.headFor(place) remembers the map, hopes for the best of what it has not seen, and plans again at each wall.",
  workforce:
    'base.build("bot") adds a robot, and six are enough. Each gets its own call of trip, and findOre keeps them off each other\'s tiles.',
  outpost:
    'While there is one base, walk beside (41, 3) and buildAt("base", "east"). robot.keepTrying waits for the action point that it takes.',
  pistons:
    "Search over place and time. A step is safe if its tile is floor after the next slide, and after the one that follows. Waiting is a move too.",
  crates:
    "The room never changes, so you can solve it by eye and list the moves. A crate in a corner is lost, and so is one along a wall with no plate.",
  hunt: "Attack first and move after, so that the prey is in reach when the next tick begins. Send both robots after the same creature.",
  "last-stand":
    "Keep together near the base. Strike the weakest in reach, let only healthy robots step out, and spend each bounty on more.",
  ledge:
    "The pit is three deep, so one block is too few to climb out from. Get both in. You can climb over a block to push it from either side.",
  undermine:
    "Dig the earth away from beside it, and three blocks come down. Two fill the first pit, and the last is for the second.",
  tower:
    "A block makes a step to the door, but both are upstairs. Dig the earth out to make a hole for one, and remember that you fall too.",
};
const ORDER = Object.keys(HINTS);
const KEY = "orebit-won:";

/** @param {Level} level */
export function isCampaign({ name, pack }) {
  return !pack && ORDER.includes(name);
}

export class Campaign {
  #levels;
  #choose;
  /** The fewest ticks that each was won in. The browser may keep none. @type {Map<string, number>} */
  #won = new Map();
  /** @type {Level | undefined} */
  #current;

  /** @param {Level[]} levels @param {(level: Level) => void} choose */
  constructor(levels, choose) {
    this.#levels = ORDER.flatMap((name) => levels.find((level) => level.name === name) ?? []);
    this.#choose = choose;
    part("next-level").addEventListener("click", () => choose(this.#next()));
    addEventListener("storage", ({ key }) => key?.startsWith(KEY) && this.#showRecord());
  }

  #next() {
    return this.#levels[this.#levels.indexOf(/** @type {Level} */ (this.#current)) + 1];
  }

  /** @param {string} name @returns {number | null} */
  #best(name) {
    return this.#won.get(name) ?? browserStore.read(KEY + name);
  }

  /** @param {string} name @param {number} ticks */
  win(name, ticks) {
    const best = Math.min(ticks, this.#best(name) ?? ticks);
    if (!browserStore.write(KEY + name, best)) this.#won.set(name, best);
    this.#showRecord();
  }

  /** Heads the editor with a level's goal. @param {Level} level */
  show(level) {
    if (level === this.#current) return;
    this.#current = level;
    const place = this.#levels.indexOf(level);
    setText(part("mission-name"), place < 0 ? level.name : `${place + 1}. ${level.name}`);
    setText(part("mission-goal"), goalOf(level));
    tell("hint-text", place < 0 ? null : HINTS[level.name]);
    Object.assign(find("hint", HTMLDetailsElement), { hidden: place < 0, open: false });
    this.#showRecord();
  }

  /** Gives the whole of a campaign level's goal, which only its match can tell. @param {string} name @param {string} briefing */
  brief(name, briefing) {
    const level = this.#current;
    if (level?.name === name && isCampaign(level)) setText(part("mission-goal"), briefing);
  }

  #showRecord() {
    const upNext = this.#levels.find(({ name }) => this.#best(name) === null);
    const rows = this.#levels.map((level, i) => {
      const best = this.#best(level.name);
      const state = best !== null ? `✓ ${best} ticks` : level === upNext ? "Next" : "";
      const name = make("b", "", `${i + 1}. ${level.name}`);
      const button = make("button", best === null ? "" : "won", name, make("span", "", state));
      button.append(make("small", "", goalOf(level)));
      button.ariaCurrent = `${level === this.#current}`;
      button.addEventListener("click", () => this.#choose(level));
      return make("li", "", button);
    });
    part("levels").replaceChildren(...rows);
    const won = this.#levels.filter(({ name }) => this.#best(name) !== null).length;
    setText(part("record"), `${won} of ${rows.length} won`);
    const current = this.#current;
    const next =
      current && isCampaign(current) && this.#best(current.name) !== null && this.#next();
    tell("next-level", next ? `Next: ${next.name}` : null);
  }
}

/** @param {Level} level */
function goalOf({ summary }) {
  return summary.replace(/^Campaign \d+: (.)/, (_, first) => first.toUpperCase());
}
