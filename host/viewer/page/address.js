// The address's link to a tick, as in `#tick=120&fog=2`, and what a reload comes back to.

import { copy } from "./actions.js";
import { clamp, grouped, part, setText } from "./dom.js";

/** @import { Viewer } from "./viewer.js" */

const MAX_SEAT = 1024;
const SAVE_MILLISECONDS = 400;

export function readLink(hash = location.hash || (history.state?.link ?? "")) {
  const link = new URLSearchParams(hash.slice(1));
  const number = (/** @type {string} */ name) =>
    Math.min(Number(link.get(name)?.match(/^\d+$/) ?? 0), Number.MAX_SAFE_INTEGER);
  return {
    tick: link.has("tick") ? number("tick") : null,
    fog: link.has("tick") || link.has("fog") ? Math.min(number("fog"), MAX_SEAT) : null,
  };
}

/** @param {string} text @param {number} milliseconds */
function toast(text, milliseconds) {
  setText(part("toast"), text);
  part("toast").animate({ opacity: [1, 1, 1, 0] }, milliseconds);
}

/** @param {string} hash @param {unknown} state */
function setAddress(hash, state = history.state) {
  history.replaceState(state, "", location.href.split("#")[0] + hash);
}

export class Address {
  /** Whether the match on show is the one that the address leads to. */
  leadsToMatch = true;
  #viewer;
  /** The link that the page has gone to, until it moves on. @type {string | null} */
  #followed = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #saving;

  /** @param {Viewer} viewer @param {() => Promise<unknown>} reopen Opens the match that it leads to. */
  constructor(viewer, reopen) {
    this.#viewer = viewer;
    addEventListener("hashchange", () => {
      if (this.leadsToMatch) this.#follow();
      else if (location.hash) reopen();
    });
    viewer.addEventListener("moved", () => this.#dropStaleLink());
  }

  /** Call it once its match is open. Goes where the link and the tab's history say. */
  resume() {
    this.#follow();
    const viewer = this.#viewer;
    const { camera } = viewer.map;
    const [x, y, scale] = history.state?.camera ?? [];
    if (scale) camera.lookAt(x, y, scale);
    // A page that is being unloaded can no longer write to its history.
    clearInterval(this.#saving);
    this.#saving = setInterval(() => {
      const state = {
        camera: camera.fitted ? null : [camera.x, camera.y, camera.scale],
        link: viewer.timeline.playing || viewer.timeline.chasing ? null : this.#link(),
      };
      if (JSON.stringify(state) !== JSON.stringify(history.state)) history.replaceState(state, "");
    }, SAVE_MILLISECONDS);
  }

  /** Call it when the page is to show another match. @param {object | null} state For the next load. */
  leave(state = null) {
    this.leadsToMatch = false;
    this.#followed = null;
    clearInterval(this.#saving);
    setAddress("", state);
  }

  async copyLink() {
    if (!this.leadsToMatch) {
      return toast("No link leads to a file that was opened here. `orebit view` gives one", 6000);
    }
    this.#viewer.timeline.play(false);
    this.#followed = this.#link();
    setAddress(this.#followed);
    // The clipboard is not open to every page, but the address bar has the link either way.
    toast((await copy(location.href)) ? "Link copied" : "The link is in the address bar", 2000);
  }

  #link() {
    const { timeline, seat } = this.#viewer;
    return `#tick=${timeline.tick}${seat ? `&fog=${seat}` : ""}`;
  }

  #follow() {
    const viewer = this.#viewer;
    if (!viewer.match) return;
    const { tick, fog } = readLink();
    this.#followed = location.hash;
    if (fog !== null) viewer.seeAs(fog);
    if (tick === null) return;
    viewer.timeline.seek(tick);
    const { first, last } = viewer.match.progress;
    if (tick < first || tick > last) {
      const ticks = `${grouped(first)} to ${grouped(last)}${viewer.match.isGrowing ? " so far" : ""}`;
      toast(`There is no tick ${grouped(tick)}: the replay has ticks ${ticks}`, 8000);
    }
  }

  /** A browser does nothing for the link that it already has, so one that is no longer true goes. */
  #dropStaleLink() {
    const { match, timeline, seat } = this.#viewer;
    if (!match || location.hash !== this.#followed) return;
    const { tick, fog } = readLink(location.hash);
    const { first, last } = match.progress;
    const hasMoved = tick !== null && clamp(tick, first, last) !== timeline.tick;
    if (!hasMoved && (fog ?? seat) === seat) return;
    this.#followed = null;
    setAddress("");
  }
}
