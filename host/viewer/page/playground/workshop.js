// Ties the workshop's panels to the match on show.

import { readLink } from "../address.js";
import { find, grouped, part, reasonOf, tell } from "../dom.js";
import { readFile } from "../parts.js";
import { browserStore, tabStore } from "../storage.js";
import { Campaign, isCampaign } from "./campaign.js";
import { EDITOR } from "./game.js";
import { GameForm } from "./game-form.js";
import { readPlay, writeLink } from "./link.js";
import { boot, isModule } from "./modules.js";
import { isSameMatch, resultOf } from "./play.js";
import { Series } from "./series.js";
import { offerLink } from "./share.js";
import { starters } from "./texts.js";

/** @import { Viewer } from "../viewer.js" */
/** @import { Game, Level } from "./game.js" */
/** @import { Output } from "./output.js" */
/** @import { Painter } from "./painter.js" */
/** @import { Play } from "./play.js" */
/** @import { Runner } from "./runner.js" */
/** @import { Position, Screening } from "./screening.js" */
/** @import { Shelf } from "./shelf.js" */

/**
 * `side` does the jobs that must not end the match on show.
 * @typedef {{ viewer: Viewer, screening: Screening, side: Runner, game: Game, bots: Shelf,
 *   maps: Shelf, output: Output, painter: Painter }} Parts
 */

const USUAL_STARTER = "mining";
const BOT_KEY = "orebit-bot-for:";
const MAX_TEXT_BYTES = 2 << 20;

/** @param {string} name */
export function openTab(name) {
  find(`tab-${name}`, HTMLInputElement).checked = true;
}

/** Levels that share a starter share a bot. @param {Level} level */
function starterOf({ name, pack }) {
  return !pack && Object.hasOwn(starters, name) ? name : USUAL_STARTER;
}

export class Workshop {
  #parts;
  #form;
  #campaign;
  /** The match that the address holds, until another is played. @type {Play | null} */
  #linked = null;
  #runs = 0;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    const { viewer, screening, side, game, bots, maps } = parts;
    const level = (/** @type {Level} */ level) => this.chooseLevel(level);
    this.#form = new GameForm(game, bots, maps, { level, changed: () => this.run() });
    this.#campaign = new Campaign(game.levels, (chosen) => {
      openTab("code");
      part("tab-code").focus();
      level(chosen);
    });
    new Series(
      side,
      () => game.play(),
      (play) => {
        if (play.level === game.level.name) game.seed = play.seed;
        this.#play(play);
      },
    );
    screening.addEventListener("opened", () => {
      const { match } = viewer;
      if (match)
        this.#campaign.brief(match.about.level, match.core.ask("moment", { seat: 0 }).briefing);
    });
    bots.addEventListener("listed", () => this.#rememberBot());
  }

  /** Opens what the address holds, or else what was last worked on. */
  async start() {
    const { game } = this.#parts;
    const fragment = location.hash;
    let problem = null;
    try {
      if (await this.#openLink(fragment)) return;
    } catch (error) {
      problem = `Cannot open the link: ${reasonOf(error)}.`;
    }
    this.#linked = null;
    game.recall();
    this.#openOwnBot();
    await this.#play(game.play());
    if (problem) tell("problem", problem);
  }

  /** Says whether the fragment holds a match. @param {string} fragment */
  async #openLink(fragment) {
    const { game, side, output } = this.#parts;
    const { play, hash } = (await readPlay(fragment)) ?? {};
    if (!play) return false;
    if (play.pack) game.addPack((await side.run("inspect", play.pack)) ?? [], play.pack);
    const level = game.levelNamed(play.level, play.pack);
    if (!level) throw new Error(`this playground has no level \`${play.level}\``);
    for (const { script } of play.players) {
      if ("builtin" in script && !boot.bots.includes(script.builtin)) {
        throw new Error(`this playground has no bot \`${script.builtin}\``);
      }
    }
    this.#linked = play;
    game.chooseLevel(level);
    this.#openOwnBot();
    game.adopt(play, level);
    const { tick, fog } = readLink(fragment);
    const summary = await this.#play(play, tick ? { tick, fog, isPlaying: false } : undefined);
    if (summary && hash && summary.hash !== hash) {
      output.complain(
        "This match ends otherwise than the one that was shared. The link was changed, or another release of Orebit made it.",
      );
    }
    return true;
  }

  /** Opens the bot that was last used on the level, or else its starter. */
  #openOwnBot() {
    const { game, bots } = this.#parts;
    const key = BOT_KEY + starterOf(game.level);
    const names = [tabStore.read(key), browserStore.read(key)];
    if (!names.some((name) => name !== null && bots.open(name))) this.newBot();
  }

  #rememberBot() {
    const { game, bots } = this.#parts;
    if (bots.isDraft) return;
    const key = BOT_KEY + starterOf(game.level);
    for (const store of [tabStore, browserStore]) store.write(key, bots.name);
  }

  newBot() {
    const { game, bots } = this.#parts;
    const starter = starterOf(game.level);
    bots.draft(starter === USUAL_STARTER ? "my bot" : starter, starters[starter]);
  }

  /** @param {Level} level */
  chooseLevel(level) {
    const { game } = this.#parts;
    const isOtherKind = !level.pack && starterOf(level) !== starterOf(game.level);
    game.chooseLevel(level);
    if (isOtherKind) this.#openOwnBot();
    this.run();
  }

  /** Plays the match as it is chosen now. */
  run() {
    const { game } = this.#parts;
    const play = game.play();
    if (!this.#linked || !isSameMatch(play, this.#linked)) game.remember();
    return this.#play(play);
  }

  /** Leaves any link, so that a reload comes back to the user's own work, and Back to the link. */
  #leaveLink() {
    this.#linked = null;
    if (location.hash) history.pushState(null, "", location.href.split("#")[0]);
    part("linked").hidden = true;
  }

  /** @param {Play} play @param {Position} [position] */
  async #play(play, position) {
    const { viewer, screening, game, bots, output } = this.#parts;
    const run = ++this.#runs;
    const isLinked = this.#linked !== null && isSameMatch(play, this.#linked);
    if (!isLinked) this.#leaveLink();
    part("linked").hidden = !isLinked;
    part("take-rival").hidden = game.level.maxPlayers < 2 || play.own === 0;
    this.#form.show();
    this.#campaign.show(game.level);
    const seat = play.own || 1;
    const script = play.players[seat - 1].script;
    const isInEditor = () => "source" in script && script.source === bots.text;
    output.clear("Running…");
    try {
      /** @param {import("./worker.js").Progress} progress */
      const follow = (progress) => {
        output.say(`Running… tick ${grouped(progress.tick)}`, "busy");
        output.add(progress, seat, isInEditor());
      };
      const summary = await screening.show(play, follow, position);
      if (!summary || run !== this.#runs) return;
      const { word, text } = resultOf(summary, seat);
      output.say(text, word.toLowerCase());
      const level = game.levelNamed(play.level, play.pack);
      const isOwnWork = play.own > 0 && isInEditor() && !bots.isDraft;
      const isFair = level && isCampaign(level) && Object.keys(play.settings).length === 0;
      if (word === "Won" && isOwnWork && isFair) this.#campaign.win(play.level, summary.ticks);
      return summary;
    } catch (error) {
      if (run !== this.#runs) return;
      const refused = error instanceof Error ? error.cause : undefined;
      const rival =
        typeof refused === "number" && refused !== play.own && play.players[refused - 1];
      const message = `${rival ? `${rival.name}: ` : ""}${reasonOf(error)}`;
      output.say("No result", "failed");
      output.complain(message, refused === play.own && isInEditor() ? [message] : []);
      if (viewer.match?.about.level !== play.level) await this.#showLevel(play, message);
    }
  }

  /** Shows the level of a match that cannot be played, for its map and its briefing. @param {Play} play @param {string} cause */
  async #showLevel(play, cause) {
    const idle = { name: "nobody", params: "", script: { builtin: "idle" } };
    const bare = { ...play, players: play.players.map(() => idle), own: 0 };
    await this.#parts.screening
      .show(bare, () => {}, { tick: 0, isPlaying: false })
      .catch(() => tell("problem", `The match cannot be played: ${cause}.`));
  }

  /** Keeps the link's bot, and plays the user's own against it. */
  takeRival() {
    const { game, bots } = this.#parts;
    const player = this.#linked?.players[this.#linked.own - 1];
    if (!player || !("source" in player.script)) return;
    const name = bots.add(player.name, player.script.source);
    this.#openOwnBot();
    for (const seat of game.seats) if (seat.bot === EDITOR) seat.params = "";
    game.invite(`saved:${name}`, player.params);
    this.run();
  }

  backToOwnWork() {
    this.#leaveLink();
    this.start();
  }

  playOnMap() {
    const { game, painter } = this.#parts;
    const level = /** @type {Level} */ (game.levelNamed(painter.legend.level));
    if (level !== game.level) {
      game.chooseLevel(level);
      this.#openOwnBot();
    }
    // A seat with no home on the map could not start.
    const hasHome = (/** @type {number} */ i) => i === 0 || painter.has(`${i + 1}`);
    if (painter.has("1")) game.seats = game.seats.filter((_, i) => hasHome(i));
    game.hasMap = true;
    this.run();
  }

  share() {
    const { viewer, screening, game } = this.#parts;
    if (viewer.match && !screening.play) {
      return offerLink(Promise.reject(new Error("a replay is too large for one. Send its file")));
    }
    const play = game.play();
    const isShown = screening.play !== null && isSameMatch(play, screening.play);
    const view = { tick: screening.position.tick, fog: viewer.seat };
    viewer.timeline.play(false);
    if (!isShown) this.run();
    return offerLink(writeLink(play, isShown ? screening.hash : null, view));
  }

  /** Opens a bot, a pack of levels, a map or a replay. @param {File} file */
  async openFile(file) {
    const [, name, ending = ""] = file.name.match(/^(.*?)(?:\.([^.]*))?$/s) ?? [];
    try {
      const bytes = await readFile(file);
      if (isModule(bytes)) await this.#openModule(name, bytes);
      else if (/^(m?js|txt|map)$/i.test(ending)) this.#openText(name, bytes, /js/i.test(ending));
      else if (/^wasm$/i.test(ending)) throw new Error("it is not a WebAssembly module");
      else if (/^(orb)?$/i.test(ending)) await this.#openReplay(file.name, bytes);
      else
        throw new Error(
          "the playground takes a .js or .wasm bot, a .wasm level, a .txt map or an .orb replay",
        );
    } catch (error) {
      tell("problem", `Cannot open ${file.name}: ${reasonOf(error)}.`);
    }
  }

  /** @param {string} name @param {Uint8Array} wasm */
  async #openModule(name, wasm) {
    const { game, side } = this.#parts;
    const levels = await side.run("inspect", wasm);
    if (levels === undefined) return;
    tell("problem", null);
    openTab("game");
    if (levels) {
      game.addPack(levels, wasm);
      return this.chooseLevel(/** @type {Level} */ (game.levelNamed(levels[0].name, wasm)));
    }
    const short = [...name].slice(0, 30).join("");
    game.guests.set(short, { wasm });
    if (!game.seats.some(({ bot }) => bot === `guest:${short}`)) game.invite(`guest:${short}`);
    this.run();
  }

  /** @param {string} name @param {Uint8Array} bytes @param {boolean} isBot */
  #openText(name, bytes, isBot) {
    if (bytes.length > MAX_TEXT_BYTES) throw new Error("it is past the limit of 2 MiB for a text");
    const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
    if (/[\0\uFFFD]/.test(text)) throw new Error("it is not UTF-8; save it as UTF-8");
    const shelf = isBot ? this.#parts.bots : this.#parts.maps;
    shelf.open(shelf.add(name, text));
    tell("problem", null);
    openTab(isBot ? "code" : "map");
    if (isBot) this.run();
    else this.playOnMap();
  }

  /** @param {string} name @param {Uint8Array} bytes */
  async #openReplay(name, bytes) {
    const { screening, output } = this.#parts;
    const { rerun } = await screening.showReplay(bytes);
    const run = ++this.#runs;
    this.#leaveLink();
    output.clear(`Running the scripts of ${name} again…`);
    const [summary, error] = await rerun.then(
      (it) => [it],
      (error) => [null, error],
    );
    if (run !== this.#runs) return;
    if (summary) return output.say(`The scripts of ${name} did just what it says`, "won");
    output.say(`Showing ${name}`, "failed");
    output.complain(`Its scripts cannot be run again: ${reasonOf(error)}.`);
  }
}
