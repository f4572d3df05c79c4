// Plays the chosen match on many seeds, since one proves little.

import { find, grouped, make, part, reasonOf, setText } from "../dom.js";
import { resultOf, setUp } from "./play.js";

/** @import { Play } from "./play.js" */
/** @import { Runner } from "./runner.js" */

/** @typedef {ReturnType<typeof resultOf> & { play: Play }} Row */

const SEEDS = 20;

export class Series {
  #runner;
  #open;
  /** @type {Row[]} */
  #rows = [];
  #isPlaying = false;
  #isStopped = false;
  #bar = find("series-bar", HTMLProgressElement);

  /** @param {Runner} runner @param {() => Play} chosen @param {(play: Play) => void} open */
  constructor(runner, chosen, open) {
    this.#runner = runner;
    this.#open = open;
    this.#bar.max = SEEDS;
    part("series-start").addEventListener("click", () => {
      this.#isStopped = this.#isPlaying;
      if (this.#isStopped) runner.stop();
      else this.#play(chosen());
    });
    part("series-worst").addEventListener("click", () => open(this.#worst().play));
  }

  /** @param {Play} play */
  async #play(play) {
    const first = /^\d{1,18}$/.test(play.seed) ? BigInt(play.seed) : 1n;
    const seeds = Array.from({ length: SEEDS }, (_, i) => `${first + BigInt(i)}`);
    const seat = play.own || 1;
    const rivals = play.players.filter((_, i) => i + 1 !== seat).map(({ name }) => name);
    const against = rivals.length > 0 ? ` against ${rivals.join(", ")}` : "";
    setText(part("series-title"), `${play.players[seat - 1].name}${against}, on ${play.level}`);
    part("series-rows").replaceChildren();
    this.#rows = [];
    this.#isPlaying = true;
    this.#show("");
    let ending = "";
    try {
      const setup = await setUp(play);
      const isWhole =
        !this.#isStopped &&
        (await this.#runner.run("series", { ...setup, seeds }, (summary) => {
          this.#add({
            ...resultOf(summary, seat),
            play: { ...play, seed: seeds[this.#rows.length] },
          });
        }));
      if (!isWhole) ending = "Stopped.";
    } catch (error) {
      ending = `Stopped: ${reasonOf(error)}.`;
    }
    this.#isPlaying = false;
    this.#show(ending);
  }

  /** @param {Row} row */
  #add(row) {
    this.#rows.push(row);
    const button = make("button", row.word.toLowerCase(), `${row.word[0]} ${row.play.seed}`);
    button.title = `Seed ${row.play.seed}: ${row.text}`;
    button.ariaLabel = button.title;
    button.addEventListener("click", () => this.#open(row.play));
    part("series-rows").append(button);
    this.#show("");
  }

  /** The loss by the most or, with none, the least good game. */
  #worst() {
    const rank = (/** @type {Row} */ { word }) => ["Lost", "Drew", "Played", "Won"].indexOf(word);
    return this.#rows.toSorted((a, b) => rank(a) - rank(b) || a.gap - b.gap)[0];
  }

  /** @param {string} ending */
  #show(ending) {
    const rows = this.#rows;
    const count = (/** @type {string} */ word) => rows.filter((row) => row.word === word).length;
    const mean = Math.round(rows.reduce((sum, { gap }) => sum + gap, 0) / rows.length);
    const tally = `Won ${count("Won")}, drew ${count("Drew")}, lost ${count("Lost")}.`;
    const isAlone = rows[0]?.play.players.length === 1;
    const lead = `Mean ${isAlone ? "score" : "lead"}: ${grouped(mean || 0)}.`;
    const words = rows.length === 0 ? [] : count("Played") > 0 ? [lead] : [tally, lead];
    setText(part("series-tally"), [...words, ending].join(" ").trim());
    setText(part("series-start"), this.#isPlaying ? "Stop" : `Play ${SEEDS} seeds`);
    setText(part("series-worst"), `Open the worst ${count("Lost") > 0 ? "loss" : "game"}`);
    part("series-worst").hidden = rows.length === 0;
    this.#bar.hidden = !this.#isPlaying;
    this.#bar.value = rows.length;
  }
}
