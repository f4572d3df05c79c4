// The text round the live map.

import { find, grouped, make, part, setChildren, setText, tell } from "../dom.js";
import { entityFacts, fill, tileFacts, tileTitle, titleOf } from "../facts.js";
import { seatTag } from "../palette.js";
import { showScores } from "../score-table.js";
import { explainWait } from "./waiting.js";

/** @import { Kind, Layout, Place } from "../core.js" */
/** @import { Client, Sighting, Status, Sync, Welcome } from "./client.js" */

/** The server's messages are written to follow `error: `. @param {string} text */
export function sentence(text) {
  const ended = /[.!?]$|\n/.test(text) ? text : `${text}.`;
  return ended.replace(/^[a-z]+\b(?![.:])/, (word) => word[0].toUpperCase() + word.slice(1));
}

/** @param {Welcome} welcome @param {Sync} sync */
export function showWelcome({ role, seat, name, level, delay, layout }, sync) {
  document.title = `${name ? `${name} · ` : ""}${level} · Orebit`;
  setText(part("level"), level);
  const who = role === "Player" ? seatTag(seat, name) : make("span", "", role.toLowerCase());
  const behind = delay ? `, ${grouped(delay)} ticks behind` : "";
  setChildren(part("about"), [who, make("span", "", ` · ${sync.toLowerCase()}${behind}`)]);
  part("app").dataset.role = role;
  tell("delay", delay ? `${grouped(delay)} ticks behind` : null);
  const hint = role === "Spectator" ? "Type /who or /watch X,Y" : "Type a command, help or /help";
  find("line", HTMLInputElement).placeholder = hint;
  part("blind").hidden = role !== "Operator" || sync === "Lockstep";
  showOrders(layout);
}

/** Leaves out of the page what the game lacks. @param {Layout} layout */
function showOrders({ actions, verbs, hasOre, hasBank }) {
  const has = new Set([...actions, hasBank && "bank", verbs.length > 0 && "verbs"]);
  has.add(hasOre && has.has("mine") && "ore");
  for (const button of document.querySelectorAll(".pad button")) {
    const verb = has.has("mine") ? "Move or dig" : "Move";
    button.setAttribute(
      "title",
      `${button.getAttribute("title")}`.replace(/^Move( or dig)?/, verb),
    );
  }
  for (const element of document.querySelectorAll("[data-needs]")) {
    element.toggleAttribute("hidden", !has.has(element.getAttribute("data-needs") ?? ""));
  }
}

/** After a match's end, nothing more can be sent. @param {string | null} outcome */
export function showOutcome(outcome) {
  tell("outcome", outcome);
  for (const control of document.querySelectorAll("#say, #open, #trace, .orders button")) {
    control.toggleAttribute("disabled", outcome !== null);
  }
}

/** The class and the text of the status. @param {Status} status @param {string | null} offline */
function stateOf({ live, paused, wait }, offline) {
  if (offline) return [offline === "Over" ? "" : "bad", offline];
  if (!live) return ["", wait ? "Waiting" : "Loading…"];
  return paused ? ["", "Paused"] : ["good", "Live"];
}

/** @param {Status} status @param {Welcome | null} welcome @param {string | null} offline What is wrong with the connection. */
export function showStatus(status, welcome, offline) {
  const seat = welcome?.seat;
  const { live, weather, hash } = status;
  const [className, state] = stateOf(status, offline);
  part("status").className = className;
  setText(part("status"), state);
  tell("waiting", welcome && !offline ? explainWait(status, welcome) : null);
  setText(part("now"), live || status.tick > 0 ? grouped(status.tick) : "–");
  setText(part("ping"), !offline ? `${status.ping} ms` : "–");
  setText(part("bank"), grouped(BigInt(status.bank)));
  setText(part("score"), grouped(BigInt(status.score)));
  tell("weather", weather?.strength ? `Weather: ${weather.name}` : null);
  tell("briefing", status.briefing);
  tell("hash", hash);
  const rows = status.standings.map((row) => ({
    ...row,
    name: [seatTag(row.seat, row.name)],
    counts: [],
    // The standings come only now and then. In a team, the rows must add up to its score.
    score: row.seat === seat && status.teams.length === 0 ? status.score : row.score,
    className: row.seat === seat ? "own" : "",
  }));
  showScores(rows, status.teams, welcome?.layout.teams ?? [], status.values, 0);
  const { dataset } = part("app");
  dataset.live = `${live}`;
  if (live) dataset.shown = `${status.tick}`;
}

/** @param {Sighting} entity */
function ownerOf({ owner, player }) {
  return seatTag(owner, owner === 0 ? "the level" : (player ?? `seat ${owner}`));
}

/** @param {Client} client @param {Layout} layout @param {string | Place | null} chosen */
export function showChosen(client, layout, chosen) {
  const entity = typeof chosen === "string" ? client.ask("inspect", { id: chosen }) : null;
  part("entity").hidden = typeof chosen !== "string";
  if (entity) {
    fill(titleOf(entity, layout.kinds), entityFacts(entity, layout, ownerOf(entity)), null);
  } else if (Array.isArray(chosen)) {
    const { tile, seen } = client.ask("tile", { x: chosen[0], y: chosen[1] });
    const hint = tile && !seen ? "As you last saw it." : null;
    fill(tileTitle(tile), tileFacts(chosen, tile, layout), hint);
  } else {
    fill("", [], chosen ? "It is dead or out of sight." : "Click anything on the map.");
  }
}

/** Each entity keeps its button while its figures change, so that it can be clicked. @param {Client} client @param {Kind[]} kinds @param {string[]} ids */
export function showWatched(client, kinds, ids) {
  const list = part("watched");
  if (list.dataset.ids !== `${ids}`) {
    list.dataset.ids = `${ids}`;
    const buttons = ids.map((id) => Object.assign(make("button", ""), { value: id }));
    list.replaceChildren(...buttons);
  }
  for (const button of list.querySelectorAll("button")) {
    const entity = client.ask("inspect", { id: button.value });
    const words = [make("span", "hint", "Dead or out of sight")];
    if (entity) {
      const { health, cargo } = kinds[entity.kind];
      const gauges = [health && `health ${entity.health}`, cargo && `cargo ${entity.cargo}`];
      const state = [`(${entity.at.join(", ")})`, ...gauges].filter(Boolean).join(" · ");
      words[0] = seatTag(entity.owner, titleOf(entity, kinds));
      words.push(make("small", "", state));
    }
    setChildren(button, words);
  }
}
