// Drags, pinches, the wheel and taps on the map.

import { clamp } from "./dom.js";

/** @import { Place } from "./core.js" */

/** A pointer that moves less than this is tapping. */
const TAP_PIXELS = 6;

/**
 * @param {HTMLElement} surface
 * @param {{ pan(dx: number, dy: number): void, zoom(factor: number, anchor: Place): void,
 *   tap(place: Place, byFinger: boolean): void }} on
 */
export function watchGestures(surface, on) {
  /** @type {Map<number, Place>} */
  const pointers = new Map();
  let travel = 0;
  /** @param {MouseEvent} event @returns {Place} */
  const placeOf = (event) => {
    const { left, top } = surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    travel = pointers.size === 0 ? 0 : Number.POSITIVE_INFINITY;
    pointers.set(event.pointerId, placeOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = placeOf(event);
    const dx = now[0] - before[0];
    const dy = now[1] - before[1];
    travel = Math.max(travel, Math.hypot(dx, dy));
    if (travel < TAP_PIXELS) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    on.pan(dx / pointers.size, dy / pointers.size);
    if (!other) return;
    const span = (/** @type {Place} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
    on.zoom(span(now) / span(before), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
  });
  surface.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travel < TAP_PIXELS)
      on.tap(placeOf(event), event.pointerType === "touch");
  });
  surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A trackpad's pinch comes as small wheel steps with Ctrl held.
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
      on.zoom(2 ** clamp(-pixels / 300, -1, 1), placeOf(event));
    },
    { passive: false },
  );
}
