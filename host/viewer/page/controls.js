// Buttons, keys and gestures.

import { watchActions } from "./actions.js";
import { watchCharts } from "./charts.js";
import { find, part, tell } from "./dom.js";
import { watchGestures } from "./gestures.js";

/** @import { Action } from "./actions.js" */
/** @import { Viewer } from "./viewer.js" */

const PAN_PIXELS = 80;
const ZOOM_FACTOR = 1.5;

/** @param {Viewer} viewer @param {() => void} copyLink */
export function watchControls(viewer, copyLink) {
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
    ["behind", [], () => timeline.toEnd()],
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
    ["", ["i"], () => inspect([camera.width / 2, camera.height / 2], true)],
    ["follow", ["f"], () => viewer.follow()],
    ["show-log", [], () => viewer.openLog()],
    ["", ["v"], () => viewer.seeAs((viewer.seat + 1) % fog.length)],
    ["", ["Escape"], () => viewer.choose(null)],
    ["link", ["l"], copyLink],
    ["help", ["?"], () => find("keys", HTMLDialogElement).showModal()],
  ];
  /** @param {[number, number]} place @param {boolean} isRough */
  const inspect = (place, isRough) => viewer.pick(place, isRough) && viewer.openTab("inspect");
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

  part("flaw").addEventListener("click", () => part("flaw").classList.toggle("folded"));
  part("problem").addEventListener("click", () => viewer.match && tell("problem", null));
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
}
