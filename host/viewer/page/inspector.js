// The panel for one entity, or one tile.

import { grouped, make, part, setChildren, tell, tickLink } from "./dom.js";
import { nameTag } from "./standings.js";

/** @import { Inspection, Kind, Place, Player, Tile } from "./core.js" */
/** @typedef {[string, Node | string]} Fact */

/** @param {string} title @param {Fact[]} facts @param {string | null} hint */
function fill(title, facts, hint) {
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

/** Turns each id into a short button that inspects its entity. @param {string} text */
function withLinks(text) {
  return text.split(/(#[0-9a-f]{16})/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const button = make("button", "entity", piece.slice(0, 5));
    button.title = button.dataset.entity = piece;
    return button;
  });
}

/** @param {Inspection} inspection @param {Kind[]} kinds @param {Player[]} players */
export function showEntity({ id, entity, lines }, kinds, players) {
  /** @type {Fact[]} */
  const facts = [["Id", make("code", "", id)]];
  if (entity) {
    const kind = kinds[entity.kind];
    facts.push(["Owner", nameTag(players, entity.owner)], ["Place", `(${entity.at.join(", ")})`]);
    if (kind.health && !entity.home) facts.push(gauge("Health", entity.health, kind.health));
    if (kind.cargo) facts.push(gauge("Cargo", entity.cargo, kind.cargo));
    for (const [name, value] of entity.attributes) facts.push([name, `${value}`]);
    fill(`${entity.home ? "home " : ""}${kind.name} ${entity.name ?? ""}`.trim(), facts, null);
  } else {
    fill("Not here", facts, "At this tick it is dead, not yet made, or out of sight.");
  }
  // The newest tick first, and each tick's lines in their order.
  const items = [...lines]
    .sort((a, b) => b.tick - a.tick)
    .map(({ tick, sender, text, failure }) => {
      const words = make("span", sender ? "order" : "event", ...withLinks(text));
      if (sender) words.title = `From ${sender}`;
      if (failure) words.append(make("span", "bad", ` failed: ${failure}`));
      return make("li", "", tickLink(tick), words);
    });
  if (items.length === 0) items.push(make("li", "hint", "None in the last 20 ticks."));
  setChildren(part("diary"), items);
  part("entity").hidden = false;
}

/** @param {Place | null} at @param {Tile | null} tile */
export function showTile(at, tile) {
  part("entity").hidden = true;
  if (!at) return fill("", [], "Click a bot, a base, a creature or a tile on the map.");
  /** @type {Fact[]} */
  const facts = [["Place", `(${at.join(", ")})`]];
  if (!tile) return fill("Unseen tile", facts, "It is out of this player's sight.");
  facts.push(["Ore", grouped(tile.ore)]);
  if (tile.terrain === "rock") facts.push(["Hardness", `${tile.hardness}`]);
  if (tile.tag) facts.push(["Tag", `${tile.tag}`]);
  fill(tile.terrain, facts, null);
}
