// One stay in a live world: its client and connection, the player's requests and the server's news.

import { Feed } from "../console.js";
import { find, grouped, part, reasonOf, saveFile, tell } from "../dom.js";
import { useTeams } from "../palette.js";
import { Client } from "./client.js";
import { Connection } from "./connection.js";
import { closeJoinForm, openJoinForm, tryNextEntry } from "./join-form.js";
import { LiveMap } from "./live-map.js";
import { chatLine, sentence, showChosen, showStatus, showWatched, showWelcome } from "./panels.js";
import { forgetSeat, learnWorld, saveSeat, saveTabEntry, sessionFor } from "./seats.js";
import { VerbButtons } from "./verb-buttons.js";

/** @import { Place } from "../core.js" */
/** @import { Entry, Notice, Request, Status, Welcome } from "./client.js" */

/** How often text is rewritten while it keeps changing, in milliseconds. */
const PANEL_PERIOD = 100;

export class Game {
  liveMap = new LiveMap();
  verbs = new VerbButtons();
  output = new Feed("output");
  /** @type {Client | null} */
  client = null;
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {Status | null} */
  status = null;
  /** The entity that the keys move. It does not wait for the server's word. @type {string | null} */
  actor = null;
  /** @type {string | null} */
  token = null;
  #chat = new Feed("chat");
  #logs = new Feed("lines");
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Entry | null} */
  #entry = null;
  /** What the status says while there is no connection. */
  #offline = "Connecting…";
  #uploading = false;
  #downloading = false;
  #panelsAt = 0;

  constructor() {
    requestAnimationFrame(this.#frame);
  }

  /** @param {WebAssembly.Instance} instance @param {Entry} entry */
  enter(instance, entry) {
    this.#connection?.end();
    const client = new Client(instance, entry, sessionFor(entry));
    Object.assign(this, { client, welcome: null, status: client.ask("status"), actor: null });
    this.token = "Token" in entry.identity ? entry.identity.Token : null;
    this.#entry = "Spectator" in entry.identity ? { ...entry, sync: "Lockstep" } : entry;
    this.#offline = "Connecting…";
    this.#uploading = false;
    this.#downloading = false;
    this.liveMap.reset();
    for (const id of ["outcome", "verdict"]) tell(id, null);
    this.#connection = new Connection(client, {
      news: (notices) => this.#hear(client, notices),
      dropped: (why) => this.#dropped(why),
    });
  }

  /** Disconnects, and offers the ways in again. The seat is kept. @param {string | null} why */
  leave(why) {
    this.#connection?.end();
    this.client?.call("disconnected");
    this.#offline = "Disconnected";
    saveTabEntry(false);
    openJoinForm(why);
  }

  /** @param {Request} request @param {object} details @param {Uint8Array} [bytes] */
  request(request, details, bytes) {
    this.client?.call(request, details, bytes);
    this.#connection?.flush();
  }

  /** @param {string} text */
  line(text) {
    this.request("line", { text });
  }

  /** Shows something in the inspector, and selects it if it is the player's. @param {string | Place | null} chosen */
  choose(chosen) {
    this.liveMap.chosen = chosen;
    if (typeof chosen !== "string" || chosen === this.actor) return;
    if (this.welcome?.role !== "Player" || !this.client?.ask("fleet").includes(chosen)) return;
    this.actor = chosen;
    this.line(`select ${chosen}`);
  }

  /** Brings a panel to the front. @param {string} name */
  openTab(name) {
    find(`tab-${name}`, HTMLInputElement).checked = true;
  }

  /** @param {File} file @param {string} typed Its parameters, as `NAME=VALUE,...`. */
  async upload(file, typed) {
    const { welcome } = this;
    if (welcome?.role !== "Player") return this.output.add("bad", "only a player has a bot");
    this.openTab("bot");
    try {
      const [, name, ending] = file.name.match(/^(.*)\.(wasm|wat|m?js)$/is) ?? [];
      if (!ending) throw new Error("a bot is a .js, .wasm or .wat file");
      if (file.size > welcome.maxUpload) {
        throw new Error(`it is past this server's limit of ${grouped(welcome.maxUpload)} bytes`);
      }
      const pairs = typed.split(",").filter((pair) => pair.trim());
      const params = pairs.map((pair) => {
        const [, key, value] = pair.match(/^(.*?)=(.*)$/) ?? [];
        if (key === undefined) throw new Error(`write the parameter ${pair.trim()} as NAME=VALUE`);
        return [key.trim(), value.trim()];
      });
      const bytes = new Uint8Array(await file.arrayBuffer());
      this.#verdict("hint", `Uploading and compiling ${file.name}…`);
      this.#uploading = true;
      this.request("upload", { name, ending: ending.toLowerCase(), params }, bytes);
    } catch (error) {
      this.#verdict("bad", `Cannot upload ${file.name}: ${reasonOf(error)}.`);
    }
  }

  requestTrace() {
    this.#verdict("hint", "Fetching the trace…");
    this.#downloading = true;
    this.request("trace", {});
  }

  /** @param {Client} client */
  #saveTrace(client) {
    const name = `bot-${this.status?.tick}.trace`;
    saveFile(name, client.call("trace_file"));
    this.#downloading = false;
    this.#verdict("good", `Saved. Run it with: orebit debug ${name}`);
  }

  /** @param {string} className @param {string} text */
  #verdict(className, text) {
    part("verdict").className = className;
    tell("verdict", text);
  }

  /** @param {Client} client @param {Notice[]} notices */
  #hear(client, notices) {
    const before = this.status;
    const status = client.ask("status");
    this.status = status;
    for (const notice of notices) this.#act(client, notice);
    if (this.#uploading && !status.uploading) {
      this.#uploading = false;
      const first = (/** @type {string} */ kind) => notices.find((notice) => notice.kind === kind);
      const verdict = first("loaded") ?? first("refused");
      // `/unload` calls off an upload, which then has no verdict.
      tell("verdict", null);
      if (verdict?.kind === "loaded") this.#verdict("good", `Loaded ${verdict.text}.`);
      if (verdict?.kind === "refused") this.#verdict("bad", sentence(verdict.text));
    }
    if (this.#downloading && !status.downloading) {
      this.#downloading = false;
      const refusal = notices.findLast((notice) => notice.kind === "refused");
      if (refusal?.kind === "refused") this.#verdict("bad", sentence(refusal.text));
    }
    if (status.selected !== before?.selected) {
      // One who is inspecting something else is left to it.
      if (this.liveMap.chosen === null || this.liveMap.chosen === this.actor) {
        this.liveMap.chosen = status.selected;
      }
      this.actor = status.selected;
    }
    if (status.followed && status.followed !== before?.followed) {
      Object.assign(this.liveMap, { chosen: status.followed, following: true });
    }
  }

  /** @param {Client} client @param {Notice} notice */
  #act(client, notice) {
    if (notice.kind === "token") {
      this.token = notice.text;
    } else if (notice.kind === "welcome") {
      this.#welcomed(client);
    } else if (notice.kind === "goodbye") {
      this.#dismissed(notice);
    } else if (notice.kind === "trace") {
      this.#saveTrace(client);
    } else if (notice.kind === "log") {
      this.#logs.add("", notice.text);
    } else if (notice.kind === "chat") {
      this.#chat.add("", ...chatLine(notice));
      if (!part("chat").checkVisibility()) this.output.add("", ...chatLine(notice));
    } else if (notice.kind === "cue") {
      const { name, at } = notice;
      this.liveMap.map.cue({ kind: "cue", name, at, place: at, owner: 0, amount: 1 });
    } else if (notice.kind === "pulled") {
      const at = client.ask("inspect", { id: notice.id })?.at;
      if (at) this.output.add("hint", `pulled back to (${at.join(", ")})`);
    } else if (notice.kind !== "loaded") {
      this.output.add(notice.kind === "refused" ? "bad" : "", notice.text);
    }
  }

  /** @param {Client} client */
  #welcomed(client) {
    const isFirst = !this.welcome;
    const welcome = client.ask("about");
    const { token } = this;
    if (!this.#entry) return;
    const { identity, sync } = this.#entry;
    this.welcome = welcome;
    this.#offline = "Connecting…";
    useTeams(welcome.layout.teams);
    this.verbs.show(welcome.role === "Player" ? welcome.layout.verbs : []);
    this.liveMap.open(client, welcome.layout);
    showWelcome(welcome, sync);
    if (!isFirst) return this.output.add("hint", "connected again");
    closeJoinForm();
    for (const feed of [this.output, this.#chat, this.#logs]) feed.clear();
    saveTabEntry({ identity: token ? { Token: token } : identity, sync });
    if (token && welcome.role === "Player" && !saveSeat({ name: welcome.name, token, sync })) {
      this.output.add("bad", "this browser cannot remember your seat; copy its token from Seat");
    }
    if (find("show-logs", HTMLInputElement).checked && welcome.role === "Player") {
      client.call("logs", { show: true });
    }
    this.openTab("world");
  }

  /** @param {{ cause: string, passing: boolean, text: string }} goodbye */
  async #dismissed({ cause, passing, text }) {
    if (passing) return this.output.add("bad", text);
    if (this.token && cause === "Left") forgetSeat(this.token);
    // A token that is unknown is kept: it may be another world's, or a backup may bring it back.
    if (cause === "UnknownToken" && !this.welcome && tryNextEntry()) return;
    if (cause === "UnknownToken" || cause === "Refused") await learnWorld();
    if (cause !== "Over" || !this.welcome)
      return this.leave(cause === "Quit" ? null : sentence(text));
    this.#offline = "Over";
    tell("outcome", sentence(text));
  }

  /** @param {string | null} why */
  #dropped(why) {
    this.#offline = "Reconnecting…";
    if (why) this.output.add("bad", why);
    const trouble = sentence(why ?? "the server does not take the connection");
    if (!this.welcome) tell("join-status", `${trouble} Trying again…`);
  }

  /** @param {number} now */
  #frame = (now) => {
    requestAnimationFrame(this.#frame);
    try {
      if (this.client) this.#update(this.client, now);
    } catch (error) {
      this.client = null;
      this.leave(`This world cannot be shown: ${reasonOf(error)}.`);
      reportError(error);
    }
  };

  /** One frame's work. @param {Client} client @param {number} now */
  #update(client, now) {
    const { liveMap, welcome } = this;
    if (now - this.#panelsAt > PANEL_PERIOD) {
      this.#panelsAt = now;
      this.status = client.ask("status");
      showStatus(this.status, welcome, this.#offline);
      if (welcome) showChosen(client, welcome.layout, liveMap.chosen);
      showWatched(client, welcome?.layout.kinds ?? [], this.status.watched);
      part("follow").ariaPressed = `${liveMap.following}`;
      part("watch").ariaPressed = `${this.status.watched.includes(`${liveMap.chosen}`)}`;
    }
    if (this.status) liveMap.draw(client, this.status, now);
  }
}
