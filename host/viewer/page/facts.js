// What the inspector says of an entity or a tile, in a replay and in a live world.

import { grouped, make, part, setChildren, tell } from "./dom.js";
import { teamTag } from "./palette.js";
import { statusTag } from "./statuses.js";

/** @import { Details, Kind, Layout, Place, Tile } from "./core.js" */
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

/** @param {Details} entity @param {Layout} layout @param {Node} owner */
export function entityFacts(entity, { kinds, teams, statuses }, owner) {
  const kind = kinds[entity.kind];
  /** @type {Fact[]} */
  const facts = [["Owner", owner], placeFact(entity.at)];
  const team = teams.find(({ seats }) => seats.includes(entity.owner));
  if (team) facts.splice(1, 0, ["Team", teamTag(team)]);
  if (kind.health && !entity.home) facts.push(gauge("Health", entity.health, kind.health));
  if (kind.cargo) facts.push(gauge("Cargo", entity.cargo, kind.cargo));
  for (const [name, value] of entity.attributes) facts.push([name, `${value}`]);
  for (const { row, left } of entity.statuses) {
    const time = left === null ? "" : `${grouped(left)} tick${left === 1 ? "" : "s"} left`;
    facts.push([
      "Status",
      make("span", "timed", statusTag(statuses, row), make("small", "", time)),
    ]);
  }
  return facts;
}

/** @param {Tile | null} tile */
export function tileTitle(tile) {
  return tile?.name ?? tile?.terrain ?? "Unseen tile";
}

/** @param {Place} at @param {Tile | null} tile @param {Layout} layout */
export function tileFacts(at, tile, { hasOre, actions }) {
  const facts = [placeFact(at)];
  if (tile?.name) facts.push(["Terrain", tile.terrain]);
  if (tile && (hasOre || tile.ore)) facts.push(["Ore", grouped(tile.ore)]);
  if (tile?.terrain === "rock" && actions.includes("mine"))
    facts.push(["Hardness", `${tile.hardness}`]);
  if (tile?.tag) facts.push(["Tag", `${tile.tag}`]);
  return facts;
}

/** @param {Place} at @returns {Fact} */
function placeFact(at) {
  return ["Place", `(${at.join(", ")})`];
}
