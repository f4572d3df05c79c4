// The live page's buttons, keys, gestures and fields.

import { copy, watchActions } from "../actions.js";
import { watchLine } from "../console.js";
import { find, part, setText, watchFiles } from "../dom.js";
import { watchGestures } from "../gestures.js";
import { watchPastes } from "../line-editing.js";
import { connect } from "./join-form.js";
import { openTab } from "./tabs.js";

/** @import { Action } from "../actions.js" */
/** @import { Place } from "../core.js" */
/** @import { Game } from "./game.js" */

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.5;
/** @type {[string, string, string, Place][]} */
const WAYS = [
  ["north", "ArrowUp", "w", [0, -1]],
  ["east", "ArrowRight", "d", [1, 0]],
  ["south", "ArrowDown", "s", [0, 1]],
  ["west", "ArrowLeft", "a", [-1, 0]],
];

/** @param {Game} game */
export function watchControls(game) {
  const { liveMap, verbs } = game;
  const { camera } = liveMap.map;
  /** @param {number} dx @param {number} dy */
  const pan = (dx, dy) => {
    liveMap.following = false;
    camera.pan(dx, dy);
  };
  /** @param {Place} way */
  const look = ([x, y]) => pan(-x * PAN_PIXELS, -y * PAN_PIXELS);
  let isHeld = false;
  /** An order given blind would land in a world that has moved on. @param {() => void} give */
  const order = (give) => {
    if (!game.status?.live || !game.actor) return;
    // A held key repeats faster than orders run, and must not leave a queue when it is let go.
    const { unconfirmed, waiting, ping, rate } = game.status;
    if (isHeld && unconfirmed + waiting > Math.ceil((ping * rate) / 1000)) return;
    Object.assign(liveMap, { chosen: game.actor, following: true });
    give();
  };
  /** @param {{ dir: string } | { entity: string } | { tile: Place }} target */
  const useVerb = (target) => {
    order(() => game.request("act", { id: game.actor, verb: verbs.take(), target }));
  };
  /** @param {string} action */
  const command = (action) => {
    if (game.welcome?.layout.actions.includes(action)) order(() => game.line(action));
  };
  /** @param {string} dir @param {Place} way */
  const step = (dir, way) => {
    if (game.welcome?.role !== "Player") return look(way);
    if (verbs.ready !== null) return useVerb({ dir });
    order(() => game.request("step", { id: game.actor, dir }));
  };
  /** @param {Place} place */
  const tap = (place) => {
    if (!game.client) return;
    const { ids, tile } = liveMap.pick(game.client, place);
    if (verbs.ready !== null && tile) {
      isHeld = false;
      return useVerb(ids.length > 0 ? { entity: ids[0] } : { tile });
    }
    // Another click goes on to the next entity under the pointer.
    const chosen = ids[(ids.indexOf(`${liveMap.chosen}`) + 1) % ids.length] ?? tile;
    game.choose(chosen);
    liveMap.following &&= chosen === game.actor;
    if (chosen !== game.actor) openTab("world");
  };
  /** @param {number} by */
  const cycle = (by) => {
    const fleet = game.client?.ask("fleet") ?? [];
    const now = fleet.indexOf(`${game.actor ?? liveMap.chosen}`);
    game.choose(fleet.at((now + by) % fleet.length) ?? null);
    liveMap.following = true;
  };
  const watch = () => {
    const id = liveMap.chosen;
    const old = game.status?.watched ?? [];
    if (typeof id !== "string") return;
    game.request("watch", { ids: old.includes(id) ? old.filter((it) => it !== id) : [...old, id] });
  };
  const letGo = () => {
    verbs.toggle(null);
    Object.assign(liveMap, { chosen: game.actor, following: true });
  };
  /** @param {string} text */
  const type = (text) => {
    const line = find("line", HTMLInputElement);
    line.value ||= text;
    openTab("console");
    line.focus();
  };

  /** @type {Action[]} */
  const actions = [
    ["mine", ["m", " "], () => command("mine")],
    ["transfer", ["t"], () => command("transfer")],
    ["attack", ["x"], () => command("attack")],
    ["next", ["n", "]"], () => cycle(1)],
    ["", ["p", "["], () => cycle(-1)],
    ["", ["i"], () => tap([camera.width / 2, camera.height / 2])],
    ["follow", ["f"], () => Object.assign(liveMap, { following: !liveMap.following })],
    ["watch", ["v"], watch],
    ["", ["Escape"], letGo],
    ["zoom-in", ["+", "="], () => camera.zoom(ZOOM_FACTOR)],
    ["zoom-out", ["-"], () => camera.zoom(1 / ZOOM_FACTOR)],
    ["fit", ["0"], () => [pan(0, 0), camera.fit()]],
    ["", ["Enter"], () => type("")],
    ["", ["/"], () => type("/")],
    ["", ["c"], () => [openTab("chat"), part("say").focus()]],
    ["unload", [], () => game.line("/unload")],
    ["trace", [], () => game.bot.requestTrace()],
    ["reveal", [], () => connect({ identity: { Token: `${game.token}` }, sync: "Lockstep" })],
    ["seat", [], () => showSeat(game)],
    ["disconnect", [], () => game.leave(null)],
    ["stop-watching", [], () => game.leave(null)],
    ["help", ["?"], () => find("keys", HTMLDialogElement).showModal()],
  ];
  for (const [dir, arrow, letter, way] of WAYS) {
    actions.push([dir, [arrow, letter], () => step(dir, way)]);
    actions.push(["", [`Shift+${arrow}`], () => look(way)]);
  }
  for (let row = 0; row < 9; row++) actions.push(["", [`${row + 1}`], () => verbs.toggle(row)]);
  watchActions(actions, (action, isRepeat) => {
    isHeld = isRepeat;
    action();
  });
  watchGestures(part("map"), { pan, tap, zoom: (factor, anchor) => camera.zoom(factor, anchor) });

  part("watched").addEventListener("click", ({ target }) => {
    const id = target instanceof Element && target.closest("button")?.value;
    if (id) Object.assign(liveMap, { chosen: id, following: true });
  });
  const enter = watchLine("line", (line) => game.type(line));
  watchPastes(find("line", HTMLInputElement), enter);
  watchFiles((file) => game.upload(file));
  const logs = find("show-logs", HTMLInputElement);
  logs.addEventListener("change", () => game.request("logs", { show: logs.checked }));
  part("copy").addEventListener("click", async () => {
    const token = find("own-token", HTMLInputElement);
    token.select();
    setText(part("copy"), (await copy(token.value)) ? "Copied" : "Press Ctrl+C");
  });
}

/** @param {Game} game */
function showSeat({ token }) {
  find("own-token", HTMLInputElement).value = token ?? "";
  part("token-help").hidden = !token;
  setText(part("copy"), "Copy");
  setText(part("join-command"), `orebit join ${new URL(".", location.href)} --token TOKEN`);
  find("seat-box", HTMLDialogElement).showModal();
}
