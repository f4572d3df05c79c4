// All that an Orebit bot can use from JavaScript. It is the Rust SDK's bot interface, in camel case.
//
// A bot is one module that exports `tick(game)`, and optionally `init(game, params)`.

declare module "orebit" {
  /** Names an entity for its whole life, such as `"#00c0ffee00c0ffee"`. It can key a `Map`. */
  export type Id = string;
  /** An id, or a robot or an entity that has one. */
  export type Identified = Id | { readonly id: Id };
  /** A player's number, from 1. The level's is 0. */
  export type Seat = number;
  /** A colour, as `0xRRGGBB`. */
  export type Colour = number;
  export type Dir = "north" | "east" | "south" | "west";
  export type Terrain = "floor" | "rock" | "wall";
  export type Action = "move" | "swap" | "mine" | "transfer" | "attack" | "build" | "act" | "aim";
  /** Why an action cannot be done. `"noPoints"` means "not in this tick". */
  export type Reason =
    | "noActor"
    | "notAllowed"
    | "noPoints"
    | "blocked"
    | "occupied"
    | "noTarget"
    | "outOfRange"
    | "wrongTarget"
    | "full"
    | "noOre"
    | "alreadyAttacked"
    | "cannotAfford"
    | "noRoom"
    | "tooClose"
    | "limitReached"
    | "nameTaken"
    | "unknown"
    | "prevented"
    | "tooMuchWork"
    | "refused";
  /** What an action gives. One that fails sends nothing, and costs no points. */
  export type Outcome = "ok" | Reason;
  export type EventKind =
    | "moved"
    | "mined"
    | "transferred"
    | "banked"
    | "damaged"
    | "died"
    | "built"
    | "acted"
    | "spawned"
    | "despawned"
    | "attribute changed"
    | "teleported"
    | "tiles set"
    | "scored"
    | "briefed"
    | "joined"
    | "left"
    | "ended"
    | "attacked"
    | "healed"
    | "status set"
    | "kind changed";
  /** Any object with an `x`, which grows to the east, and a `y`, which grows to the south. */
  export type Point = { readonly x: number; readonly y: number };
  /** What a verb is used on: the next tile, a tile, an entity, or with `null` the robot's own tile. */
  export type Aim = Dir | Point | Identified | null;
  /** What a native function takes and gives. */
  export type Variant = null | boolean | number | string | Point | Identified;

  /** A place on the map. Compare two with `equals`, and key a `Map` with `String(place)`. */
  export interface Place {
    readonly x: number;
    readonly y: number;
    /** The neighbour in a direction. */
    step(dir: Dir): Place;
    /** The number of steps to another place, on open ground. */
    stepsTo(other: Point): number;
    /** The four neighbours, clockwise from the north. */
    neighbours(): Place[];
    /** The direction of another place, if it is a neighbour. */
    dirTo(other: Point): Dir | null;
    add(other: Point): Place;
    sub(other: Point): Place;
    equals(other: Point | null): boolean;
    /** Such as `(3, 4)`. */
    toString(): string;
  }

  /** Where a walk ends. A place is the goal of standing on it. */
  export interface Goal {
    readonly at: Place;
    /** How many steps short of `at` will do. */
    readonly within: number;
    /** The steps still to go from a place, on open ground. */
    stepsFrom(at: Point): number;
  }

  /** The match as one player knows it. It keeps up with the orders that robots are given. */
  export interface Game {
    /** The tick being decided. The first is 1. */
    tick(): number;
    /** How many ticks are still to be played, this one included; `Infinity` if no end is set. */
    ticksLeft(): number;
    /** This player's seat. */
    seat(): Seat;
    /** The game's numbers and limits. */
    rules(): Rules;
    /** The level's name and settings, the number of players, and whether this is a restart. */
    setup(): Setup;
    /** The numbers of a kind of entity. */
    kind(kind: string): Kind;
    /** What the level has told this player. */
    briefing(): string;
    /** A new stream of random numbers, split off the player's own. */
    rng(): Rng;
    /** The ore that this player can spend. */
    bank(): number;
    /** What one more of a kind would cost this player. */
    price(kind: string): number;
    /** Each seat's standing as the tick began, from seat 1. */
    players(): Player[];
    /** What happened in sight since the last call. */
    events(): Event[];
    /** The orders that failed since the last call, with the reasons. */
    failures(): Failure[];
    /** This tick's observation as the host sent it. */
    observe(): Observation;

    /** The map's width and height. */
    size(): Place;
    /** A tile as it was last seen, or `null` if it never was. Off the map is wall. */
    tile(at: Point): Tile | null;
    /** The ore last seen in a tile, or 0. */
    ore(at: Point): number;
    /** Every remembered tile with at least this much ore, in a random order. */
    tilesWithOre(least: number): PlacedTile[];
    /** Whether a tile was in sight as the tick began. */
    sees(at: Point): boolean;
    /** Whether a rival on a tile would have been in sight as the tick began, cover and all. */
    canSpot(at: Point): boolean;
    /** Whether no remembered tile between two places blocks sight. */
    hasLineOfSight(from: Point, to: Point): boolean;
    /** Whether no remembered tile between two places blocks shots. */
    hasLineOfFire(from: Point, to: Point): boolean;
    /** For this tick, makes paths pay extra points to enter any tile within `radius` steps. */
    avoid(centre: Point, radius: number, points: number): void;
    /** How many tiles all searches have visited in this tick. */
    tilesSearched(): number;

    /** Everything that this player owns, in a steady order. */
    fleet(): Robot[];
    /** This player's bots, in a steady order. */
    bots(): Robot[];
    /** This player's bases: all that bank ore. */
    bases(): Robot[];
    /** One of this player's living entities. */
    robot(id: Identified): Robot | null;
    /** This player's solid entity on a tile. */
    robotAt(at: Point): Robot | null;
    /** The allies', rivals' and level's entities in sight, as the tick began. */
    others(): Entity[];
    /** Those of `others()` that can be hurt, and are not an ally's. */
    enemies(): Entity[];
    /** Those of `others()` that belong to the rest of the team. */
    allies(): Entity[];
    /** One of `others()`, if it is still in sight. */
    other(id: Identified): Entity | null;
    /** The solid entity on a tile, whoever owns it. */
    entityAt(at: Point): Entity | null;

    /** The name of this player's team, if the game has teams. */
    team(): string | null;
    /** Whether a seat is this player's own, or in its team. */
    isAlly(seat: Seat): boolean;
    /** How many more ticks an entity in sight has a status for: 0 if none, `Infinity` if for good. */
    statusTicks(entity: Identified, status: string): number;
    /** Whether an entity in sight has a status. */
    hasStatus(entity: Identified, status: string): boolean;
    /** One of the world's values, or 0 if it is private. */
    value(name: string): number;
    /** One of a seat's values, or 0 if this player may not read it. */
    valueOf(seat: Seat, name: string): number;

    /** Adds an order to this tick's bundle, unchecked. Its effects show on the next tick. */
    order(order: Order): void;
    /** Queues a command for a tick of its own. A later tick's bundle replaces whatever still waits. */
    enqueue(command: Order | Repeat): void;
    /** Drops every queued command. This tick's bundle stays. */
    clearQueue(): void;
    /** How many commands were waiting in the queue as the tick began. */
    queued(): number;
    /** A copy of the square within `radius` tiles of `centre` as the tick began, to try orders on. */
    forecast(centre: Point, radius: number): Forecast;

    /** Waits for the next tick, when robots have fresh points. */
    nextTick(): Promise<void>;
    /** Waits for so many ticks. */
    sleep(ticks: number): Promise<void>;
    /** Waits until a condition holds, testing it now and on each tick. */
    until(condition: () => unknown): Promise<void>;
    /** Runs `work` to its end, unless a condition holds first: then it drops the work and gives `null`. */
    unless<T>(condition: () => unknown, work: () => Promise<T>): Promise<T | null>;

    toString(): string;
  }

  /**
   * One of the player's bots or bases. It is the same object for life, so it can hold your notes.
   * An action is checked at once. If it can work, the robot reads as though it had happened.
   */
  export interface Robot {
    /** Its id, for life. */
    readonly id: Id;
    /** The game that it is in. */
    game(): Game;
    /** A copy of all that is known of it. */
    entity(): Entity;
    /** Its kind's numbers. */
    kind(): Kind;
    /** Whether it lives. A dead robot reads as it last did, and all its actions fail. */
    isAlive(): boolean;
    /** Where it stands. */
    at(): Place;
    /** The damage that it can still take. */
    health(): number;
    /** The ore that it carries. */
    cargo(): number;
    /** How much more ore it can carry. */
    room(): number;
    /** Whether it has no room for more ore. */
    isFull(): boolean;
    /** The action points that it has left in this tick. */
    points(): number;
    /** The action points that a step costs it with its present load. */
    stepPoints(): number;
    /** The player's base that is fewest steps away on open ground. */
    nearestBase(): Robot | null;
    /** Whether it has a status. */
    hasStatus(status: string): boolean;
    /** Whether its kind and its statuses let it take an action. */
    can(action: Action): boolean;
    /** Whether its kind and its statuses let it use a verb. */
    canUse(verb: string): boolean;
    /** Whether an entity is within its attack's range. */
    canReach(target: Entity | Robot): boolean;
    /** The first kind that it can build: in `mining`, a bot for a base and a base for a bot. */
    blueprint(): string | null;

    /** Marks a tile as this robot's, or none, so that the rest of the fleet can choose others. */
    claim(at: Point | null): void;
    /** The tile that it has claimed. */
    claimed(): Place | null;
    /** Whether another of the player's robots has claimed a tile, or lately found no way to it. */
    isTaken(at: Point): boolean;

    /** Steps onto free floor. */
    go(dir: Dir): Outcome;
    /** Changes places with the ally on the next tile. Each pays for its own step. */
    swap(dir: Dir): Outcome;
    /** Mines the tile underfoot or one beside it. It takes a share of the ore, and wears rock down. */
    mine(at: Point): Outcome;
    /** Hands up to `amount` ore to one of the player's own beside it. A base banks it. */
    transfer(to: Robot, amount: number): Outcome;
    /** `transfer`, to any entity of the team's. */
    give(to: Entity | Robot, amount: number): Outcome;
    /** Strikes an enemy, once a tick. The damage lands as the tick ends. */
    attack(target: Entity): Outcome;
    /** Builds on the nearest free tile. The rules choose it, so build after the tick's moves. */
    build(kind: string): Outcome;
    /** Builds on the next tile. */
    buildAt(kind: string, dir: Dir): Outcome;
    /** Uses one of the level's own verbs. The level says what `value` means. */
    act(verb: string, aim?: Aim, value?: number): Outcome;

    /** Starts to describe a search from where the robot stands. */
    search(): Search;
    /**
     * Spends this tick's points on getting to a goal, digging where that is quicker. It gives `"ok"`
     * once there, `"noPoints"` or `"occupied"` on the way, and `"blocked"` if there is no way.
     */
    headFor(goal: Goal | Point): Outcome;
    /** Where it stands, and then the rest of the path that `headFor` last chose. */
    route(): Place[];
    /** Chooses and claims a remembered tile with this much ore or more, weighing ore against the walk. */
    findOre(least: number): Place | null;
    /** Mines the richest tile underfoot or beside it, if that has this much ore or more. */
    mineNearby(least: number): Outcome;
    /** Spends this tick on heading for a nearby tile never seen. */
    explore(): Outcome;
    /** Spends this tick on getting ore from tiles with this much or more: it mines once, walks or explores. */
    gather(least: number): Outcome;
    /** Spends this tick on taking its cargo to the nearest base. It gives `"ok"` once that is banked. */
    deliver(): Outcome;

    /** Tries an action on each tick while it gives `"noPoints"`, or for up to 16 ticks `"occupied"`. */
    keepTrying<T>(action: () => T): Promise<T>;
    /** Walks to a goal, by `headFor` on each tick. */
    walkTo(goal: Goal | Point): Promise<Outcome>;
    /** Mines where it stands until it is full, or until no ore is left within reach. */
    mineUntilFull(): Promise<Outcome>;
    /** As `mineUntilFull`, but leaves tiles with under `least` ore. */
    mineDownTo(least: number): Promise<Outcome>;
    /** Takes its cargo to the nearest base, by `deliver` on each tick. */
    bankCargo(): Promise<Outcome>;

    /** Its kind and place, as in `bot at (3, 4)`. */
    toString(): string;
  }

  /** A search of the remembered map, in action points. Each setting gives a new search. */
  export interface Search {
    /** Starts from another tile. */
    from(start: Point): Search;
    /** Counts steps as for a robot that is over half loaded. */
    loaded(): Search;
    /** Counts steps as for a robot that is at most half loaded. */
    unloaded(): Search;
    /** Keeps to the floor. */
    withoutDigging(): Search;
    /** Sets the extra points for a tile never seen, or with `null` keeps off them. It starts at 1. */
    unknown(points: number | null): Search;
    /** Sets the extra points for a tile near the start with an entity on it. It starts at 4. */
    crowd(points: number): Search;
    /** Sets the most tiles to visit, which bounds the fuel. It starts at 8,192. */
    effort(tiles: number): Search;
    /** Leaves out tiles that cost more than so many points to reach. */
    within(points: number): Search;

    /** Shows `visit` each tile, cheapest first, until it gives `"stop"`. */
    each(visit: (tile: Reached) => unknown): void;
    /** The cheapest tile to reach that suits. */
    nearest(suits: (tile: Reached) => unknown): Reached | null;
    /** The tile of the highest worth. It visits all that it may, so set `effort` or `within`. */
    best(worth: (tile: Reached) => number | null | undefined | false): Reached | null;
    /** The cheapest path to a goal: every tile after the start. */
    pathTo(goal: Goal | Point): Place[] | null;
    /** The cost of every tile from the nearest of the sources. */
    field(sources: Iterable<Point>): Field;
  }

  /** A tile that a search has come to. */
  export interface Reached {
    readonly at: Place;
    /** The tile as last seen, or `null` if it never was. */
    readonly tile: Tile | null;
    /** The action points to get onto it. */
    readonly cost: number;
    /** The ore last seen in it, or 0. */
    readonly ore: number;
  }

  /** The action points between every tile and the nearest of some sources. One can guide a fleet. */
  export interface Field {
    /** The points from the nearest source, unless the search did not reach the tile. */
    cost(at: Point): number | null;
    /** The first step towards the nearest source, unless the tile is one or was not reached. */
    downhill(at: Point): Dir | null;
    /** The tiles from `at` to the nearest source, both included. */
    path(at: Point): Place[];
  }

  /**
   * Runs one `async` function for each robot, and drops it when the robot dies. A loop that might
   * not wait needs an `await game.nextTick()` in it.
   */
  export class Tasks {
    constructor();
    /** Gives each bot without a task a call of `job`, and then polls. Call it on each tick. */
    run(game: Game, job: (bot: Robot) => unknown): void;
    /** Runs each task until it has to wait. */
    poll(): void;
    /** Gives a robot a task, in place of any that it has. */
    assign(robot: Robot, job: (bot: Robot) => unknown): void;
    /** Drops a robot's task. Orders that it has given stand. */
    cancel(robot: Robot): void;
    /** Whether a robot has a task that has not ended. */
    isBusy(robot: Robot): boolean;
  }

  /** An action or a composite, for `game.order`. Only the rules check it, as it runs. */
  export interface Order {
    /** Runs this order, and after it `then` if it succeeded or `otherwise` if not. */
    branch(then: Order, otherwise: Order): Order;
    /** Runs `otherwise` only if this order fails. */
    orElse(otherwise: Order): Order;
    /** Runs this order on each of so many ticks, or until it fails. It is for `game.enqueue`. */
    repeat(ticks: number): Repeat;
  }

  /** An order that holds the head of the queue. */
  export type Repeat = { readonly [Symbol.toStringTag]: "Repeat" };

  /** The members of `Order`. */
  export interface Orders {
    go(robot: Identified, dir: Dir): Order;
    swap(robot: Identified, dir: Dir): Order;
    /** Mines the next tile, or the one underfoot. */
    mine(robot: Identified, dir?: Dir | null): Order;
    transfer(robot: Identified, to: Identified, amount: number): Order;
    attack(robot: Identified, target: Identified): Order;
    /** Builds on the next tile, or the nearest free one. */
    build(robot: Identified, kind: string, dir?: Dir | null): Order;
    act(robot: Identified, verb: string, aim?: Aim, value?: number): Order;
    /** Prints a line for whoever watches the match. */
    echo(text: string): Order;
    /** Does nothing, and succeeds. */
    nothing(): Order;
    /** Runs every order in turn, and succeeds if all do. */
    bundle(orders: Iterable<Order>): Order;
    /** Runs all of the orders or, if one fails, none. */
    atomic(orders: Iterable<Order>): Order;
  }

  /** The members of `Goal`. */
  export interface Goals {
    /** The goal of coming within so many steps of a place. */
    near(at: Point, within: number): Goal;
  }

  /** Part of the world under the real rules, as far as the bot knows it. Nobody acts unless ordered. */
  export interface Forecast {
    /** Adds one of the player's own orders to the next step. */
    order(order: Order): void;
    /** Adds an order of a rival's to the next step. */
    orderAs(seat: Seat, order: Order): void;
    /** Plays one tick. It then throws if the rules did not take a seat's bundle. */
    step(): void;
    /** An entity, if it is alive and in the square. */
    entity(id: Identified): Entity | null;
    entities(): Entity[];
    tile(at: Point): Tile;
    bank(): number;
    /** The player's orders that failed in the last step. */
    failures(): Failure[];
    clone(): Forecast;
  }

  /** The values typed after a bot's name, as in `bot.js,return_at=800`. Read them all in `init`. */
  export interface Params {
    /** A parameter of the same type as its default. */
    get(name: string, fallback: number): number;
    get(name: string, fallback: boolean): boolean;
    get(name: string, fallback: string): string;
    /** A number that must lie in a range, or its default. */
    getIn(name: string, fallback: number, least: number, most: number): number;
  }

  /** A stream of random numbers. `Math.random` repeats from run to run too. */
  export class Rng {
    constructor(seed: number | bigint);
    /** The seed of a stream that goes on from here. */
    state(): bigint;
    /** 64 random bits. */
    nextU64(): bigint;
    /** A whole number from 0 up to but not including `n`. */
    below(n: number): number;
    /** A whole number from `start` up to but not including `end`. */
    range(start: number, end: number): number;
    /** True in `num` cases out of `den`. */
    chance(num: number, den: number): boolean;
    dir(): Dir;
    /** The four directions in a random order, for breaking ties fairly. */
    dirs(): Dir[];
    /** One of the items, unless there are none. */
    pick<T>(items: Iterable<T>): T | null;
    /** Puts an array's items in a random order. */
    shuffle(items: unknown[]): void;
  }

  /** Marks over the map, for the bot's author. They last one tick. */
  export interface Draw {
    readonly WHITE: Colour;
    readonly RED: Colour;
    readonly GREEN: Colour;
    readonly BLUE: Colour;
    readonly YELLOW: Colour;
    line(from: Point, to: Point, colour: Colour): void;
    /** A line through the tiles, such as `bot.route()`. */
    path(tiles: Iterable<Point>, colour: Colour): void;
    /** Tints a tile. */
    tile(at: Point, colour: Colour): void;
    /** Tints the rectangle between two corners. */
    tiles(corner: Point, opposite: Point, colour: Colour): void;
    label(at: Point, text: string, colour: Colour): void;
  }

  /** A copy of what is known of an entity. */
  export interface Entity {
    readonly id: Id;
    readonly at: Place;
    readonly owner: Seat;
    /** Its kind's name. `game.kind` gives the numbers. */
    readonly kind: string;
    /** Whether it is a home base, or something else that cannot be hurt. */
    readonly isHome: boolean;
    readonly health: number;
    readonly cargo: number;
    /** The level's own numbers, by name. Private ones read as 0. */
    readonly attributes: Record<string, number>;
  }

  export interface Tile {
    readonly terrain: Terrain;
    /** How much digging rock has left in it. */
    readonly hardness: number;
    /** The level's own number. `rules.tileTags` may name it. */
    readonly tag: number;
    readonly ore: number;
  }

  export interface PlacedTile {
    readonly at: Place;
    readonly tile: Tile;
  }

  export interface Player {
    readonly seat: Seat;
    readonly score: number;
    /** A rival's reads as 0. */
    readonly bank: number;
    readonly present: boolean;
  }

  /** Something that happened to `entity`, which stood at `at` afterwards. docs/abi.md has each kind's fields. */
  export interface Event {
    readonly tick: number;
    readonly kind: EventKind;
    readonly entity: Id | null;
    readonly entityKind: string | null;
    readonly owner: Seat;
    readonly at: Place;
    readonly other: Id | null;
    readonly place: Place;
    readonly value: number;
    readonly change: number;
    readonly index: number;
  }

  /** An order that the rules did not carry out. */
  export interface Failure {
    readonly tick: number;
    readonly entity: Id | null;
    /** Its place in its command. */
    readonly node: number;
    readonly op: Action;
    readonly reason: Reason;
    /** The reason in words, which for a refusal are the level's own. */
    readonly explanation: string;
  }

  export interface HeldStatus {
    readonly entity: Id;
    readonly status: string;
    /** `Infinity` if it is for good. */
    readonly lastTick: number;
  }

  export interface HeldValue {
    readonly name: string;
    /** 0 for one of the world's. */
    readonly seat: Seat;
    readonly value: number;
  }

  export interface Observation {
    readonly tick: number;
    /** The fuel that this call can burn without being late. */
    readonly budget: number;
    readonly players: Player[];
    /** The player's own, and then all others in sight. */
    readonly entities: Entity[];
    readonly events: Event[];
    readonly failures: Failure[];
    /** The tiles that have changed or come into sight. */
    readonly tiles: PlacedTile[];
    readonly statuses: HeldStatus[];
    readonly values: HeldValue[];
  }

  export interface Setup {
    readonly seat: Seat;
    /** The seat's own seed, which tells nothing of the match's. */
    readonly seed: bigint;
    readonly players: number;
    /** Whether this instance follows a fault. */
    readonly restarted: boolean;
    readonly level: string;
    readonly settings: Record<string, number>;
    readonly params: Record<string, string>;
  }

  export interface Rules {
    readonly revision: number;
    readonly width: number;
    readonly height: number;
    /** The match's length, or 0 if it has no end. */
    readonly ticks: number;
    /** The side of a cell of sight. An entity sees its own cell and the eight around it. */
    readonly cell: number;
    readonly maxPlayers: number;
    readonly maxEntities: number;
    readonly maxFleet: number;
    readonly movePoints: number;
    /** The points for a step when over half loaded. */
    readonly loadedMovePoints: number;
    readonly minePoints: number;
    readonly transferPoints: number;
    readonly receivePoints: number;
    readonly attackPoints: number;
    readonly buildPoints: number;
    /** Mining takes a tile's ore divided by this, rounded up. */
    readonly mineDivisor: number;
    readonly buildReach: number;
    readonly fuelPerTick: number;
    readonly fuelPerUnit: number;
    readonly hardCapBudgets: number;
    readonly restartTicks: number;
    readonly memoryPages: number;
    readonly queueCommands: number;
    readonly queueBytes: number;
    readonly logBytes: number;
    readonly resolves: boolean;
    readonly friendlyFire: boolean;
    readonly blocksSight: Terrain[];
    readonly blocksShots: Terrain[];
    readonly bankScores: boolean;
    readonly workPerTick: number;
    readonly workPerUnit: number;
    readonly kinds: Kind[];
    readonly verbs: Verb[];
    readonly attributes: AttributeSpec[];
    readonly teams: Team[];
    readonly statuses: Status[];
    readonly values: ValueSpec[];
    readonly tileTags: TileTag[];
    /** What one action takes from a tile with this much ore. */
    mineYield(ore: number): number;
    teamOf(seat: Seat): string | null;
    areAllies(a: Seat, b: Seat): boolean;
    canHarm(attacker: Seat, victim: Seat): boolean;
  }

  export interface Kind {
    readonly name: string;
    readonly health: number;
    /** Its action points in each tick. */
    readonly points: number;
    /** The most ore that it can carry. */
    readonly cargo: number;
    readonly solid: boolean;
    readonly sees: boolean;
    /** Whether it is one of `game.bots()`. */
    readonly unit: boolean;
    /** Whether it is one of `game.bases()`. */
    readonly banks: boolean;
    readonly actions: Action[];
    readonly builds: string[];
    readonly verbs: string[];
    readonly cost: number;
    /** What each one that is owned adds to the cost. */
    readonly costStep: number;
    /** If not 0: it cannot be built nearer than this to an entity that has spacing too. */
    readonly spacing: number;
    readonly damage: number;
    readonly range: number;
    /** The damage that it does to each enemy beside it, on every tick. */
    readonly aura: number;
    /** The hardness that one action wears off. */
    readonly dig: number;
  }

  export interface Verb {
    readonly name: string;
    readonly points: number;
    readonly range: number;
    readonly cost: number;
    readonly ignoresCover: boolean;
  }

  export interface AttributeSpec {
    readonly name: string;
    readonly public: boolean;
  }

  export interface Team {
    readonly name: string;
    readonly seats: Seat[];
  }

  export interface Status {
    readonly name: string;
    /** The action points that it gives in place of the kind's. */
    readonly points: number | null;
    readonly allowedActions: Action[];
    readonly forbiddenActions: Action[];
    readonly allowedVerbs: string[];
    readonly forbiddenVerbs: string[];
  }

  export interface ValueSpec {
    readonly name: string;
    readonly perSeat: boolean;
    readonly visibility: "private" | "team" | "public";
  }

  export interface TileTag {
    readonly name: string;
    readonly tag: number;
  }

  export const Order: Orders;
  export const Goal: Goals;
  export const draw: Draw;
  /** In a composite order, stands for the entity that its latest build made. */
  export const NEWEST: Id;
  /** A place. */
  export function ivec2(x: number, y: number): Place;
  /** The goal of standing on a tile or next to it: near enough to mine it, or to hand ore to it. */
  export function beside(at: Point): Goal;
  /** Runs two `async` functions until one ends, and drops the other. The first wins a tie. */
  export function race<A, B>(first: () => Promise<A>, second: () => Promise<B>): Promise<A | B>;
  /** The fuel that this call can still burn without being late; negative once it is late. */
  export function fuelLeft(): number;
  /** Calls one of the host's native functions, and throws if that fails. */
  export function native(name: string, args?: Iterable<Variant>): Variant;
}

/** Each of these adds a line to the seat's log. */
interface Console {
  log(...values: unknown[]): void;
  info(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
  debug(...values: unknown[]): void;
}

declare var console: Console;
