// The Bot tab: the server's word on the seat's bot, its log, and its uploads and traces.

import { Feed } from "../console.js";
import { find, grouped, make, part, reasonOf, saveFile, setChildren, tell } from "../dom.js";
import { sentence } from "./panels.js";

/** @import { BotReport, Client, Happening, Notice, Request, Status } from "./client.js" */

/** @param {string} typed As `NAME=VALUE,...`. */
function readParameters(typed) {
  const pairs = typed.split(",").filter((pair) => pair.trim());
  return pairs.map((pair) => {
    const [, key, value] = pair.match(/^(.*?)=(.*)$/) ?? [];
    if (key === undefined) throw new Error(`write the parameter ${pair.trim()} as NAME=VALUE`);
    return [key.trim(), value.trim()];
  });
}

/** @param {BotReport} report @param {boolean} live */
function describe({ name, change, fault, faults, isDown }, live) {
  const bot = make("bdi", "", name ?? "No bot");
  const state = isDown ? "stopped by a fault, until it restarts" : "running";
  const when = live ? ["is", "."] : ["was", ", when last connected."];
  const className = !name || !live ? "" : isDown ? "bad" : "good";
  const lines = [make("b", className, bot, ` ${when[0]} ${state}${when[1]}`)];
  if (change) lines.push(make("small", "", `Tick ${grouped(change[0])}: ${change[1]}`));
  if (fault) {
    const count = faults === 1 ? "" : `. That makes ${grouped(faults)} faults`;
    lines.push(make("small", "", `Tick ${grouped(fault[0])}: it ${fault[1]}${count}`));
  }
  return lines;
}

export class BotPanel {
  #request;
  #log = new Feed("lines");
  /** @type {BotReport | null} */
  #report = null;
  /** That of the lines that are arriving. */
  #logTick = 0;
  #uploading = false;
  #downloading = false;

  /** @param {(request: Request, details: object, bytes?: Uint8Array) => void} request */
  constructor(request) {
    this.#request = request;
  }

  /** Forgets the last client's bot. */
  reset() {
    this.#report = null;
    this.#uploading = false;
    this.#downloading = false;
    this.#log.clear();
    tell("verdict", null);
  }

  /** @param {File} file @param {number} maxBytes */
  async upload(file, maxBytes) {
    try {
      const [, name, ending] = file.name.match(/^(.*)\.(wasm|wat|m?js)$/is) ?? [];
      if (!ending) throw new Error("a bot is a .js, .wasm or .wat file");
      if (file.size > maxBytes) {
        throw new Error(`it is past this server's limit of ${grouped(maxBytes)} bytes`);
      }
      const params = readParameters(find("params", HTMLInputElement).value);
      const bytes = await file.arrayBuffer().catch(() => {
        throw new Error(
          "it cannot be read. It may be a folder, or have changed since it was picked",
        );
      });
      this.#verdict("hint", `Uploading and compiling ${file.name}…`);
      this.#uploading = true;
      const details = { name, ending: ending.toLowerCase(), params };
      this.#request("upload", details, new Uint8Array(bytes));
    } catch (error) {
      this.#verdict("bad", `Cannot upload ${file.name}: ${reasonOf(error)}.`);
    }
  }

  requestTrace() {
    this.#verdict("hint", "Fetching the trace…");
    this.#downloading = true;
    this.#request("trace", {});
  }

  /** Takes what concerns the bot from a client's news. @param {Client} client @param {Status} status @param {Notice[]} notices */
  hear(client, status, notices) {
    for (const notice of notices) {
      if (notice.kind === "logTick") this.#logTick = notice.tick;
      if (notice.kind === "log") this.#addLine("", [this.#logTick, notice.text]);
      if (notice.kind === "bot") this.#takeReport(notice);
      if (notice.kind === "trace") this.#saveTrace(`bot-${status.tick}.trace`, client);
    }
    const hasEnded =
      (this.#uploading && !status.uploading) || (this.#downloading && !status.downloading);
    this.#uploading &&= status.uploading;
    this.#downloading &&= status.downloading;
    if (!hasEnded) return;
    // An upload that plays is told of by the report, and one that `/unload` called off not at all.
    const outcome = notices.findLast(({ kind }) => kind === "loaded" || kind === "refused");
    this.#verdict("bad", outcome?.kind === "refused" ? sentence(outcome.text) : null);
  }

  /** @param {Status} status */
  show({ live, uploading }) {
    const report = this.#report;
    setChildren(part("bot-state"), report ? describe(report, live) : []);
    part("bot-help").hidden = Boolean(report?.change || report?.name);
    find("unload", HTMLButtonElement).disabled = !live || (!report?.name && !uploading);
  }

  /** @param {BotReport} report */
  #takeReport(report) {
    const { change, fault } = report;
    if (change && `${change}` !== `${this.#report?.change}`) this.#addLine("change", change);
    if (fault && `${fault}` !== `${this.#report?.fault}`) this.#addLine("bad", fault);
    this.#report = report;
  }

  /** @param {string} className @param {Happening} line */
  #addLine(className, [tick, text]) {
    this.#log.add(className, make("small", "", `${tick}`), " ", make("span", "", text));
  }

  /** @param {string} name @param {Client} client */
  #saveTrace(name, client) {
    saveFile(name, client.call("trace_file"));
    this.#downloading = false;
    this.#verdict("good", `Saved. Run it with: orebit debug ${name}`);
  }

  /** @param {string} className @param {string | null} text */
  #verdict(className, text) {
    part("verdict").className = className;
    tell("verdict", text);
  }
}
