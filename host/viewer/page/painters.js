// Which sprite an appearance stands for.

import { base, creature, ghost, person, rover } from "./figures.js";
import * as props from "./props.js";

/** @import { Appearance, Kind } from "./core.js" */

/**
 * All that a sprite may show. A tile has no `owner`. `load` is from 0 to 1, if it can carry ore.
 * @typedef {{ colour: string, owner: number | null, facing: number, home: boolean,
 *   load: number | null, look: string, fights: boolean }} Pose
 */

/**
 * It draws round the origin, in tiles.
 * @typedef {(pen: CanvasRenderingContext2D, pose: Pose) => void} Painter
 */

/**
 * One that `fills` its tile is never drawn larger. Others stand on top of one that is `flat`.
 * One that `showsOwner` needs no badge.
 * @typedef {{ paint: Painter, fills?: boolean, flat?: boolean, showsOwner?: boolean }} Sprite
 */

/** By the names of `Sprite` in the rules. @type {Record<string, Sprite>} */
export const SPRITES = {
  rover: { paint: rover, showsOwner: true },
  base: { paint: base, showsOwner: true },
  creature: { paint: creature },
  crate: { paint: props.crate, fills: true },
  person: { paint: person, showsOwner: true },
  ghost: { paint: ghost, showsOwner: true },
  flag: { paint: props.flag },
  disc: { paint: props.ball },
  ring: { paint: props.ring, flat: true },
  gem: { paint: props.gem },
  block: { paint: props.block, fills: true, flat: true },
  bricks: { paint: props.bricks, fills: true, flat: true },
  ladder: { paint: props.ladder, fills: true, flat: true },
  door: { paint: props.door, fills: true, flat: true },
};

/** The one that the level chose, if it did. @param {Appearance} appearance @returns {Sprite | null} */
export function chosenSprite({ sprite, picture }) {
  return SPRITES[sprite] ?? (picture ? { paint: props.picture(picture), fills: true } : null);
}

/** One that suits what a kind can do. @param {Kind} kind @returns {Sprite} */
export function automaticSprite(kind) {
  if (kind.banks) return SPRITES.base;
  if (kind.unit) return SPRITES.rover;
  if (kind.moves) return SPRITES.creature;
  return { paint: kind.solid ? props.letteredBlock : props.letteredToken };
}
