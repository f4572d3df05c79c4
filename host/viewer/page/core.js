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
 *   gaps: Gap[], seat: { reached: number | null, ended: boolean } | null }} Progress
 * @typedef {{ seek: number | null, play: number | null, check: number | null }} Wants
 * @typedef {[name: string, value: string]} Value
 * @typedef {{ row: number, rank: number, score: string }} TeamStanding
 * @typedef {{ seat: number, name: string, score: string, rank: number, fleet: number | null,
 *   faults: number | null, present: boolean, values: Value[] }} Player
 * @typedef {{ name: string, strength: number }} Weather
 * @typedef {{ tick: number, hash: string, players: Player[], over: boolean, briefing: string,
 *   teams: TeamStanding[], values: Value[], keyframe: number | null,
 *   outcome: { verdict: string, winner: number | null, text: string } | null,
 *   weather: Weather | null, echoes: { tick: number, seat: number, text: string }[] }} Moment
 * @typedef {{ tick: number, fight: number | null, players: (number | null)[][] }} Sample
 * @typedef {{ tick: number, seat: number, kind: string, message: string }} Fault
 * @typedef {{ samples: Sample[], faults: Fault[] }} History
 * @typedef {{ at: Place, owner: number, kind: number, home: boolean, health: number, cargo: number,
 *   name: string | null, attributes: [string, number][],
 *   statuses: { row: number, left: number | null }[] }} Details
 * @typedef {{ tick: number, sender: string | null, text: string, failure: string | null }} EntityLogLine
 * @typedef {{ id: string, entity: Details | null, lines: EntityLogLine[],
 *   hiddenOrders: boolean }} Inspection
 * @typedef {{ terrain: string, hardness: number, ore: number, tag: number,
 *   name: string | null }} Tile
 * @typedef {{ kind: string, at: Place, place: Place, owner: number, amount: number,
 *   name?: string }} Effect
 * @typedef {{ survey: Progress, seek: boolean, watch: null, about: About, history: History,
 *   moment: Moment, inspect: Inspection | null, effects: Effect[], locate: Place | null,
 *   statistics: import("./statistics.js").Statistics | null,
 *   open: null, gap: null, wants: Wants, ids: string[],
 *   pick: { tile: Tile | null, seen: boolean, ids: string[] } }} Answers
 * @typedef {{ memory: WebAssembly.Memory, input(length: number): number, output(): number,
 *   load(): number, add_part(first: number, last: number): number, ask(): number,
 *   play(jsonLength: number, now: number): number, work(jsonLength: number): number,
 *   serve(place: number, ...bits: bigint[]): bigint }} Exports
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Only the playground's module has imports, and only its worker calls them. */
const NO_ENGINE = new Proxy({}, { get: () => () => {} });

/** @param {object} request */
function encodeRequest(request) {
  // Half of a surrogate pair, as a cut emoji leaves, has no form in UTF-8.
  const mend = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  return encoder.encode(JSON.stringify(request, mend));
}

/** One instance of the core, which holds one replay, one client of a live world, or one match. */
export class Core {
  /** @param {WebAssembly.Module} module @param {WebAssembly.ModuleImports} browser */
  static async start(module, browser = NO_ENGINE) {
    return new Core(await WebAssembly.instantiate(module, { browser }));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  }

  get memoryBytes() {
    return this.exports.memory.buffer.byteLength;
  }

  /** Opens a replay, or adds to the one that is open. @param {Uint8Array} bytes */
  load(bytes) {
    this.#call(() => this.exports.load(), bytes);
  }

  /** Adds a fetched part, which should have these ticks. @param {number} first @param {number} last @param {Uint8Array} bytes */
  addPart(first, last, bytes) {
    this.#call(() => this.exports.add_part(first, last), bytes);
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
    return this.#call(() => this.exports.ask(), json);
  }

  /** Makes a request of the client. @param {object} request @param {Uint8Array} bytes */
  play(request, bytes = new Uint8Array()) {
    const json = encodeRequest(request);
    return this.#call(() => this.exports.play(json.length, performance.now()), json, bytes);
  }

  /** Makes a request of the playground's match. @param {object} request @param {Uint8Array} [bytes] */
  work(request, bytes) {
    const json = encodeRequest(request);
    return this.#call(() => this.exports.work(json.length), json, bytes);
  }

  /** @param {() => number} run @param {Uint8Array} input @param {Uint8Array} more */
  #call(run, input, more = new Uint8Array()) {
    const exports = this.exports;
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
