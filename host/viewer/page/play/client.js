// The page's side of `viewer-module/src/play`: the protocol's own client, and the scene that it knows.

import { Core } from "../core.js";

/** @import { Area, Details, Effect, Layout, Place, TeamStanding, Tile, Value, Weather } from "../core.js" */
/** @import { Entity, Scene } from "../scene.js" */

/**
 * @typedef {"Verified" | "Predicted" | "Lockstep"} Sync
 * @typedef {{ Newcomer: [name: string, invitation: string | null] } | { Token: string }
 *   | { Spectator: string | null }} Identity
 * @typedef {{ identity: Identity, sync: Sync }} Entry
 * @typedef {"Local" | "Global" | { Remote: string[] }} Scope
 * @typedef {{ role: "Player" | "Operator" | "Spectator", seat: number, name: string,
 *   level: string, delay: number, maxUpload: number, layout: Layout }} Welcome
 * @typedef {[tick: number, text: string]} Happening
 * @typedef {{ name: string | null, change: Happening | null, fault: Happening | null,
 *   faults: number, isDown: boolean }} BotReport
 * @typedef {{ scope: Scope, from: string, text: string }} Chat
 * @typedef {"Operator" | "Countdown" | { Players: number } | { Delay: number }} Wait
 * @typedef {{ kind: "welcome" } | { kind: "trace" } | { kind: "pulled", id: string }
 *   | { kind: "token" | "text" | "refused" | "loaded" | "log", text: string }
 *   | { kind: "chat" } & Chat | { kind: "unsaid", text: string, why: string }
 *   | { kind: "bot" } & BotReport | { kind: "logTick", tick: number }
 *   | { kind: "invitation", code: string }
 *   | { kind: "cue", name: string, at: Place }
 *   | { kind: "goodbye", cause: string, passing: boolean, text: string }} Notice
 * @typedef {{ live: boolean, tick: number, rate: number, paused: boolean, ping: number,
 *   hash: string | null, unconfirmed: number, waiting: number, uploading: boolean,
 *   downloading: boolean, bank: string,
 *   score: string, selected: string | null, followed: string | null, watched: string[],
 *   standings: { rank: number, seat: number, name: string, score: string, values: Value[] }[],
 *   teams: TeamStanding[], values: Value[], briefing: string,
 *   weather: Weather | null, wait: Wait | null, hasFleet: boolean,
 *   unsent: { scope: Scope, text: string }[] }} Status
 * @typedef {Details & { player: string | null }} Sighting
 * @typedef {{ notices: Notice[], about: Welcome, status: Status, fleet: string[],
 *   inspect: Sighting | null, tile: { tile: Tile | null, seen: boolean }, effects: Effect[],
 *   frame: number, locate: Place | null, pick: string[] }} Answers
 * @typedef {"connected" | "disconnected" | "receive" | "transmit" | "line" | "step" | "act"
 *   | "chat" | "watch" | "logs" | "upload" | "trace" | "trace_file" | "tiles" | "sight"
 *   | "figures" | "explored" | "recall"} Request
 */

const decoder = new TextDecoder();

export class Client {
  #core;

  /** @param {WebAssembly.Instance} instance A new one. @param {Entry} entry @param {number[]} session */
  constructor(instance, entry, session) {
    this.#core = new Core(instance);
    this.#core.play({ ...entry, session });
  }

  /** @param {Request} request @param {Uint8Array} [bytes] */
  call(request, details = {}, bytes) {
    return this.#core.play({ [request]: details }, bytes);
  }

  /**
   * @template {keyof Answers} Q
   * @param {Q} question
   * @returns {Answers[Q]}
   */
  ask(question, details = {}) {
    return JSON.parse(decoder.decode(this.#core.play({ [question]: details })));
  }

  /** What it knows of the world, for the map. @param {Layout} about @returns {Scene} */
  scene(about) {
    return {
      about,
      tiles: (area, step) => new Uint32Array(this.call("tiles", { area, step })),
      sight: (area, step) => new Uint8Array(this.call("sight", { area, step })),
      effects: (area) => this.ask("effects", { area }),
      figures: (area) => this.figures(area),
    };
  }

  /** The entities as the latest frame has them. @param {Area} area */
  figures(area) {
    const numbers = new Float64Array(this.call("figures", { area }));
    /** @type {Entity[]} */
    const figures = [];
    for (let i = 0; i < numbers.length; i += 9) {
      const [x, y, owner, kind, flags, health, cargo, statuses, facing] = numbers.subarray(
        i,
        i + 9,
      );
      const at = /** @type {Place} */ ([x, y]);
      const home = (flags & 1) === 1;
      figures.push({ at, via: at, from: at, owner, kind, home, health, cargo, statuses, facing });
    }
    return figures;
  }
}
