// What the inspector says of an entity or a tile, in a replay and in a live world.

import { grouped, make, part, setChildren, tell } from "./dom.js";

/** @import { Details, Kind, Place, Tile } from "./core.js" */
/** @typedef {[string, Node | string]} Fact */

/** @param {string} title @param {Fact[]} facts @param {string | null} hint */
export function fill(title, facts, hint) {
  tell("subject", title);
  tell("inspect-hint", hint);
  const rows = facts.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]);
  setChildren(part("facts"), rows);
}

/** @param {string} name @param {number} value @param {number} most @returns {Fact} */
function gauge(name, value, most) {
  const bar = make("span", `gauge ${name.toLowerCase()}`);
  bar.style.setProperty("--part", `${Math.min(1, value / most)}`);
  return [name, make("span", "", bar, `${grouped(value)} / ${grouped(most)}`)];
}

/** @param {Details} entity @param {Kind[]} kinds */
export function titleOf(entity, kinds) {
  return `${entity.home ? "home " : ""}${kinds[entity.kind].name} ${entity.name ?? ""}`.trim();
}

/** @param {Details} entity @param {Kind[]} kinds @param {Node} owner */
export function entityFacts(entity, kinds, owner) {
  const kind = kinds[entity.kind];
  /** @type {Fact[]} */
  const facts = [["Owner", owner], placeFact(entity.at)];
  if (kind.health && !entity.home) facts.push(gauge("Health", entity.health, kind.health));
  if (kind.cargo) facts.push(gauge("Cargo", entity.cargo, kind.cargo));
  for (const [name, value] of entity.attributes) facts.push([name, `${value}`]);
  return facts;
}

/** @param {Place} at @param {Tile | null} tile */
export function tileFacts(at, tile) {
  const facts = [placeFact(at)];
  if (tile) facts.push(["Ore", grouped(tile.ore)]);
  if (tile?.terrain === "rock") facts.push(["Hardness", `${tile.hardness}`]);
  if (tile?.tag) facts.push(["Tag", `${tile.tag}`]);
  return facts;
}

/** @param {Place} at @returns {Fact} */
function placeFact(at) {
  return ["Place", `(${at.join(", ")})`];
}
