// The panel for one entity, or one tile.

import { make, part, setChildren, tickLink } from "./dom.js";
import { entityFacts, fill, tileFacts, tileTitle, titleOf } from "./facts.js";
import { nameTag } from "./standings.js";

/** @import { Inspection, Place, Player } from "./core.js" */
/** @import { Match } from "./match.js" */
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

/**
 * @param {Inspection} inspection @param {Match} match @param {Player[]} players
 * @param {boolean} isSelected Whether it takes the console's orders.
 */
export function showEntity({ id, entity, lines, hiddenOrders }, match, players, isSelected) {
  const { about: layout, seat } = match;
  /** @type {Fact[]} */
  const facts = [["Id", make("code", "", id)]];
  if (entity) {
    facts.push(...entityFacts(entity, layout, nameTag(players, entity.owner)));
    const title = `${titleOf(entity, layout.kinds)} ${match.numbers.get(id) ?? ""}`.trim();
    fill(title, facts, isSelected ? "It takes your orders." : null);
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
  if (hiddenOrders) {
    items.unshift(make("li", "hint", `Its orders are hidden from seat ${seat}.`));
  } else if (items.length === 0) {
    const known = seat ? ` that seat ${seat} knows of` : "";
    items.push(make("li", "hint", `None${known} in the last 20 ticks.`));
  }
  part("show-log").hidden = !entity || hiddenOrders;
  setChildren(part("entity-log"), items);
  part("entity").hidden = false;
}

/** @param {Place | null} at @param {Match} match */
export function showTile(at, { about: layout, core, seat }) {
  part("entity").hidden = true;
  const things = layout.revision < 2 ? "a bot, a base, a creature or a tile" : "anything";
  if (!at) return fill("", [], `Click ${things} on the map.`);
  const { tile, seen } = core.ask("pick", { seat, x: at[0], y: at[1] });
  const hint = tile
    ? `Out of sight. This is how seat ${seat} last saw it.`
    : `Seat ${seat} has not seen it.`;
  fill(tileTitle(tile), tileFacts(at, tile, layout), seen ? null : hint);
}
