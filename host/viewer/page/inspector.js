// The panel for one entity, or one tile.

import { make, part, setChildren, tickLink } from "./dom.js";
import { entityFacts, fill, tileFacts, tileTitle, titleOf } from "./facts.js";
import { nameTag } from "./standings.js";

/** @import { Inspection, Layout, Place, Player, Tile } from "./core.js" */
/** @import { Fact } from "./facts.js" */

/** Turns each id into a short button that inspects its entity. @param {string} text */
function withLinks(text) {
  return text.split(/(#[0-9a-f]{16})/).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const button = make("button", "entity", piece.slice(0, 5));
    button.title = piece;
    button.dataset.entity = piece;
    return button;
  });
}

/** @param {Inspection} inspection @param {Layout} layout @param {Player[]} players */
export function showEntity({ id, entity, lines }, layout, players) {
  /** @type {Fact[]} */
  const facts = [["Id", make("code", "", id)]];
  if (entity) {
    facts.push(...entityFacts(entity, layout, nameTag(players, entity.owner)));
    fill(titleOf(entity, layout.kinds), facts, null);
  } else {
    fill("Not here", facts, "At this tick it is dead, not yet made, or out of sight.");
  }
  // The newest tick first, and each tick's lines in their order.
  const items = [...lines]
    .sort((a, b) => b.tick - a.tick)
    .map(({ tick, sender, text, failure }) => {
      const words = make("span", sender ? "order" : "event", ...withLinks(text));
      if (sender) words.title = `From ${sender}`;
      if (failure) words.append(make("span", "bad", " failed: ", make("bdi", "", failure)));
      return make("li", "", tickLink(tick), words);
    });
  if (items.length === 0) items.push(make("li", "hint", "None in the last 20 ticks."));
  setChildren(part("entity-log"), items);
  part("entity").hidden = false;
}

/** @param {Place | null} at @param {Tile | null} tile @param {Layout} layout */
export function showTile(at, tile, layout) {
  part("entity").hidden = true;
  const things = layout.revision < 2 ? "a bot, a base, a creature or a tile" : "anything";
  if (!at) return fill("", [], `Click ${things} on the map.`);
  const hint = tile ? null : "It is out of this player's sight.";
  fill(tileTitle(tile), tileFacts(at, tile, layout), hint);
}
