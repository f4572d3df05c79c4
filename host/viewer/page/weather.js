// The sky, over the whole screen. Levels name their own weather, so an unknown one is a haze.

import { scatter } from "./scene.js";

/** @import { Weather } from "./core.js" */

/** Each mote moves by `drift` pixels a tick, and leaves a trail of `trail` ticks. */
const SKIES = [
  {
    names: /rain|storm/i,
    tint: "#2a4a8030",
    mote: "#b5d4ff70",
    drift: [-14, 60],
    trail: 0.3,
    count: 160,
  },
  {
    names: /meteor|fire/i,
    tint: "#ff6a2018",
    mote: "#ffc58acc",
    drift: [-24, 42],
    trail: 1.2,
    count: 12,
  },
  { names: /snow/i, tint: "#dfeaff1c", mote: "#ffffffcc", drift: [2, 6], trail: 0.2, count: 140 },
  { names: /(?:)/, tint: "#c8b89a24", mote: "#e8dcc455", drift: [18, 1], trail: 0.6, count: 70 },
];

/**
 * @param {CanvasRenderingContext2D} pen In CSS pixels. @param {Weather} weather
 * @param {number} time In ticks. @param {{ width: number, height: number }} screen
 */
export function drawWeather(pen, { name, strength }, time, { width, height }) {
  const sky = SKIES.find(({ names }) => names.test(name));
  if (!sky || strength === 0) return;
  pen.fillStyle = sky.tint;
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { strokeStyle: sky.mote, lineWidth: 1.5 });
  pen.beginPath();
  const count = (sky.count * Math.min(strength, 4) * width * height) / 800_000;
  for (let i = 0; i < count; i++) {
    const [dx, dy] = sky.drift.map((speed) => speed * (0.7 + scatter(i, 3) * 0.6));
    const x = (((scatter(i, 1) * width + time * dx) % width) + width) % width;
    const y = (scatter(i, 2) * height + time * dy) % height;
    pen.moveTo(x, y);
    pen.lineTo(x - dx * sky.trail, y - dy * sky.trail);
  }
  pen.stroke();
}
