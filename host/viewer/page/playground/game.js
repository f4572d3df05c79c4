// The level, the seed and the seats that the user has chosen.

import { browserStore, tabStore } from "../storage.js";
import { boot } from "./modules.js";

/** @import { Play, Player, Script } from "./play.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { LevelSpec } from "./worker.js" */

/** @typedef {LevelSpec & { pack: Uint8Array | null }} Level */
/** A bot is {@link EDITOR}, or `builtin:`, `saved:` or `guest:` and a name. @typedef {{ bot: string, params: string }} Seat */

export const EDITOR = "editor";
export const MAX_SEATS = 16;
const USUAL_RIVAL = "miner";
const KEY = "orebit-game";

export class Game {
  /** Bots from files and links, which go with the tab. @type {Map<string, Script>} */
  guests = new Map();
  /** @type {Record<string, string>} */
  settings = {};
  seed = "1";
  /** Whether it is played on the painter's map. */
  hasMap = false;
  /** @type {Seat[]} */
  seats = [];
  #bots;
  #maps;

  /** @param {LevelSpec[]} builtIn @param {Shelf} bots @param {Shelf} maps */
  constructor(builtIn, bots, maps) {
    /** @type {Level[]} */
    this.levels = builtIn.map((level) => ({ ...level, pack: null }));
    this.level = this.levels[0];
    this.#bots = bots;
    this.#maps = maps;
    this.chooseLevel(this.level);
  }

  /** @param {string} name @param {Uint8Array | null} pack */
  levelNamed(name, pack = null) {
    return this.levels.find((level) => level.name === name && level.pack === pack);
  }

  /** Offers a pack's levels, in place of any other pack's. @param {LevelSpec[]} levels @param {Uint8Array} pack */
  addPack(levels, pack) {
    const builtIn = this.levels.filter((level) => !level.pack);
    this.levels = [...builtIn, ...levels.map((level) => ({ ...level, pack }))];
  }

  /** Starts on a level with its own settings and rivals. @param {Level} level */
  chooseLevel(level) {
    const demo = level.demoBots.slice(1).map((bot) => bot.split(",")[0]);
    const rivals = demo.filter((name) => boot.bots.includes(name));
    const seats = Math.max(2, rivals.length + 1, level.minPlayers);
    const length = Math.min(seats, level.maxPlayers, MAX_SEATS);
    const rival = (/** @type {number} */ i) => `builtin:${rivals[i - 1] ?? USUAL_RIVAL}`;
    this.seats = Array.from({ length }, (_, i) => ({ bot: i ? rival(i) : EDITOR, params: "" }));
    Object.assign(this, { level, settings: {}, hasMap: false });
  }

  /** Seats a bot against the editor's, or alone in its place. @param {string} bot */
  invite(bot, params = "") {
    const rival = this.seats.findIndex((seat) => seat.bot !== EDITOR);
    const room = this.seats.length < this.level.maxPlayers ? this.seats.length : 0;
    this.seats[rival < 0 ? room : rival] = { bot, params };
  }

  addSeat() {
    this.seats.push({
      bot: this.seats.findLast((it) => it.bot !== EDITOR)?.bot ?? EDITOR,
      params: "",
    });
  }

  /** Takes on a link's match. Its pack must have been added. @param {Play} play @param {Level} level */
  adopt({ settings, seed, map, players, own }, level) {
    Object.assign(this, { level, settings: { ...settings }, seed, hasMap: map !== null });
    if (map !== null) this.#maps.draft("shared map", map);
    this.guests.clear();
    this.seats = players.map(({ name, params, script }, i) => {
      if ("builtin" in script) return { bot: `builtin:${script.builtin}`, params };
      if (i + 1 === own && "source" in script) {
        this.#bots.draft(name, script.source);
        return { bot: EDITOR, params };
      }
      const unique = this.guests.has(name) ? `${name} ${i + 1}` : name;
      this.guests.set(unique, script);
      return { bot: `guest:${unique}`, params };
    });
  }

  /** @param {Seat} seat @returns {Player | null} */
  #playerIn({ bot, params }) {
    if (bot === EDITOR)
      return { name: this.#bots.name, params, script: { source: this.#bots.text } };
    const [, kind, name] = bot.match(/^(\w+):(.*)$/s) ?? [];
    const source = kind === "saved" ? this.#bots.read(name) : null;
    const builtin = kind === "builtin" && boot.bots.includes(name) ? { builtin: name } : null;
    const script =
      source === null ? (kind === "guest" ? this.guests.get(name) : builtin) : { source };
    return script ? { name, params, script } : null;
  }

  /** The match as chosen. A seat whose bot has gone gets the usual rival. @returns {Play} */
  play() {
    const players = this.seats.map((seat) => {
      if (!this.#playerIn(seat)) Object.assign(seat, { bot: `builtin:${USUAL_RIVAL}`, params: "" });
      return /** @type {Player} */ (this.#playerIn(seat));
    });
    const { level, seed, seats } = this;
    const map = this.hasMap ? this.#maps.text : null;
    const own = seats.findIndex(({ bot }) => bot === EDITOR) + 1;
    const settings = { ...this.settings };
    return { level: level.name, pack: level.pack, settings, seed, map, players, own };
  }

  /** Keeps the choices for a reload of this tab, and for the next new one. */
  remember() {
    const { level, settings, seed, seats } = this;
    if (level.pack) return;
    const map = this.hasMap && !this.#maps.isDraft ? this.#maps.name : null;
    const choices = { level: level.name, settings, seed, seats, map };
    for (const store of [tabStore, browserStore]) store.write(KEY, choices);
  }

  recall() {
    const old = tabStore.read(KEY) ?? browserStore.read(KEY);
    const level = this.levelNamed(old?.level);
    this.chooseLevel(level ?? this.levels[0]);
    this.seed = level ? old.seed : "1";
    if (!level) return;
    const hasMap = old.map !== null && this.#maps.open(old.map);
    Object.assign(this, { settings: old.settings, seats: old.seats, hasMap });
  }
}
