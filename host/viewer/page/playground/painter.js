// The Map panel: paints the open text of the shelf of maps, by pointer or by keys.

import { clamp, find, make, part, saveFile, setText } from "../dom.js";
import { MapView } from "../map.js";
import { between, stepsBetween } from "../scene.js";
import { DrawnMap } from "./drawn-map.js";
import { LEGENDS, legendOf } from "./legends.js";
import { listOptions } from "./menus.js";
import { fileNameOf } from "./shelf-bar.js";

/** @import { Place } from "../core.js" */
/** @import { Shelf } from "./shelf.js" */

const MIN_SIDE = 4;
const MAX_SIDE = 128;
/** A larger map, from a file, can be played but not painted. */
const MAX_TILES = 1 << 18;
const MAX_UNDOS = 200;
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Painter {
  legend = LEGENDS[0];
  #maps;
  #canvas = find("canvas", HTMLCanvasElement);
  #view = new MapView(this.#canvas);
  #map = new DrawnMap("", this.legend);
  #brush = this.legend.brushes[0];
  #symmetry = find("symmetry", HTMLSelectElement);
  #sides = ["map-width", "map-height"].map((id) => find(id, HTMLInputElement));
  /** @type {Place} */
  #cursor = [0, 0];
  #isStroking = false;
  /** Texts to go back to, and to go forward to again. @type {[string[], string[]]} */
  #history = [[], []];

  /** @param {Shelf} maps */
  constructor(maps) {
    this.#maps = maps;
    maps.addEventListener("opened", () => this.#open());
    const kinds = LEGENDS.map(({ level }) => [level, `for ${level}`]);
    const kind = listOptions(find("map-kind", HTMLSelectElement), { "": kinds }, this.legend.level);
    kind.addEventListener("change", () => this.startNew(LEGENDS[kind.selectedIndex]));
    for (const side of this.#sides) side.addEventListener("change", () => this.#resize());
    part("undo").addEventListener("click", () => this.#travel(0));
    part("redo").addEventListener("click", () => this.#travel(1));
    part("map-download").addEventListener("click", () => {
      saveFile(`${fileNameOf(maps.name)}.txt`, maps.text);
    });
    new ResizeObserver(() => this.#draw()).observe(part("easel"));
    this.#watchPointer();
    this.#canvas.addEventListener(
      "keydown",
      (event) => this.#press(event) && event.preventDefault(),
    );
    part("panel-map").addEventListener("keydown", (event) => {
      if (!(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
      event.preventDefault();
      this.#travel(event.shiftKey || event.key === "y" ? 1 : 0);
    });
  }

  startNew(legend = this.legend) {
    this.#maps.draft("my map", legend.blank);
  }

  /** Whether the map has a symbol. @param {string} symbol */
  has(symbol) {
    return this.#maps.text.includes(symbol);
  }

  #open() {
    this.legend = legendOf(this.#maps.text);
    find("map-kind", HTMLSelectElement).value = this.legend.level;
    const { brushes } = this.legend;
    if (!brushes.includes(this.#brush)) this.#brush = brushes[0];
    const choices = brushes.map((brush) => {
      const checked = brush === this.#brush;
      const input = Object.assign(make("input", ""), { type: "radio", name: "brush", checked });
      input.value = brush.symbol;
      input.addEventListener("change", () => {
        this.#brush = brush;
      });
      return make("label", "", input, make("code", "", brush.symbol), brush.name);
    });
    part("brushes").replaceChildren(...choices);
    this.#history = [[], []];
    this.#read();
  }

  #read() {
    this.#map = new DrawnMap(this.#maps.text, this.legend);
    const { width, height } = this.#map.about;
    for (const [i, side] of this.#sides.entries()) side.value = `${[width, height][i]}`;
    part("easel").inert = width * height > MAX_TILES;
    this.#moveTo(this.#cursor);
  }

  /** @param {string} text */
  #change(text) {
    if (text === this.#maps.text) return;
    this.#history = [[...this.#history[0].slice(1 - MAX_UNDOS), this.#maps.text], []];
    this.#maps.write(text);
    this.#read();
  }

  /** @param {0 | 1} way Back, or forward. */
  #travel(way) {
    const text = this.#history[way].pop();
    if (text === undefined) return;
    this.#history[1 - way].push(this.#maps.text);
    this.#maps.write(text);
    this.#read();
  }

  #resize() {
    const [width, height] = this.#sides.map((it) =>
      clamp(Math.round(it.valueAsNumber) || MIN_SIDE, MIN_SIDE, MAX_SIDE),
    );
    this.#change(this.#map.text(width, height));
    this.#read();
  }

  #watchPointer() {
    const canvas = this.#canvas;
    /** @param {PointerEvent} event @returns {Place} */
    const tileOf = ({ offsetX, offsetY }) => {
      const [x, y] = this.#view.camera.toMap([offsetX, offsetY]);
      return [Math.floor(x), Math.floor(y)];
    };
    /** @type {Place} */
    let last = [0, 0];
    /** @param {PointerEvent} event */
    const stroke = (event) => {
      const at = tileOf(event);
      const steps = this.#isStroking ? Math.max(1, stepsBetween(last, at)) : 0;
      for (let step = 1; step <= steps; step++) {
        const [x, y] = between(last, at, step / steps).map(Math.round);
        this.#map.paint([x, y], this.#brush, this.#symmetry.value);
      }
      last = at;
      this.#moveTo(at);
    };
    canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.#isStroking = true;
      last = tileOf(event);
      stroke(event);
    });
    canvas.addEventListener("pointermove", (event) => event.isPrimary && stroke(event));
    for (const type of ["pointerup", "pointercancel"]) {
      canvas.addEventListener(type, () => {
        if (this.#isStroking) this.#change(this.#map.text());
        this.#isStroking = false;
      });
    }
  }

  /** Says whether the key means anything here. @param {KeyboardEvent} event */
  #press({ key, shiftKey, ctrlKey, metaKey }) {
    const [dx, dy] = ARROWS[key] ?? [0, 0];
    const typed = this.legend.brushes.find(({ symbol }) => symbol === key);
    const isArrow = key in ARROWS;
    if (ctrlKey || metaKey || !(isArrow || typed || key === " " || key === "Enter")) return false;
    this.#moveTo([this.#cursor[0] + dx, this.#cursor[1] + dy]);
    if (isArrow && !shiftKey) return true;
    this.#map.paint(this.#cursor, typed ?? this.#brush, this.#symmetry.value);
    this.#change(this.#map.text());
    return true;
  }

  /** @param {Place} at */
  #moveTo([x, y]) {
    const { width, height } = this.#map.about;
    this.#cursor = [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
    const name = this.#map.brushAt(this.#cursor)?.name ?? "not a symbol of this level";
    setText(
      part("cursor"),
      part("easel").inert ? "Too large to paint" : `(${this.#cursor.join(", ")}) ${name}`,
    );
    for (const [i, id] of ["undo", "redo"].entries()) {
      part(id).ariaDisabled = `${this.#history[i].length === 0}`;
    }
    this.#draw();
  }

  #draw() {
    const { clientWidth, clientHeight } = part("easel");
    if (clientWidth === 0) return;
    this.#view.camera.resize(clientWidth, clientHeight);
    this.#view.show(this.#map, 0);
    this.#view.draw(1, {
      weather: null,
      drawings: [],
      following: false,
      chosen: { at: this.#cursor },
    });
  }
}
