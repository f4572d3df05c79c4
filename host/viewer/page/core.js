// The page's side of `viewer-module/src/lib.rs`. It needs no browser, so tests run it in Node too.

/**
 * @typedef {[x: number, y: number]} Place
 * @typedef {{ x: number, y: number, width: number, height: number }} Area
 * @typedef {{ sprite: string, colour: string | null, picture: string | null }} Appearance
 * @typedef {{ name: string, look: string, health: number, cargo: number, solid: boolean,
 *   unit: boolean, banks: boolean, moves: boolean, fights: boolean, appearance: Appearance }} Kind
 * @typedef {{ appearance: Appearance, background: string | null }} TileTag
 * @typedef {{ name: string, colour: string | null, seats: number[] }} Team
 * @typedef {{ name: string, stops: boolean }} StatusSpec
 * @typedef {{ revision: number, width: number, height: number, cell: number, kinds: Kind[],
 *   tileTags: TileTag[], teams: Team[], statuses: StatusSpec[], verbs: string[],
 *   actions: string[], hasOre: boolean, hasBank: boolean, hasCover: boolean }} Layout
 * @typedef {Layout & { level: string, seed: string, settings: string[], ticks: number }} About
 * @typedef {{ first: number, last: number, cutOff: string | null }} Extent
 * @typedef {{ first: number, last: number, cause: string }} Gap
 * @typedef {Extent & { checked: number | null, hash: string | null, problem: string | null,
 *   gaps: Gap[] }} Progress
 * @typedef {{ seek: number | null, play: number | null, check: number | null }} Wants
 * @typedef {[name: string, value: string]} Value
 * @typedef {{ row: number, rank: number, score: string }} TeamStanding
 * @typedef {{ seat: number, name: string, score: string, rank: number, fleet: number,
 *   faults: number, present: boolean, values: Value[] }} Player
 * @typedef {{ name: string, strength: number }} Weather
 * @typedef {{ tick: number, hash: string, players: Player[], over: boolean, briefing: string,
 *   teams: TeamStanding[], values: Value[], keyframe: number | null,
 *   outcome: { verdict: string, winner: number | null, text: string } | null,
 *   weather: Weather | null, echoes: { tick: number, seat: number, text: string }[] }} Moment
 * @typedef {{ tick: number, fight: number | null, players: number[][] }} Sample
 * @typedef {{ tick: number, seat: number, kind: string, message: string }} Fault
 * @typedef {{ samples: Sample[], faults: Fault[] }} History
 * @typedef {{ at: Place, owner: number, kind: number, home: boolean, health: number, cargo: number,
 *   name: string | null, attributes: [string, number][],
 *   statuses: { row: number, left: number | null }[] }} Details
 * @typedef {{ tick: number, sender: string | null, text: string, failure: string | null }} EntityLogLine
 * @typedef {{ id: string, entity: Details | null, lines: EntityLogLine[] }} Inspection
 * @typedef {{ terrain: string, hardness: number, ore: number, tag: number,
 *   name: string | null }} Tile
 * @typedef {{ kind: string, at: Place, place: Place, owner: number, amount: number,
 *   name?: string }} Effect
 * @typedef {{ survey: Progress, seek: boolean, watch: null, about: About, history: History,
 *   moment: Moment, inspect: Inspection | null, effects: Effect[], locate: Place | null,
 *   statistics: import("./statistics.js").Statistics | null,
 *   open: null, gap: null, wants: Wants, pick: { tile: Tile | null, ids: string[] } }} Answers
 * @typedef {{ memory: WebAssembly.Memory, input(length: number): number, output(): number,
 *   load(): number, add_part(first: number, last: number): number, ask(): number,
 *   play(jsonLength: number, now: number): number }} Exports
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** One instance of the core, which holds one replay, or one client of a live world. */
export class Core {
  #exports;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  }

  get memoryBytes() {
    return this.#exports.memory.buffer.byteLength;
  }

  /** Opens a replay, or adds to the one that is open. @param {Uint8Array} bytes */
  load(bytes) {
    this.#call(() => this.#exports.load(), bytes);
  }

  /** Adds a fetched part, which should have these ticks. @param {number} first @param {number} last @param {Uint8Array} bytes */
  addPart(first, last, bytes) {
    this.#call(() => this.#exports.add_part(first, last), bytes);
  }

  /**
   * @template {keyof Answers} Q
   * @param {Q} question
   * @returns {Answers[Q]}
   */
  ask(question, details = {}) {
    return JSON.parse(decoder.decode(this.bytes(question, details)));
  }

  /** @param {string} question */
  bytes(question, details = {}) {
    const json = encoder.encode(JSON.stringify({ [question]: details }));
    return this.#call(() => this.#exports.ask(), json);
  }

  /** Makes a request of the client. @param {object} request @param {Uint8Array} bytes */
  play(request, bytes = new Uint8Array()) {
    // Half of a surrogate pair, as a cut emoji leaves, has no form in UTF-8.
    const mend = (/** @type {string} */ _, /** @type {unknown} */ value) =>
      typeof value === "string" ? value.toWellFormed() : value;
    const json = encoder.encode(JSON.stringify(request, mend));
    return this.#call(() => this.#exports.play(json.length, performance.now()), json, bytes);
  }

  /** @param {() => number} run @param {Uint8Array} input @param {Uint8Array} more */
  #call(run, input, more = new Uint8Array()) {
    const exports = this.#exports;
    // Addresses are unsigned, and any call may move the memory.
    const address = exports.input(input.length + more.length) >>> 0;
    const room = new Uint8Array(exports.memory.buffer, address);
    room.set(input);
    room.set(more, input.length);
    const length = run();
    const start = exports.output() >>> 0;
    const answer = exports.memory.buffer.slice(start, start + Math.abs(length));
    if (length < 0) throw new Error(decoder.decode(answer));
    return answer;
  }
}
