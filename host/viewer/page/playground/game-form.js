// The Game panel: the level, its settings, the seed and the seats.

import { find, make, part, setText } from "../dom.js";
import { badge } from "../palette.js";
import { isCampaign } from "./campaign.js";
import { EDITOR, MAX_SEATS } from "./game.js";
import { listOptions } from "./menus.js";
import { boot } from "./modules.js";

/** @import { Game, Level, Seat } from "./game.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Setting } from "./worker.js" */

export class GameForm {
  #game;
  #bots;
  #maps;
  #on;
  #level = find("level-menu", HTMLSelectElement);
  #seed = find("seed", HTMLInputElement);
  #hasMap = find("has-map", HTMLInputElement);

  /**
   * @param {Game} game @param {Shelf} bots @param {Shelf} maps
   * @param {{ level(level: Level): void, changed(): void }} on
   */
  constructor(game, bots, maps, on) {
    this.#game = game;
    this.#bots = bots;
    this.#maps = maps;
    this.#on = on;
    this.#level.addEventListener("change", () => on.level(game.levels[Number(this.#level.value)]));
    this.#watch(this.#seed, "change", () => {
      game.seed = this.#seed.value.trim();
    });
    this.#watch(part("new-seed"), "click", () => {
      game.seed = `${Math.floor(Math.random() * 1e6)}`;
    });
    this.#watch(this.#hasMap, "change", () => {
      game.hasMap = this.#hasMap.checked;
    });
    this.#watch(part("add-seat"), "click", () => game.addSeat());
    part("tab-game").addEventListener("change", () => this.show());
  }

  /** @template {HTMLElement} T @param {T} control @param {string} event @param {() => unknown} change */
  #watch(control, event, change) {
    control.addEventListener(event, () => {
      change();
      // The focus may be on its way to another control, which has to be there to take it.
      setTimeout(this.#on.changed);
    });
    return control;
  }

  show() {
    const game = this.#game;
    const { level, levels, seats } = game;
    const focused = document.activeElement?.id;
    /** @param {(level: Level) => unknown} suits */
    const listed = (suits) => levels.flatMap((it, i) => (suits(it) ? [[`${i}`, it.name]] : []));
    const groups = {
      Games: listed((it) => !it.pack && !isCampaign(it)),
      Campaign: listed(isCampaign),
      "From a file": listed((it) => it.pack),
    };
    listOptions(this.#level, groups, `${levels.indexOf(level)}`);
    setText(part("level-summary"), level.summary);
    this.#seed.value = game.seed;
    this.#hasMap.checked = game.hasMap;
    part("map-choice").hidden = !level.takesMap;
    setText(part("map-name"), this.#maps.name);
    part("settings-title").hidden = !level.takesMap && level.settings.length === 0;
    part("settings").replaceChildren(...level.settings.map((it, i) => this.#settingRow(it, i)));
    part("seats").replaceChildren(...seats.map((seat, i) => this.#seatRow(seat, i)));
    part("add-seat").hidden = seats.length >= Math.min(level.maxPlayers, MAX_SEATS);
    if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Setting} setting @param {number} place */
  #settingRow(setting, place) {
    const { name, help, min, max, choices } = setting;
    const { settings } = this.#game;
    const value = Object.hasOwn(settings, name) ? settings[name] : setting.default;
    const control =
      choices.length > 0
        ? listOptions(make("select", ""), { "": choices.map((it) => [it, it]) }, value)
        : Object.assign(make("input", ""), { type: "number", min, max, value });
    control.id = `setting-${place}`;
    this.#watch(control, "change", () => {
      if ([setting.default, ""].includes(control.value)) delete settings[name];
      else settings[name] = control.value;
    });
    return make("label", "field", make("span", "", name), control, make("small", "", help));
  }

  /** @param {Seat} seat @param {number} place */
  #seatRow(seat, place) {
    const game = this.#game;
    const number = place + 1;
    /** @param {string} kind @param {Iterable<string>} names */
    const named = (kind, names) => [...names].map((name) => [`${kind}:${name}`, name]);
    const groups = {
      "": [[EDITOR, "The bot in the editor"]],
      "Built in": named("builtin", boot.bots),
      Yours: named("saved", this.#bots.names()),
      "From files and links": named("guest", game.guests.keys()),
    };
    const menu = listOptions(make("select", ""), groups, seat.bot);
    Object.assign(menu, { id: `seat-${number}`, ariaLabel: `Seat ${number}'s bot` });
    this.#watch(menu, "change", () => Object.assign(seat, { bot: menu.value, params: "" }));
    const params = Object.assign(make("input", ""), {
      id: `params-${number}`,
      type: "text",
      value: seat.params,
      placeholder: "name=value, …",
      ariaLabel: `Seat ${number}'s parameters`,
      spellcheck: false,
    });
    this.#watch(params, "change", () => Object.assign(seat, { params: params.value }));
    const remove = Object.assign(make("button", "", "×"), {
      ariaLabel: `Remove seat ${number}`,
      disabled: game.seats.length <= Math.max(1, game.level.minPlayers),
    });
    this.#watch(remove, "click", () => game.seats.splice(place, 1) && part("seat-1").focus());
    return make("li", "", badge(number), menu, params, remove);
  }
}
