// The live map: what is chosen on it, where the camera is, and the drawing of each frame.

import { clamp, find, part } from "../dom.js";
import { MapView } from "../map.js";

/** @import { Layout, Place } from "../core.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Client, Status } from "./client.js" */

/** About so many tiles fit across the screen's shorter side at first. */
const FIRST_TILES = 18;
/** The camera covers this part of its way in a second, as a rate. */
const CAMERA_RATE = 8;
/** From afar the screen holds so many tiles that they are read only this often. */
const FAR_SCALE = 5;
const FAR_MILLISECONDS = 400;
/** A finger is wider than a small tile. */
const FINGER_PIXELS = 14;

export class LiveMap {
  map = new MapView(find("map", HTMLCanvasElement));
  /** An entity's id, or a tile. @type {string | Place | null} */
  chosen = null;
  following = true;
  /** @type {Scene | null} */
  #scene = null;
  /** Whether the camera has been put on the players, and then on one entity. */
  #framed = false;
  #placed = false;
  #shown = { tick: -1, since: 0, frame: 0 };

  constructor() {
    const stage = part("stage");
    const resize = () => this.map.camera.resize(stage.clientWidth, stage.clientHeight);
    resize();
    new ResizeObserver(resize).observe(stage);
    // What was seen before stays readable.
    this.map.fogDepth = 0.66;
  }

  /** Forgets the world, before another client shows its own. */
  reset() {
    this.#scene = null;
    this.chosen = null;
    this.following = true;
    this.#framed = false;
    this.#placed = false;
  }

  /** Call it on each welcome. @param {Client} client @param {Layout} layout */
  open(client, layout) {
    if (!this.#scene) this.map.camera.fit();
    this.#scene = client.scene(layout);
    this.redraw();
  }

  /** Reads the tiles again, without waiting for a tick. */
  redraw() {
    this.#shown.tick = -1;
  }

  /** The entities at a place on screen, nearest first, and its tile. @param {Client} client @param {Place} place */
  pick(client, place) {
    const { camera } = this.map;
    const [x, y] = camera.toMap(place);
    const reach = Math.max(0.5, FINGER_PIXELS / camera.scale);
    const ids = client.ask("pick", { x: x - 0.5, y: y - 0.5, reach });
    const { width, height } = this.#scene?.about ?? { width: 0, height: 0 };
    const inside = x >= 0 && y >= 0 && x < width && y < height;
    return { ids, tile: inside ? /** @type {Place} */ ([Math.floor(x), Math.floor(y)]) : null };
  }

  /**
   * Draws a frame, and gives where the chosen thing is on screen.
   * @param {Client} client @param {Status} status @param {number} now
   */
  draw(client, { live, rate, weather }, now) {
    const { map, chosen } = this;
    const scene = this.#scene;
    const shown = this.#shown;
    // Until a new connection has shown the world, the last picture stays.
    if (!scene || (!live && shown.tick < 0)) return null;
    const tick = client.ask("frame");
    const soon = map.camera.scale < FAR_SCALE && now - shown.since < FAR_MILLISECONDS;
    if (shown.tick < 0 || (tick !== shown.tick && !soon)) {
      map.show(scene, tick);
      Object.assign(shown, { tick, since: now });
    }
    if (!this.#framed) this.#frameHomes(client, scene.about);
    const at = typeof chosen === "string" ? client.ask("locate", { id: chosen }) : chosen;
    if (at && this.following && typeof chosen === "string") this.#follow(at, now - shown.frame);
    shown.frame = now;
    const phase = clamp(((now - shown.since) * rate) / 1000, 0, 1);
    return map.draw(phase, { weather, drawings: [], following: false, chosen: at && { at } });
  }

  /** A large world is mostly empty, so it opens where its players are. @param {Client} client @param {Layout} layout */
  #frameHomes(client, { width, height }) {
    const homes = client.figures({ x: 0, y: 0, width, height }).filter(({ home }) => home);
    if (homes.length > 0) this.map.camera.frame(homes.map(({ at }) => at));
    this.#framed = true;
  }

  /** @param {Place} at @param {number} milliseconds */
  #follow([x, y], milliseconds) {
    const { camera } = this.map;
    if (this.#placed) {
      const part = 1 - Math.exp((-CAMERA_RATE * milliseconds) / 1000);
      camera.lookAt(camera.x + (x + 0.5 - camera.x) * part, camera.y + (y + 0.5 - camera.y) * part);
    } else {
      const scale = clamp(Math.min(camera.width, camera.height) / FIRST_TILES, 24, 40);
      camera.lookAt(x + 0.5, y + 0.5, Math.round(scale));
      this.#placed = true;
    }
  }
}
