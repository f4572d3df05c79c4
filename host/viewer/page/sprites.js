// Draws entities, from a cache of painted sprites.

import { emblem } from "./brush.js";
import { clamp, newCanvas } from "./dom.js";
import { automaticSprite, chosenSprite, SPRITES } from "./painters.js";
import { colourOf, HEALTHY, HURT, INK } from "./palette.js";
import { same } from "./scene.js";
import { paintStatuses } from "./statuses.js";

/** @import { Kind, Layout } from "./core.js" */
/** @import { Entity } from "./scene.js" */

/** The side of a base's canvas, in tiles. Others need less. */
const SPAN = 2.5;
/** Under this many CSS pixels to a tile, an entity is only its owner's emblem. */
const MIN_PAINTED_SCALE = 9;
/** The same for a sprite that the level chose, which may be all that tells one kind from another. */
const MIN_CHOSEN_SCALE = 5;
const MAX_SPRITES = 1024;
const LOADS = 5;
const WOOD = "#c08a4e";
/** Where those that share another's tile are drawn, in tiles from its middle, and how large. */
const CORNERS = [
  [0.45, -0.36],
  [-0.36, -0.36],
  [0.36, 0.3],
  [-0.36, 0.3],
];
const CORNER_SIZE = 0.8;

/** From 0 for empty to {@link LOADS} for full. @param {Entity} entity @param {Kind} kind */
function loadOf(entity, kind) {
  return kind.cargo ? Math.ceil(clamp(entity.cargo / kind.cargo, 0, 1) * LOADS) : 0;
}

/** How one kind is drawn. @param {Kind} kind @param {Layout} layout */
function styleOf(kind, { revision }) {
  const chosen = chosenSprite(kind.appearance);
  const sprite = chosen ?? automaticSprite(kind);
  return {
    ...sprite,
    kind,
    isBase: sprite === SPRITES.base,
    isWooden: !chosen && kind.solid && !(kind.banks || kind.unit || kind.moves || kind.fights),
    hasBadge: revision > 1 && !sprite.showsOwner && (kind.solid || kind.moves),
    minScale: chosen ? MIN_CHOSEN_SCALE : MIN_PAINTED_SCALE,
  };
}

/** @typedef {ReturnType<typeof styleOf>} Style */

export class Sprites {
  /** @type {Map<number | string, HTMLCanvasElement>} */
  #cache = new Map();
  #layout;
  #styles;
  #scale = 0;
  #density = 0;

  /** @param {Layout} layout */
  constructor(layout) {
    this.#layout = layout;
    this.#styles = layout.kinds.map((kind) => styleOf(kind, layout));
  }

  /** @param {number} scale CSS pixels to a tile. @param {number} density The canvas's to one of those. */
  resize(scale, density) {
    const same = scale === this.#scale && density === this.#density;
    if (!same || this.#cache.size > MAX_SPRITES) this.#cache.clear();
    this.#scale = scale;
    this.#density = density;
  }

  /**
   * Puts entities in the order to draw them in. One that another on its tile would hide is given a
   * corner of that tile instead.
   * @param {Entity[]} entities The solid ones last.
   */
  arrange(entities) {
    const style = (/** @type {Entity} */ entity) => this.#styles[entity.kind];
    if (this.#layout.revision < 2 || entities.every((it) => style(it).kind.solid)) return entities;
    const isFlat = (/** @type {Entity} */ it) => style(it).flat && !style(it).kind.solid;
    /** @type {Map<number, { host: Entity, guests: number }>} */
    const tiles = new Map();
    /** @type {Entity[]} */
    const guests = [];
    for (const entity of entities.filter((it) => !isFlat(it)).reverse()) {
      const key = Math.round(entity.at[1]) * 4096 + Math.round(entity.at[0]);
      const tile = tiles.get(key);
      if (tile) {
        // What is carried takes its carrier's path, and not the straight one.
        const via = same(entity.from, tile.host.from) ? tile.host.via : entity.via;
        guests.push({ ...entity, via, corner: tile.guests++ % CORNERS.length });
      } else {
        tiles.set(key, { host: entity, guests: 0 });
      }
    }
    const hosts = [...tiles.values()].map(({ host }) => host).reverse();
    return [...entities.filter(isFlat), ...hosts, ...guests];
  }

  /** @param {CanvasRenderingContext2D} pen @param {Entity} entity @param {number} x @param {number} y */
  draw(pen, entity, x, y) {
    const style = this.#styles[entity.kind];
    const { kind, isBase } = style;
    const scale = this.#scale;
    if (scale < 3 && !isBase) {
      const side = Math.round(Math.max(2, scale) * this.#density);
      pen.fillStyle = kind.appearance.colour ?? colourOf(entity.owner);
      pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
      return;
    }
    // From afar, entities are drawn larger than their tiles, and bases most of all.
    const grown = isBase
      ? Math.max(scale * 1.1, Math.min(scale + 6, 20))
      : Math.max(scale, Math.min(scale * 1.25, 18));
    let size = (style.fills ? scale : grown) * this.#density;
    if (entity.corner !== undefined) {
      x += CORNERS[entity.corner][0] * size;
      y += CORNERS[entity.corner][1] * size;
      size *= CORNER_SIZE;
    }
    /** Unscaled and on whole pixels, which is both sharp and quick. @param {HTMLCanvasElement} image */
    const stamp = (image) =>
      pen.drawImage(image, Math.round(x - image.width / 2), Math.round(y - image.width / 2));
    stamp(this.#sprite(entity, style, size));
    if (entity.statuses && scale >= MIN_CHOSEN_SCALE) stamp(this.#marks(entity.statuses, size));
    if (scale >= MIN_PAINTED_SCALE && entity.health < kind.health) {
      const width = size * 0.7;
      const height = Math.max(2, size * 0.08);
      const left = x - width / 2;
      const top = y - size * (isBase ? 0.8 : 0.62);
      const health = entity.health / kind.health;
      pen.fillStyle = INK;
      pen.fillRect(left - 1, top - 1, width + 2, height + 2);
      pen.fillStyle = health > 0.4 ? HEALTHY : HURT;
      pen.fillRect(left, top, width * health, height);
    }
  }

  /** @param {Entity} entity @param {Style} style @param {number} size Its tile's side on the canvas. */
  #sprite(entity, style, size) {
    const { kind, isBase } = style;
    const { owner, facing, home } = entity;
    const plain = this.#scale < style.minScale && !isBase;
    const load = loadOf(entity, kind);
    const pose = plain ? 0 : (load * 4 + facing) * 2 + Number(home);
    const key = ((pose * 32 + entity.kind) * 2048 + owner) * 2 + Number("corner" in entity);
    return (
      this.#cache.get(key) ??
      this.#paint(key, size, isBase ? SPAN : SPAN * 0.7, (pen) => {
        const usual = style.isWooden && !owner && !plain ? WOOD : colourOf(owner);
        const colour = kind.appearance.colour ?? usual;
        if (plain) return emblem(pen, owner, kind.solid ? 0.58 : 0.3, colour, 0.16);
        const { look, fights } = kind;
        const part = kind.cargo ? load / LOADS : null;
        pen.save();
        style.paint(pen, { colour, owner, facing, home, load: part, look, fights });
        pen.restore();
        pen.translate(0.32, 0.32);
        if (style.hasBadge && owner) emblem(pen, owner, 0.14, colourOf(owner), 0.3);
      })
    );
  }

  /** @param {number} bits @param {number} size */
  #marks(bits, size) {
    const key = `${bits} ${size}`;
    return (
      this.#cache.get(key) ??
      this.#paint(key, size, SPAN * 0.7, (pen) => paintStatuses(pen, this.#layout.statuses, bits))
    );
  }

  /**
   * Adds an image to the cache.
   * @param {number | string} key @param {number} size @param {number} span Its side, in tiles.
   * @param {(pen: CanvasRenderingContext2D) => void} paint
   */
  #paint(key, size, span, paint) {
    const side = Math.ceil(size * span);
    const pen = newCanvas(side, side);
    pen.setTransform(size, 0, 0, size, side / 2, side / 2);
    Object.assign(pen, { lineJoin: "round", lineCap: "round" });
    paint(pen);
    this.#cache.set(key, pen.canvas);
    return pen.canvas;
  }
}
