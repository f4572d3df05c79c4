// How entities look. Levels define the kinds, so a sprite is chosen by what a kind can do.

import { clamp, newCanvas } from "./dom.js";
import { colourOf, emblemOf, GOLD, HURT, INK, shade } from "./palette.js";

/** @import { Kind } from "./core.js" */
/** @import { Entity } from "./scene.js" */
/** @typedef {(pen: CanvasRenderingContext2D, entity: Entity, kind: Kind) => void} Painter */

/** A sprite's side, in tiles. Painters draw round the origin, in tiles, facing north. */
const SPAN = 2.5;
/** Under this many CSS pixels to a tile, an entity is only its owner's emblem. */
const MIN_PAINTED_SCALE = 9;
const MAX_SPRITES = 1024;
const LOADS = 5;

/** @param {CanvasRenderingContext2D} pen @param {string} path @param {string} colour */
function shape(pen, path, colour, outline = 0.045) {
  const figure = new Path2D(path);
  if (outline) {
    Object.assign(pen, { strokeStyle: INK, lineWidth: outline * 2 });
    pen.stroke(figure);
  }
  pen.fillStyle = colour;
  pen.fill(figure);
}

/** A rounded box, centred across. @param {number} x @param {number} top @param {number} width @param {number} height @param {number} r */
function box(x, top, width, height, r) {
  const across = width - 2 * r;
  const down = height - 2 * r;
  const turn = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `q${dx === dy ? `${dx} 0` : `0 ${dy}`} ${dx} ${dy}`;
  return `M${x - across / 2} ${top}h${across}${turn(r, r)}v${down}${turn(-r, r)}h${-across}${turn(-r, -r)}v${-down}${turn(r, -r)}z`;
}

/** @param {number} x @param {number} y @param {number} r */
function disc(x, y, r) {
  return `M${x} ${y - r}a${r} ${r} 0 0 0 0 ${2 * r}a${r} ${r} 0 0 0 0 ${-2 * r}z`;
}

/** Upright, whichever way its bearer faces. @param {CanvasRenderingContext2D} pen @param {number} seat @param {number} size @param {string} colour */
function emblem(pen, seat, size, colour, outline = 0) {
  const { a, b, e, f } = pen.getTransform();
  const scale = Math.hypot(a, b) * size;
  pen.save();
  pen.setTransform(scale, 0, 0, scale, e, f);
  shape(pen, emblemOf(seat), colour, outline);
  pen.restore();
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} radius */
function glow(pen, colour, radius) {
  const light = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  light.addColorStop(0, `${colour}66`);
  light.addColorStop(1, `${colour}00`);
  pen.fillStyle = light;
  pen.fillRect(-radius, -radius, 2 * radius, 2 * radius);
}

/** @param {CanvasRenderingContext2D} pen @param {string} text @param {string} colour */
function glyph(pen, text, colour) {
  // Browsers will not set type a pixel high, even to be scaled up.
  pen.scale(0.01, 0.01);
  Object.assign(pen, { font: "bold 50px monospace", textAlign: "center", textBaseline: "middle" });
  pen.fillStyle = colour;
  pen.fillText(text, 0, 2);
}

/** From 0 for empty to {@link LOADS} for full. @param {Entity} entity @param {Kind} kind */
function loadOf(entity, kind) {
  return kind.cargo ? Math.ceil(clamp(entity.cargo / kind.cargo, 0, 1) * LOADS) : 0;
}

/** @type {Painter} */
function rover(pen, entity, kind) {
  const colour = colourOf(entity.owner);
  glow(pen, colour, 0.85);
  pen.rotate((entity.facing * Math.PI) / 2);
  for (const x of [-0.35, 0.35]) {
    shape(pen, box(x, -0.3, 0.2, 0.74, 0.07), "#474b5a");
    for (let y = -0.22; y < 0.4; y += 0.14) shape(pen, box(x, y, 0.2, 0.04, 0), "#20222b", 0);
  }
  shape(pen, "M-.19-.3L0-.64L.19-.3z", "#dfe5ee");
  shape(pen, "M-.15-.37L.12-.43L.1-.47L-.13-.41zM-.08-.5L.06-.54L.04-.57L-.06-.53z", "#78839a", 0);
  shape(pen, box(0, -0.34, 0.62, 0.78, 0.14), colour);
  shape(pen, box(0, -0.31, 0.44, 0.05, 0.025), shade(colour, 0.5), 0);
  if (kind.cargo) {
    const load = loadOf(entity, kind) / LOADS;
    shape(pen, box(0, 0.1, 0.46, 0.26, 0.05), shade(colour, -0.78), 0);
    if (load) shape(pen, box(0.2 * (load - 1), 0.13, 0.4 * load, 0.2, 0.03), GOLD, 0);
  }
  pen.translate(0, kind.cargo ? -0.09 : 0.05);
  emblem(pen, entity.owner, 0.13, shade(colour, -0.75));
}

/** @type {Painter} */
function base(pen, entity) {
  const colour = colourOf(entity.owner);
  const octagon = (/** @type {number} */ r, s = r * 0.45) =>
    `M${-s} ${-r}H${s}L${r} ${-s}V${s}L${s} ${r}H${-s}L${-r} ${s}V${-s}z`;
  glow(pen, colour, 1.25);
  if (!entity.home) pen.scale(0.82, 0.82);
  for (let corner = 0; corner < 4; corner++) {
    pen.rotate(Math.PI / 2);
    shape(pen, box(0.5, 0.35, 0.3, 0.3, 0.07), "#59607a");
    shape(pen, disc(0.54, 0.54, 0.055), entity.home ? GOLD : colour, 0);
  }
  shape(pen, octagon(0.62), colour);
  shape(pen, octagon(0.49), shade(colour, -0.45), 0);
  shape(pen, octagon(0.41), "#171923", 0);
  emblem(pen, entity.owner, 0.26, shade(colour, 0.25));
}

/** A capital letter for its look makes it a big one, with spines. @type {Painter} */
function beast(pen, entity, kind) {
  const colour = colourOf(entity.owner);
  const big = /[A-Z]/.test(kind.look);
  glow(pen, colour, 0.75);
  pen.rotate((entity.facing * Math.PI) / 2);
  if (big) pen.scale(1.2, 1.2);
  for (let side = 0; side < 2; side++) {
    pen.scale(-1, 1);
    Object.assign(pen, { strokeStyle: shade(colour, -0.2), lineWidth: 0.06 });
    pen.stroke(new Path2D("M.15-.08L.36-.2L.44-.36M.2.08L.42.04L.52.16M.18.22L.36.32L.4.5"));
    shape(pen, "M.05-.34Q.26-.42.1-.58Q.14-.45 0-.4z", "#f1e8ff", 0.02);
    if (big) shape(pen, "M.2 0L.42.2L.2.22L.22.56L.05.36z", shade(colour, 0.4), 0.02);
  }
  shape(pen, disc(0, 0.14, 0.28), big ? shade(colour, -0.35) : colour);
  shape(
    pen,
    `${box(0, -0.1, 0.03, 0.52, 0)}${disc(-0.13, 0.16, 0.05)}${disc(0.13, 0.16, 0.05)}`,
    shade(colour, -0.6),
    0,
  );
  shape(pen, disc(0, -0.2, 0.19), shade(colour, -0.35));
  shape(
    pen,
    disc(-0.085, -0.25, 0.055) + disc(0.085, -0.25, 0.055),
    kind.fights ? "#ffe9e9" : INK,
    0,
  );
}

/** @type {Painter} */
function block(pen, entity, kind) {
  const colour = entity.owner || kind.fights ? colourOf(entity.owner) : "#c08a4e";
  shape(pen, box(0, -0.4, 0.8, 0.8, 0.08), colour);
  shape(pen, box(0, -0.29, 0.58, 0.58, 0.03), shade(colour, -0.35), 0);
  glyph(pen, kind.look, shade(colour, 0.6));
}

/** @type {Painter} */
function token(pen, entity, kind) {
  const colour = colourOf(entity.owner);
  shape(pen, disc(0, 0, 0.34), `${colour}40`, 0);
  glyph(pen, kind.look, colour);
}

/** @type {Painter} */
function dot(pen, entity, kind) {
  emblem(pen, entity.owner, kind.solid ? 0.58 : 0.3, colourOf(entity.owner), 0.16);
}

/** @param {Kind} kind */
function painterOf(kind) {
  if (kind.banks) return base;
  if (kind.unit) return rover;
  if (kind.moves) return beast;
  return kind.solid ? block : token;
}

export class Sprites {
  /** @type {Map<number, HTMLCanvasElement>} */
  #cache = new Map();
  #kinds;
  #scale = 0;
  #density = 0;

  /** @param {Kind[]} kinds */
  constructor(kinds) {
    this.#kinds = kinds;
  }

  /** @param {number} scale CSS pixels to a tile. @param {number} density The canvas's to one of those. */
  resize(scale, density) {
    const same = scale === this.#scale && density === this.#density;
    if (!same || this.#cache.size > MAX_SPRITES) this.#cache.clear();
    this.#scale = scale;
    this.#density = density;
  }

  /** @param {CanvasRenderingContext2D} pen @param {Entity} entity @param {number} x @param {number} y */
  draw(pen, entity, x, y) {
    const kind = this.#kinds[entity.kind];
    const scale = this.#scale;
    if (scale < 3 && !kind.banks) {
      const side = Math.round(Math.max(2, scale) * this.#density);
      pen.fillStyle = colourOf(entity.owner);
      pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
      return;
    }
    // From afar, entities are drawn larger than their tiles, and bases most of all.
    const grown = kind.banks
      ? Math.max(scale * 1.1, Math.min(scale + 6, 20))
      : Math.max(scale, Math.min(scale * 1.25, 18));
    const size = grown * this.#density;
    const sprite = this.#sprite(entity, kind, size);
    // Unscaled and on whole pixels, which is both sharp and quick.
    pen.drawImage(sprite, Math.round(x - sprite.width / 2), Math.round(y - sprite.width / 2));
    if (scale >= MIN_PAINTED_SCALE && entity.health < kind.health) {
      const width = size * 0.7;
      const height = Math.max(2, size * 0.08);
      const left = x - width / 2;
      const top = y - size * (kind.banks ? 0.8 : 0.62);
      const health = entity.health / kind.health;
      pen.fillStyle = INK;
      pen.fillRect(left - 1, top - 1, width + 2, height + 2);
      pen.fillStyle = health > 0.4 ? "#b6f5c8" : HURT;
      pen.fillRect(left, top, width * health, height);
    }
  }

  /** @param {Entity} entity @param {Kind} kind @param {number} size Its tile's side on the canvas. */
  #sprite(entity, kind, size) {
    const plain = this.#scale < MIN_PAINTED_SCALE && !kind.banks;
    const pose = plain ? 0 : (loadOf(entity, kind) * 4 + entity.facing) * 2 + Number(entity.home);
    const key = (pose * 32 + entity.kind) * 2048 + entity.owner;
    let sprite = this.#cache.get(key);
    if (!sprite) {
      const side = Math.ceil(size * (kind.banks ? SPAN : SPAN * 0.7));
      const pen = newCanvas(side, side);
      pen.setTransform(size, 0, 0, size, side / 2, side / 2);
      Object.assign(pen, { lineJoin: "round", lineCap: "round" });
      (plain ? dot : painterOf(kind))(pen, entity, kind);
      sprite = pen.canvas;
      this.#cache.set(key, sprite);
    }
    return sprite;
  }
}
