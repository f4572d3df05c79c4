// A bot that calls all that orebit.d.ts declares, and holds each result to its declared type.
// The test defines DECLARATIONS: that file, without its comments.
import * as orebit from "orebit";

const aliases = new Map();
for (const [, name, type] of DECLARATIONS.matchAll(/export type (\w+) =([\s\S]*?);\n/g)) {
  aliases.set(name, type.replace(/\s+/g, " ").replace(/^ (\| )?/, ""));
}

function parseMember(line) {
  const method = line.match(/^(\w+)(?:<.*?>)?\((.*)\): (.*);$/);
  if (method) {
    const parameters = method[2] ? method[2].split(", ") : [];
    const split = (parameter) => parameter.match(/^(\w+)\??: (.*)$/).slice(1);
    return { name: method[1], parameters: parameters.map(split), type: method[3] };
  }
  const [, name, type] = line.match(/^(?:readonly )?(\w+): (.*);$/);
  return { name, type };
}

const shapes = new Map();
const BLOCKS = /export (?:interface|class) (\w+) \{\n([\s\S]*?)\n {2}\}/g;
for (const [, name, body] of DECLARATIONS.matchAll(BLOCKS)) {
  const lines = body.split("\n").map((line) => line.trim());
  shapes.set(name, lines.filter((line) => !/^(constructor|$)/.test(line)).map(parseMember));
}
const exported = [...DECLARATIONS.matchAll(/export (?:const|function) (.*)/g)];
const classes = [...DECLARATIONS.matchAll(/export class (\w+)/g)];
shapes.set("module", [
  ...exported.map(([, line]) => parseMember(line)),
  ...classes.map(([, name]) => ({ name, type: "T" })),
]);

/** For each shape, the members that have yet to be checked. */
const unchecked = new Map([...shapes].map(([shape, members]) => [shape, new Set(members)]));

/** The game being played. */
let game;

/** An argument for a parameter, or nothing if this level has none that would do. */
function sample([name, type]) {
  const [bot] = game.bots();
  const { kinds, verbs, statuses, values } = game.rules();
  const item = type.match(/^Iterable<(.*)>$/)?.[1];
  if (item) return item === "Variant" ? ["nobody"] : [sample([name, item])];
  if (type.includes("=>")) return async () => true;
  if (type === "string") {
    const rows = { kind: kinds, verb: verbs, status: statuses, name: values }[name];
    return rows ? rows[0]?.name : "text";
  }
  const samples = {
    number: 1,
    boolean: true,
    T: 1,
    "unknown[]": [1, 2],
    Seat: 1,
    Colour: 1,
    Dir: "north",
    Action: "move",
    Aim: null,
    Point: bot.at(),
    Goal: orebit.beside(bot.at()),
    Identified: bot.id,
    Robot: bot,
    Entity: bot.entity(),
    Game: game,
    Order: orebit.Order.nothing(),
  };
  return samples[type.split(" | ")[0]];
}

function call(object, { name, parameters }, shape) {
  const given = parameters.map(sample);
  // A parameter's name is its own, and `native` can find nothing here.
  if (shape === "Params") given[0] = "unset";
  if (given.includes(undefined)) return null;
  if (name !== "native") return { result: object[name](...given) };
  try {
    return { result: object.native("find-object", given[1]) };
  } catch (error) {
    return error instanceof TypeError ? null : { result: null };
  }
}

function checkShape(value, shape) {
  const members = shapes.get(shape);
  const left = unchecked.get(shape);
  // To check every tile and place would pass the fuel cap.
  if (left.size === 0 && shape !== "Observation") return true;
  const prototype = Object.getPrototypeOf(value);
  const inherited = prototype && prototype !== Object.prototype ? prototype : {};
  const has = [value, inherited].flatMap((it) => Object.getOwnPropertyNames(it)).sort();
  const declared = [...new Set(members.map(({ name }) => name))].sort();
  if (`${has}` !== `${declared}`) throw new Error(`${shape} has ${has}`);
  for (const member of members) {
    const { name, parameters, type } = member;
    const key = `${shape}.${name}`;
    if (parameters && !left.has(member)) continue;
    if (parameters && value[name].length !== parameters.length) {
      throw new Error(`${key} takes ${value[name].length}`);
    }
    const got = parameters ? call(value, member, shape) : { result: value[name] };
    if (!got) continue;
    left.delete(member);
    if (!conforms(got.result, type)) throw new Error(`${key} gave ${got.result}, not ${type}`);
  }
  return true;
}

function conforms(value, type) {
  if (type.startsWith("Promise<")) return value instanceof Promise;
  if (type.startsWith("{")) return typeof value === "object" && value !== null;
  if (type.includes(" | ")) return type.split(" | ").some((one) => conforms(value, one));
  if (type.endsWith("[]")) {
    return Array.isArray(value) && value.every((it) => conforms(it, type.slice(0, -2)));
  }
  const field = type.match(/^Record<string, (.*)>$/)?.[1];
  if (field) return Object.values(value).every((it) => conforms(it, field));
  if (aliases.has(type)) return conforms(value, aliases.get(type));
  if (shapes.has(type)) return conforms(value, "{") && checkShape(value, type);
  if (type === "null" || type.startsWith('"')) return value === JSON.parse(type);
  return type === "T" || typeof value === (type === "void" ? "undefined" : type);
}

/** Each call takes one step, since the cap is on the fuel of a call. */
function* check() {
  checkShape(game.observe(), "Observation");
  yield;
  checkShape(orebit, "module");
  checkShape(new orebit.Tasks(), "Tasks");
  checkShape(new orebit.Rng(1n), "Rng");
  yield;
  checkShape(game.rules(), "Rules");
  yield;
  checkShape(game, "Game");
  for (let round = 0; round < 3; round++) {
    yield;
    const [bot, other] = game.bots();
    // These give the next observation a failure and a status.
    game.order(orebit.Order.attack(bot, bot));
    if (other) other.act("stun", "east");
    checkShape(game.observe(), "Observation");
  }
  for (const [shape, left] of unchecked) {
    for (const { name } of left) console.log(`${shape}.${name}`);
  }
}

const steps = check();

export function init(joined, params) {
  game = joined;
  checkShape(params, "Params");
}

export function tick() {
  steps.next();
}
