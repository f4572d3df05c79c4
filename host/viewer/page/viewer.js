// Holds what is being looked at, and on each frame brings the map and the panels into line with it.

import { showCharts, showFaults } from "./charts.js";
import { showCheck, showOrigin } from "./check.js";
import { find, grouped, part, reasonOf, setChildren, setText, tell } from "./dom.js";
import { showEntity, showTile } from "./inspector.js";
import { Logs } from "./logs.js";
import { MapView } from "./map.js";
import { useTeams } from "./palette.js";
import { readEntities } from "./scene.js";
import { nameTag, showStandings } from "./standings.js";
import { showStatistics } from "./statistics.js";
import { Timeline } from "./timeline.js";

/** @import { History, Inspection, Moment, Place } from "./core.js" */
/** @import { NotesSource } from "./logs.js" */
/** @import { Match } from "./match.js" */

/** The most work on one frame, in milliseconds. */
const SEEK_SLICE = 100;
const SURVEY_SLICE = 30;
const SURVEY_SLICE_WHILE_PLAYING = 10;
/** How often text and charts are rewritten while they keep changing, in milliseconds. */
const PANEL_PERIOD = 100;
const CHART_PERIOD = 500;
const MAX_FITTED_TILES = 160;
/** The room round a player's robots. */
const SEAT_ROOM_TILES = 18;
/** How far from a tap, in pixels, an entity is still meant: for a finger, and for a mouse. */
const ROUGH_REACH = 14;
const FINE_REACH = 2;

/**
 * It knows nothing of where a match comes from. Its events are `moved`, when the tick or the sight
 * has changed, and `picked`, when a click on the map has chosen something.
 */
export class Viewer extends EventTarget {
  map = new MapView(find("map", HTMLCanvasElement));
  timeline = new Timeline();
  logs = new Logs(() => this.#stale.add("logs"));
  /** The player whose fog is shown, or 0. */
  seat = 0;
  following = false;
  /** The id of the entity that takes a console's orders. @type {string | null} */
  selected = null;
  /** An entity's id, or a tile. @type {string | Place | null} */
  #chosen = null;
  /** Whether Logs has yet to turn to the owner of the entity chosen. */
  #isLogBehind = false;
  /** @type {Moment | null} */
  #moment = null;
  /** @type {Inspection | null} */
  #inspection = null;
  /** @type {History | null} */
  #history = null;
  /** @type {Set<"scene" | "logs" | "panels" | "charts" | "map">} */
  #stale = new Set();
  /** When each was last done. */
  #last = { frame: 0, panels: 0, charts: 0, phase: 0 };

  constructor() {
    super();
    const stage = part("stage");
    const resize = () => {
      this.map.camera.resize(stage.clientWidth, stage.clientHeight);
      this.redraw();
    };
    resize();
    new ResizeObserver(resize).observe(stage);
    requestAnimationFrame(this.#frame);
  }

  get match() {
    return this.timeline.match;
  }

  get chosen() {
    return this.#chosen;
  }

  /** Shows another match. The camera, the time and the choices stay. @param {Match} match @param {NotesSource} notes */
  open(match, notes) {
    const before = this.match?.about;
    this.timeline.match = match;
    useTeams(match.about.teams);
    this.logs.readFrom(notes);
    this.map.camera.setMap(match.about);
    this.seeAs(this.seat);
    const { level, seed, settings, width, height } = match.about;
    if (before?.width !== width || before.height !== height) this.lookAfresh();
    document.title = `${level}, seed ${seed} · Orebit`;
    setText(part("level"), level);
    setText(part("about"), `seed ${seed} · ${width}×${height}`);
    part("about").title = settings.join(" ");
    part("app").classList.remove("empty");
  }

  /** Forgets all that was chosen in an earlier match, and plays this one from its start. */
  startAfresh() {
    tell("problem", null);
    part("flaw").classList.remove("folded");
    this.choose(null);
    this.seeAs(0);
    this.lookAfresh();
    this.timeline.seek(0);
    this.timeline.play(!matchMedia("(prefers-reduced-motion)").matches);
  }

  /** Shows the whole map or, if it is too large to make out, where the players start. */
  lookAfresh() {
    const { match, map } = this;
    map.camera.fit();
    if (!match || Math.max(match.about.width, match.about.height) <= MAX_FITTED_TILES) return;
    const owned = readEntities(match.entities(map.camera.area())).filter(({ owner }) => owner > 0);
    if (owned.length > 0) map.camera.frame(owned.map(({ at }) => at));
  }

  /** Closes in on a player's entities, and follows the one chosen if that hides some of the map. @param {number} seat */
  lookAtSeat(seat) {
    const { match, map } = this;
    if (!match) return;
    match.seek(this.timeline.tick, SEEK_SLICE);
    map.camera.fit();
    const own = readEntities(match.entities(map.camera.area())).filter((it) => it.owner === seat);
    if (own.length > 0)
      map.camera.frame(
        own.map(({ at }) => at),
        SEAT_ROOM_TILES,
      );
    this.follow(!map.camera.fitted);
  }

  /** Adds to a live match's log. @param {Uint8Array} bytes */
  append(bytes) {
    this.match?.append(bytes);
    this.#stale.add("charts").add("panels");
    if (!this.match?.isGrowing) this.#stale.add("scene");
  }

  /** Says whether the host of a live match has stopped playing it. @param {boolean} hasStopped */
  setStopped(hasStopped) {
    if (!this.match || this.match.hasStopped === hasStopped) return;
    this.match.hasStopped = hasStopped;
    this.#stale.add("charts").add("panels");
  }

  /** Adds a console's numbers for entities. @param {[id: string, number: number][]} numbers */
  number(numbers) {
    for (const [id, number] of numbers) this.match?.numbers.set(id, number);
    if (numbers.length > 0) this.#stale.add("scene");
  }

  /** @param {string | null} id */
  select(id) {
    this.selected = id;
    this.#stale.add("panels").add("map");
  }

  redraw() {
    this.#stale.add("map");
  }

  /** @param {number} seat */
  seeAs(seat) {
    this.seat = seat;
    this.match?.seeAs(seat);
    this.#watchChosen();
    // The charts of another sight must not outlast it, even for a moment.
    this.#last.charts = Number.NEGATIVE_INFINITY;
    this.#last.panels = Number.NEGATIVE_INFINITY;
    this.#stale.add("charts");
  }

  /** @param {string | Place | null} chosen */
  choose(chosen) {
    this.#chosen = chosen;
    this.#isLogBehind = true;
    this.#watchChosen();
    this.follow(this.following);
  }

  #watchChosen() {
    const id = typeof this.#chosen === "string" ? this.#chosen : null;
    this.match?.core.ask("watch", { id, seat: this.seat });
    this.#stale.add("scene");
  }

  follow(following = !this.following) {
    this.following = following && typeof this.#chosen === "string";
    part("follow").ariaPressed = `${this.following}`;
    this.redraw();
  }

  /**
   * Chooses what is at a place on screen, and says whether there was anything.
   * @param {Place} place @param {boolean} isRough Whether the place is only as exact as a finger.
   */
  pick(place, isRough) {
    const { match, map } = this;
    // During a seek, the core is at another tick than the map.
    if (!match || part("app").dataset.seeking) return false;
    const [x, y] = map.camera.toMap(place);
    const ask = (/** @type {Place} */ [x, y]) => match.core.ask("pick", { seat: match.seat, x, y });
    // A finger is wider than a small tile, so the nearest entity under it will do.
    const reach = Math.min(8, Math.floor((isRough ? ROUGH_REACH : FINE_REACH) / map.camera.scale));
    const near = match.entities({
      x: Math.floor(x) - reach,
      y: Math.floor(y) - reach,
      width: 2 * reach + 1,
      height: 2 * reach + 1,
    });
    const away = (/** @type {Place} */ at) => Math.hypot(at[0] + 0.5 - x, at[1] + 0.5 - y);
    const nearest = readEntities(near).sort((a, b) => away(a.at) - away(b.at))[0];
    const inside = x >= 0 && y >= 0 && x < match.about.width && y < match.about.height;
    if (nearest) {
      // Another click goes on to the next entity on the same tile.
      const { ids } = ask(nearest.at);
      this.choose(ids[(ids.indexOf(`${this.#chosen}`) + 1) % ids.length]);
    } else {
      this.choose(inside ? [Math.floor(x), Math.floor(y)] : null);
    }
    this.dispatchEvent(new Event("picked"));
    return this.#chosen !== null;
  }

  /** @param {number} now */
  #frame = (now) => {
    requestAnimationFrame(this.#frame);
    const seconds = Math.min(0.15, (now - this.#last.frame) / 1000);
    this.#last.frame = now;
    try {
      if (this.match) this.update(this.match, now, seconds);
    } catch (error) {
      this.timeline.match = null;
      tell("problem", `This replay cannot be shown: ${reasonOf(error)}.`);
      reportError(error);
    }
  };

  /** One frame's work. @param {Match} match @param {number} now @param {number} seconds */
  update(match, now, seconds) {
    const stale = this.#stale;
    const last = this.#last;
    const timeline = this.timeline;
    const { dataset } = part("app");
    // What the user has asked for comes first.
    if (!dataset.seeking && timeline.tick === this.#moment?.tick) this.#survey(match);
    const time = timeline.time;
    const playing = timeline.playing;
    if (!dataset.seeking) timeline.advance(seconds);
    if (timeline.time !== time || `${playing}` !== dataset.playing) stale.add("panels");
    if (timeline.tick !== this.#moment?.tick) stale.add("scene");
    if (stale.has("scene")) {
      this.dispatchEvent(new Event("moved"));
      const arrived = match.seek(timeline.tick, SEEK_SLICE);
      dataset.seeking = arrived ? "" : "true";
      if (arrived) this.#readScene(match);
    }
    match.fetcher?.update(timeline.playing);
    tell("fetch-error", match.fetcher?.failure ?? null);
    if (dataset.seeking) {
      const old = this.#moment
        ? ` The dimmed map and panels are of tick ${grouped(this.#moment.tick)}.`
        : "";
      setText(part("seeking"), `Going to tick ${grouped(timeline.tick)}…${old}`);
      showCheck(match);
      return timeline.show();
    }
    const moment = this.#moment;
    if (!moment) return;

    if (stale.delete("logs")) {
      this.logs.show(moment, match.progress, match.seat);
      stale.add("map");
    }
    const isSettled = !match.isGrowing && !match.isSurveying;
    if (stale.has("charts") && (now - last.charts > CHART_PERIOD || isSettled)) {
      this.#history = match.core.ask("history", { seat: match.seat });
      showCharts(this.#history, match);
      timeline.mark(this.#history);
      stale.add("panels").delete("charts");
      last.charts = now;
    }
    if (stale.has("panels") && (now - last.panels > PANEL_PERIOD || !timeline.playing)) {
      this.#showPanels(match, moment);
      stale.delete("panels");
      last.panels = now;
    }
    if (stale.delete("map") || timeline.phase !== last.phase) {
      last.phase = timeline.phase;
      this.#drawMap(match, moment);
    }
  }

  /** @param {Match} match */
  #survey(match) {
    if (!match.isSurveying) return;
    const before = match.progress.checked ?? -1;
    const remembered = match.surveyed ?? -1;
    match.survey(this.timeline.playing ? SURVEY_SLICE_WHILE_PLAYING : SURVEY_SLICE);
    this.#stale.add("charts").add("panels");
    // The weather at a keyframe is known only once checking has come that far.
    const keyframe = this.#moment?.keyframe ?? -1;
    if (before < keyframe && keyframe <= (match.progress.checked ?? -1)) this.#stale.add("scene");
    const hasLearned = match.seat > 0 && remembered !== (match.surveyed ?? -1);
    if (hasLearned && remembered < this.timeline.tick) this.#stale.add("scene");
  }

  /** @param {Match} match */
  #readScene(match) {
    const moment = match.core.ask("moment", { seat: match.seat });
    this.#moment = moment;
    // The tick asked for is in a gap.
    if (moment.tick !== this.timeline.tick) {
      this.timeline.seek(moment.tick);
      this.#stale.add("charts");
    }
    this.#inspection = match.core.ask("inspect");
    if (this.#isLogBehind && this.#inspection?.entity) {
      this.logs.turnTo(this.#inspection.entity.owner);
      this.#isLogBehind = false;
    }
    this.map.show(match, moment.tick);
    this.#stale.add("logs").add("panels").add("map").delete("scene");
  }

  /** @param {Match} match @param {Moment} moment */
  #showPanels(match, moment) {
    showStandings(moment, match.about.teams, match.seat);
    showStatistics(match);
    showCheck(match);
    showOrigin(match, moment);
    if (this.#history) showFaults(this.#history, moment.players);
    const inspection = this.#inspection;
    if (inspection) showEntity(inspection, match, moment.players, inspection.id === this.selected);
    else showTile(Array.isArray(this.#chosen) ? this.#chosen : null, match);
    this.timeline.show();
    part("app").dataset.shown = `${moment.tick}`;
  }

  /** @param {Match} match @param {Moment} moment */
  #drawMap({ numbers }, moment) {
    const entity = this.#inspection?.entity;
    const focus = this.map.draw(this.timeline.phase, {
      weather: moment.weather,
      drawings: this.logs.drawings,
      chosen: Array.isArray(this.#chosen) ? { at: this.#chosen } : (entity ?? null),
      following: this.following,
      selected: numbers.get(this.selected ?? ""),
    });
    const tag = part("tag");
    // Beside a console's numbers, a seat's would be taken for one of them.
    tag.hidden = !(focus && entity) || numbers.size > 0;
    if (tag.hidden || !focus || !entity) return;
    setChildren(tag, [nameTag(moment.players, entity.owner)]);
    tag.style.translate = `${focus[0]}px ${focus[1] - Math.max(9, this.map.camera.scale * 0.8)}px`;
  }

  /** Brings a panel to the front. @param {string} name */
  openTab(name) {
    find(`tab-${name}`, HTMLInputElement).checked = true;
    this.logs.wanted ||= name === "logs";
    this.#stale.add("logs");
  }

  /** Opens the log of the seat that owns the entity chosen. */
  openLog() {
    const entity = this.#inspection?.entity;
    if (entity) this.logs.turnTo(entity.owner);
    this.openTab("logs");
  }

  /** Shows a cue that is not in the log. @param {string} name @param {string | null} id @param {Place} place */
  cue(name, id, place) {
    const at = id ? this.match?.core.ask("locate", { seat: this.seat, id }) : place;
    if (at) this.map.cue({ kind: "cue", name, at, place: at, owner: 0, amount: 1 });
    this.redraw();
  }
}
