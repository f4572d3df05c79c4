// Buttons, keys and gestures, and the address bar's link to a tick.

import { copy, watchActions } from "./actions.js";
import { watchCharts } from "./charts.js";
import { find, grouped, part, setText } from "./dom.js";
import { watchGestures } from "./gestures.js";

/** @import { Action } from "./actions.js" */
/** @import { Viewer } from "./viewer.js" */

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.5;

/** What the address says, as in `#tick=120&fog=2`. */
export function readLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) =>
    Math.min(Number(link.get(name)?.match(/^\d+$/) ?? 0), Number.MAX_SAFE_INTEGER);
  return {
    tick: link.has("tick") ? number("tick") : null,
    fog: link.size > 0 ? Math.min(number("fog"), 1024) : null,
  };
}

/** Goes where the address says. @param {Viewer} viewer */
export function followLink(viewer) {
  const { tick, fog } = readLink();
  if (fog !== null) viewer.seeAs(fog);
  if (tick === null) return;
  viewer.timeline.seek(tick);
  if (!viewer.match || viewer.match.isGrowing) return;
  const { first, last } = viewer.match.progress;
  if (tick < first || tick > last) {
    const ticks = `${grouped(first)} to ${grouped(last)}`;
    toast(`There is no tick ${grouped(tick)}: the replay has ticks ${ticks}`, 8000);
  }
}

/** @param {string} text @param {number} milliseconds */
function toast(text, milliseconds) {
  setText(part("toast"), text);
  part("toast").animate({ opacity: [1, 1, 1, 0] }, milliseconds);
}

/** @param {Viewer} viewer */
async function copyLink({ timeline, seat }) {
  timeline.play(false);
  location.replace(`#tick=${timeline.tick}${seat ? `&fog=${seat}` : ""}`);
  // The clipboard is not open to every page, but the address bar has the link either way.
  const copied = await copy(location.href);
  toast(copied ? "Link copied" : "The link is in the address bar", 2000);
}

/** @param {Viewer} viewer */
export function watchControls(viewer) {
  const { timeline, map } = viewer;
  const { camera } = map;
  const fog = find("fog", HTMLSelectElement);
  /** @param {number} dx @param {number} dy */
  const pan = (dx, dy) => {
    viewer.follow(false);
    camera.pan(dx, dy);
  };

  /** @type {Action[]} */
  const actions = [
    ["play", [" ", "k"], () => timeline.play()],
    ["back", ["ArrowLeft"], () => timeline.step(-1)],
    ["forward", ["ArrowRight"], () => timeline.step(1)],
    ["", ["Shift+ArrowLeft"], () => timeline.step(-10)],
    ["", ["Shift+ArrowRight"], () => timeline.step(10)],
    ["start", ["Home"], () => timeline.seek(0)],
    ["end", ["End"], () => timeline.toEnd()],
    ["", ["["], () => timeline.skip(-1)],
    ["", ["]"], () => timeline.skip(1)],
    ["", [","], () => timeline.changeSpeed(-1)],
    ["", ["."], () => timeline.changeSpeed(1)],
    ["zoom-in", ["+", "="], () => camera.zoom(ZOOM_FACTOR)],
    ["zoom-out", ["-"], () => camera.zoom(1 / ZOOM_FACTOR)],
    ["fit", ["0"], () => [viewer.follow(false), camera.fit()]],
    ["", ["w"], () => pan(0, PAN_PIXELS)],
    ["", ["a"], () => pan(PAN_PIXELS, 0)],
    ["", ["s"], () => pan(0, -PAN_PIXELS)],
    ["", ["d"], () => pan(-PAN_PIXELS, 0)],
    ["", ["i"], () => inspect([camera.width / 2, camera.height / 2])],
    ["follow", ["f"], () => viewer.follow()],
    ["", ["v"], () => viewer.seeAs((viewer.seat + 1) % fog.length)],
    ["", ["Escape"], () => viewer.choose(null)],
    ["link", ["l"], () => copyLink(viewer)],
    ["help", ["?"], () => find("keys", HTMLDialogElement).showModal()],
  ];
  /** @param {[number, number]} place */
  const inspect = (place) => viewer.pick(place) && viewer.openTab("inspect");
  /** @param {() => unknown} action */
  const perform = (action) => {
    action();
    viewer.redraw();
  };
  watchActions(actions, perform);
  addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (button?.dataset.tick) timeline.seek(Number(button.dataset.tick));
    if (button?.dataset.entity) viewer.choose(button.dataset.entity);
  });

  fog.addEventListener("change", () => viewer.seeAs(Number(fog.value)));
  for (const name of ["match", "inspect", "logs"]) {
    part(`tab-${name}`).addEventListener("change", () => viewer.openTab(name));
  }
  watchCharts((part) => timeline.seek(viewer.match?.tickAt(part) ?? 0));
  watchGestures(part("map"), {
    pan,
    zoom: (factor, anchor) => perform(() => camera.zoom(factor, anchor)),
    tap: inspect,
  });
  addEventListener("hashchange", () => followLink(viewer));
}
