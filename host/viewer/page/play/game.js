// One stay in a live world: its client and connection, the player's requests and the server's news.

import { find, part, reasonOf, tell } from "../dom.js";
import { useTeams } from "../palette.js";
import { BotPanel } from "./bot-panel.js";
import { ChatPanel } from "./chat-panel.js";
import { Client } from "./client.js";
import { Connection } from "./connection.js";
import { ConsolePanel } from "./console-panel.js";
import { ExploredMap } from "./explored.js";
import { closeJoinForm, noteRefused, openJoinForm, tryNextEntry } from "./join-form.js";
import { LiveMap } from "./live-map.js";
import {
  sentence,
  showChosen,
  showOutcome,
  showStatus,
  showWatched,
  showWelcome,
} from "./panels.js";
import { forgetSeat, learnWorld, ownerKey, saveSeat, saveTabEntry, sessionFor } from "./seats.js";
import { openTab, showMarks } from "./tabs.js";
import { VerbButtons } from "./verb-buttons.js";

/** @import { Place } from "../core.js" */
/** @import { Entry, Notice, Request, Status, Welcome } from "./client.js" */

/** How often text is rewritten while it keeps changing, in milliseconds. */
const PANEL_PERIOD = 100;

export class Game {
  liveMap = new LiveMap();
  verbs = new VerbButtons();
  output = new ConsolePanel();
  bot = new BotPanel((...words) => this.request(...words));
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
  #chat = new ChatPanel((scope, text) => this.request("chat", { scope, text }));
  #explored = new ExploredMap();
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Entry | null} */
  #entry = null;
  /** What the status says while there is no connection. @type {string | null} */
  #offline = "Connecting…";
  #panelsAt = 0;

  constructor() {
    // A phone closes a hidden tab with no further warning.
    document.addEventListener("visibilitychange", () => this.#save());
    addEventListener("pagehide", () => this.#save());
    requestAnimationFrame(this.#frame);
  }

  /** @param {WebAssembly.Instance} instance @param {Entry} entry */
  enter(instance, entry) {
    this.#end();
    const client = new Client(instance, entry, sessionFor(entry));
    Object.assign(this, { client, welcome: null, status: client.ask("status"), actor: null });
    this.token = "Token" in entry.identity ? entry.identity.Token : null;
    this.#entry = "Spectator" in entry.identity ? { ...entry, sync: "Lockstep" } : entry;
    this.#offline = "Connecting…";
    this.liveMap.reset();
    this.bot.reset();
    showOutcome(null);
    this.#connection = new Connection(client, {
      news: (notices) => this.#hear(client, notices),
      dropped: (why) => this.#dropped(why),
    });
  }

  /** Disconnects, and offers the ways in again. The seat is kept. @param {string | null} why */
  leave(why) {
    this.#end();
    this.#offline = "Disconnected";
    saveTabEntry(false);
    openJoinForm(why);
  }

  #end() {
    this.#connection?.end();
    this.#explored.save();
    this.#explored.close();
    this.client?.call("disconnected");
    for (const { text } of this.status?.unsent ?? []) {
      this.#chat.handBack(text, "the connection ended before the server took it");
    }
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

  /** Obeys a line from the console's field. @param {string} text */
  type(text) {
    this.output.echo(text);
    if (this.#offline === "Over") return this.output.add("bad", "the match is over");
    const before = this.status?.unconfirmed ?? 0;
    this.line(text);
    if (this.#offline && (this.status?.unconfirmed ?? 0) > before) {
      this.output.add("hint", "that waits for the connection");
    }
  }

  /** Shows something in the inspector, and selects it if it is the player's. @param {string | Place | null} chosen */
  choose(chosen) {
    this.liveMap.chosen = chosen;
    if (typeof chosen !== "string" || chosen === this.actor) return;
    if (this.welcome?.role !== "Player" || !this.client?.ask("fleet").includes(chosen)) return;
    this.actor = chosen;
    this.line(`select ${chosen}`);
  }

  /** @param {File} file */
  upload(file) {
    if (this.welcome?.role !== "Player") return this.output.add("bad", "only a player has a bot");
    if (this.#offline === "Over") return this.output.add("bad", "the match is over");
    openTab("bot");
    this.bot.upload(file, this.welcome.maxUpload);
  }

  /** Saves what a reload would lose. */
  #save() {
    this.#explored.save();
    this.#chat.transcript.save();
    this.output.transcript.save();
  }

  /** @param {Client} client @param {Notice[]} notices */
  #hear(client, notices) {
    const before = this.status;
    const status = client.ask("status");
    this.status = status;
    for (const notice of notices) this.#act(client, notice);
    this.bot.hear(client, status, notices);
    // The page is ahead of the server only while a request is under way.
    const isSettled = status.live && status.unconfirmed === 0;
    if (status.selected !== before?.selected || isSettled) this.#takeSelection(status.selected);
    if (status.followed && status.followed !== before?.followed) {
      Object.assign(this.liveMap, { chosen: status.followed, following: true });
    }
  }

  /** @param {string | null} selected */
  #takeSelection(selected) {
    const { liveMap, actor } = this;
    if (selected === actor) return;
    // One who is inspecting something else is left to it.
    if (liveMap.chosen === null || liveMap.chosen === actor) liveMap.chosen = selected;
    this.actor = selected;
  }

  /** @param {Client} client @param {Notice} notice */
  #act(client, notice) {
    if (notice.kind === "token") {
      this.token = notice.text;
    } else if (notice.kind === "welcome") {
      this.#welcomed(client);
    } else if (notice.kind === "goodbye") {
      this.#dismissed(notice);
    } else if (notice.kind === "invitation") {
      this.output.showInvitation(notice.code);
    } else if (notice.kind === "chat") {
      this.#chat.hear(notice, notice.from === this.welcome?.name);
      if (!part("chat").checkVisibility()) this.output.transcript.add({ chat: notice });
    } else if (notice.kind === "unsaid") {
      this.#chat.handBack(notice.text, notice.why);
    } else if (notice.kind === "cue") {
      const { name, at } = notice;
      this.liveMap.map.cue({ kind: "cue", name, at, place: at, owner: 0, amount: 1 });
    } else if (notice.kind === "pulled") {
      const at = client.ask("inspect", { id: notice.id })?.at;
      if (at) this.output.add("hint", `pulled back to (${at.join(", ")})`);
    } else if (notice.kind === "text" || notice.kind === "refused") {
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
    this.#offline = null;
    useTeams(welcome.layout.teams);
    this.verbs.show(welcome.role === "Player" ? welcome.layout.verbs : []);
    this.liveMap.open(client, welcome.layout);
    showWelcome(welcome, sync);
    if (!isFirst) return this.output.add("hint", "connected again");
    closeJoinForm();
    const owner = ownerKey(token);
    for (const { transcript } of [this.output, this.#chat]) transcript.open(owner);
    if (welcome.role === "Player")
      this.#explored.open(owner, client).then(() => this.liveMap.redraw());
    saveTabEntry({ identity: token ? { Token: token } : identity, sync });
    if (token && welcome.role === "Player" && !saveSeat({ name: welcome.name, token, sync })) {
      this.output.add("bad", "this browser cannot remember your seat; copy its token from Seat");
    }
    if (find("show-logs", HTMLInputElement).checked && welcome.role === "Player") {
      client.call("logs", { show: true });
    }
    openTab("world");
  }

  /** @param {{ cause: string, passing: boolean, text: string }} goodbye */
  async #dismissed({ cause, passing, text }) {
    if (passing) {
      this.#offline = "Reconnecting…";
      const asleep = "this page was asleep or cut off, so the server closed its connection";
      return this.output.add("bad", cause === "Idle" ? asleep : text);
    }
    if (this.token && cause === "Left") {
      this.#explored.close();
      forgetSeat(this.token);
    }
    // A token that is unknown is kept: it may be another world's, or a backup may bring it back.
    if (this.token && cause === "UnknownToken") noteRefused(this.token);
    if (cause === "UnknownToken" && !this.welcome && tryNextEntry()) return;
    if (cause === "UnknownToken" || cause === "Refused") await learnWorld();
    if (cause !== "Over" || !this.welcome)
      return this.leave(cause === "Quit" ? null : sentence(text));
    this.#offline = "Over";
    showOutcome(sentence(text));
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
      this.#explored.close();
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
      const offline = this.#offline ?? (this.#connection?.isSilent ? "No answer" : null);
      showStatus(this.status, welcome, offline);
      this.bot.show(this.status);
      this.#chat.showUnsent(this.status);
      showMarks();
      if (welcome) showChosen(client, welcome.layout, liveMap.chosen);
      showWatched(client, welcome?.layout.kinds ?? [], this.status.watched);
      part("follow").ariaPressed = `${liveMap.following}`;
      part("watch").ariaPressed = `${this.status.watched.includes(`${liveMap.chosen}`)}`;
    }
    if (this.status) liveMap.draw(client, this.status, now);
  }
}
