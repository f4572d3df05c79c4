// Draws a scene on the canvas, in layers. It knows nothing of replays or panels.

import { Camera } from "./camera.js";
import { contextOf, newCanvas } from "./dom.js";
import { drawEffect, drawMark, EFFECT_TICKS } from "./effects.js";
import { drawFrame, drawNumber, drawRing, MIN_NUMBERED_SCALE } from "./markers.js";
import { placeOf, readEntities, same } from "./scene.js";
import { Sprites } from "./sprites.js";
import { Terrain } from "./terrain.js";
import { drawWeather } from "./weather.js";

/** @import { Area, Effect, Place, Weather } from "./core.js" */
/** @import { Drawing } from "./effects.js" */
/** @import { Entity, Scene } from "./scene.js" */

/**
 * What goes on top of the scene. `chosen` is a tile, or the entity of `kind` that stands on it.
 * `selected` is the number of the entity that takes orders, which then has the ring in its stead.
 * @typedef {{ weather: Weather | null, drawings: Drawing[], following: boolean,
 *   chosen: { at: Place, kind?: number } | null, selected?: number }} Overlay
 */

/** Entities and effects this many tiles off screen can still reach onto it. */
const REACH = 3;
/** Image data for a tile that is unseen, seen, and seen but for the entities that cover hides. */
const FOG_COLOURS = [0xff181111, 0, 0x90181111];
/** Under this many pixels to a tile, cover is not shown. */
const MIN_COVER_SCALE = 6;

export class MapView {
  camera = new Camera();
  /** How many entities the latest frame drew. */
  drawn = 0;
  /** From 0 to 1. The tiles that a player remembers show through it. */
  fogDepth = 0.66;
  #pen;
  #terrain = new Terrain([]);
  /** @type {Sprites | null} */
  #sprites = null;
  /** @type {Scene | null} */
  #scene = null;
  #tick = 0;
  #revision = 0;
  /** The part of the scene that has been fetched. @type {Area | null} */
  #fetched = null;
  /** @type {Entity[]} */
  #entities = [];
  /** The latest few ticks' effects, by tick. @type {Map<number, Effect[]>} */
  #effects = new Map();
  /** @type {{ image: HTMLCanvasElement, area: Area } | null} */
  #fog = null;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#pen = contextOf(canvas);
  }

  /** Call it whenever the scene has changed. @param {Scene} scene @param {number} tick */
  show(scene, tick) {
    if (scene !== this.#scene) {
      this.#sprites = new Sprites(scene.about);
      // Another playing of one match has most of the same tiles, which are slow to paint.
      const [old, tags] = [this.#scene?.about.tileTags, scene.about.tileTags];
      if (JSON.stringify(old) !== JSON.stringify(tags)) this.#terrain = new Terrain(tags);
      this.camera.setMap(scene.about);
    }
    if (scene !== this.#scene || tick <= this.#tick) this.#effects.clear();
    for (const old of this.#effects.keys()) {
      if (old <= tick - EFFECT_TICKS) this.#effects.delete(old);
    }
    this.#scene = scene;
    this.#tick = tick;
    this.#fetched = null;
    this.#revision++;
  }

  /** Adds an effect that is not the scene's own. @param {Effect} effect */
  cue(effect) {
    // Half a tick back, under a key that no fetch overwrites.
    const tick = this.#tick - 0.5;
    this.#effects.set(tick, [...(this.#effects.get(tick) ?? []), effect]);
  }

  /**
   * Gives where the chosen thing is on screen.
   * @param {number} phase How far through its tick the scene is shown, from 0 to 1.
   * @param {Overlay} overlay
   */
  draw(phase, { weather, drawings, chosen, following, selected }) {
    const pen = this.#pen;
    const camera = this.camera;
    const scene = this.#scene;
    const sprites = this.#sprites;
    if (!scene || !sprites) return null;
    if (chosen && following) camera.lookAt(chosen.at[0] + 0.5, chosen.at[1] + 0.5);
    this.#fetch(scene);
    const found = this.#entities.find(
      (e) => chosen && e.kind === chosen.kind && same(e.at, chosen.at),
    );
    const focus = found ? placeOf(found, phase) : chosen?.at;
    if (focus && following) camera.lookAt(focus[0] + 0.5, focus[1] + 0.5);

    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * density));
    if (pen.canvas.width !== width || pen.canvas.height !== height) {
      Object.assign(pen.canvas, { width, height });
    }
    pen.reset();
    this.#terrain.draw(pen, camera, density, scene, this.#revision);

    // From here on, whole coordinates are the centres of tiles.
    const pixels = camera.scale * density;
    const [left, top] = camera.toScreen([0.5, 0.5]).map((place) => place * density);
    const inTiles = () => pen.setTransform(pixels, 0, 0, pixels, left, top);
    inTiles();
    this.#drawFog(scene);
    pen.resetTransform();
    sprites.resize(camera.scale, density);
    const entities = scene.figures?.(camera.area(REACH)) ?? this.#entities;
    this.drawn = entities.length;
    for (const entity of sprites.arrange(entities)) {
      const [x, y] = placeOf(entity, phase);
      sprites.draw(pen, entity, left + x * pixels, top + y * pixels);
    }

    inTiles();
    Object.assign(pen, { lineCap: "round", lineJoin: "round" });
    const time = this.#tick - 1 + phase;
    for (const [tick, effects] of this.#effects) {
      for (const effect of effects) drawEffect(pen, effect, tick, time - tick + 1, camera.scale);
    }
    pen.globalAlpha = 1;
    for (const drawing of drawings) drawMark(pen, drawing, camera.scale);
    if (focus && selected === undefined) drawRing(pen, focus, camera.scale);
    else if (focus && found?.number !== selected) drawFrame(pen, focus, camera.scale);
    this.#drawNumbers(phase, selected);
    pen.setTransform(density, 0, 0, density, 0, 0);
    if (weather) drawWeather(pen, weather, time + 1, camera);
    return focus ? camera.toScreen([focus[0] + 0.5, focus[1] + 0.5]) : null;
  }

  /** @param {number} phase @param {number | undefined} selected */
  #drawNumbers(phase, selected) {
    const { scale } = this.camera;
    for (const entity of this.#entities) {
      if (entity.number === undefined) continue;
      const at = placeOf(entity, phase);
      const isSelected = entity.number === selected;
      if (isSelected) drawRing(this.#pen, at, scale);
      if (isSelected || scale >= MIN_NUMBERED_SCALE) {
        drawNumber(this.#pen, at, entity.number, isSelected, scale);
      }
    }
  }

  /** @param {Scene} scene */
  #fetch(scene) {
    const needed = this.camera.area(REACH);
    const had = this.#fetched;
    const spare = this.camera.area(REACH + 48 / this.camera.scale);
    const enough =
      had && holds(had, needed) && had.width * had.height < 2 * spare.width * spare.height;
    if (enough) return;
    this.#fetched = spare;
    const effects = scene.effects(spare);
    this.#effects.set(this.#tick, effects);
    const entities = scene.entities ? readEntities(scene.entities(spare)) : [];
    for (const [i, number] of (scene.numbersIn?.(spare) ?? []).entries())
      entities[i].number = number;
    if (this.camera.scale > 4) face(entities, this.#entities, effects);
    this.#entities = entities;
    this.#fog = fogOf(scene, spare, this.camera.scale);
  }

  /** @param {Scene} scene */
  #drawFog({ about }) {
    if (!this.#fog) return;
    const pen = this.#pen;
    const { image, area } = this.#fog;
    pen.save();
    pen.beginPath();
    // A little more than the map, whose edge is rounded to whole pixels.
    const spare = 1 / this.camera.scale;
    pen.rect(-0.5, -0.5, about.width + spare, about.height + spare);
    pen.clip();
    pen.imageSmoothingEnabled = false;
    pen.globalAlpha = this.fogDepth;
    pen.drawImage(image, area.x - 0.5, area.y - 0.5, area.width, area.height);
    pen.restore();
  }
}

/** @param {Area} outer @param {Area} inner */
function holds(outer, inner) {
  return (
    outer.x <= inner.x &&
    outer.y <= inner.y &&
    outer.x + outer.width >= inner.x + inner.width &&
    outer.y + outer.height >= inner.y + inner.height
  );
}

/**
 * The world has no facing. An entity is turned to what it works on, or the way that it went, or
 * else is left as it was last drawn.
 * @param {Entity[]} entities @param {Entity[]} before @param {Effect[]} effects
 */
function face(entities, before, effects) {
  const key = (/** @type {Place} */ [x, y]) => y * 4096 + x;
  const facings = new Map(before.map(({ at, facing }) => [key(at), facing]));
  /** @param {Place} from @param {Place} to @param {Place} at */
  const turn = (from, to, at) => {
    const dx = to[0] - from[0];
    const dy = to[1] - from[1];
    if (Math.abs(dx) > Math.abs(dy)) facings.set(key(at), dx > 0 ? 1 : 3);
    else if (dy !== 0) facings.set(key(at), dy > 0 ? 2 : 0);
  };
  for (const { via, at } of entities) turn(via, at, at);
  for (const { kind, at, place } of effects) {
    if (["mined", "acted", "used", "attacked"].includes(kind)) turn(at, place, at);
    if (kind === "damaged") turn(place, at, place);
  }
  for (const entity of entities) entity.facing = facings.get(key(entity.at)) ?? entity.facing;
}

/**
 * One pixel for each cell of sight, or for several when they are tiny. Cover needs one for each tile.
 * @param {Scene} scene @param {Area} wanted @param {number} scale
 */
function fogOf(scene, wanted, scale) {
  const { cell, hasCover } = scene.about;
  const step = hasCover && scale >= MIN_COVER_SCALE ? 1 : cell * Math.ceil(2 / (cell * scale));
  const x = wanted.x - (wanted.x % step);
  const y = wanted.y - (wanted.y % step);
  const [columns, rows] = [wanted.width, wanted.height].map((side) => Math.ceil(side / step) + 1);
  const area = { x, y, width: columns * step, height: rows * step };
  const seen = scene.sight(area, step);
  if (!seen) return null;
  const pixels = Uint32Array.from(seen, (sight) => FOG_COLOURS[sight]);
  const pen = newCanvas(columns, rows);
  pen.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), columns), 0, 0);
  return { image: pen.canvas, area };
}
