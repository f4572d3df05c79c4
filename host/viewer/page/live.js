// Follows a match that the host is playing: its log, its notices, its errors and its console.

import { Feed, watchLine } from "./console.js";
import { part, reasonOf, request, tell } from "./dom.js";
import { notesFromHost } from "./logs.js";
import { Match } from "./match.js";

/** @import { Place } from "./core.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * As `src/live.rs` sends them.
 * @typedef {{ kind: "print", text: string } | { kind: "select" | "follow", id: string | null }
 *   | { kind: "cue", name: string, id: string | null, at: Place }} Notice
 * @typedef {{ version: number, match: number | null, status: string, error: string | null,
 *   console: boolean, noticed: number, notices: Notice[] }} News
 */

/** The least time between two requests, and the time before a failed one is tried again. */
const PAUSE_MILLISECONDS = 40;
const RETRY_MILLISECONDS = 1000;
const CATCH_UP_MILLISECONDS = 300;

/**
 * Never returns. `opened` is called once, with the first match.
 * @param {Viewer} viewer @param {WebAssembly.Module} module @param {() => void} opened
 */
export async function followHost(viewer, module, opened) {
  const output = new Feed("output");
  watchConsole(output);
  let heard = "";
  /** The match on show, and how many bytes of its log the page has. */
  let shown = { id: -1, length: 0 };

  /** Says how long adding to the log took. @param {number} id */
  async function catchUp(id) {
    const from = id === shown.id ? shown.length : 0;
    const response = await fetch(`replay?match=${id}&from=${from}`);
    // The match has just been replaced, which the next news will say.
    if (!response.ok) return 0;
    const bytes = new Uint8Array(await response.arrayBuffer());
    const start = performance.now();
    if (from === 0) {
      const match = await Match.open(module, bytes, true);
      // The old match stays up until the new one can show the same tick, if that is soon.
      match.survey(CATCH_UP_MILLISECONDS);
      viewer.open(match, notesFromHost);
      if (shown.id < 0) {
        viewer.timeline.toEnd();
        opened();
      }
    } else if (bytes.length > 0) {
      viewer.match?.append(bytes);
      viewer.grown();
    }
    shown = { id, length: from + bytes.length };
    return from === 0 ? 0 : performance.now() - start;
  }

  for (;;) {
    let pause = PAUSE_MILLISECONDS;
    try {
      /** @type {News} */
      const news = await (await request(`news?${heard}`)).json();
      tell("status", news.status || "Live");
      tell("host-error", news.error);
      part("console").hidden = !news.console;
      // Whoever has the console plays in seat 1, and lifts the fog only by choice.
      if (news.console && shown.id < 0) {
        viewer.seeAs(1);
        viewer.map.fogDepth = 1;
      }
      // Adding to a long log takes a while, and must leave most of the time for drawing.
      if (news.match !== null) pause += 4 * (await catchUp(news.match));
      for (const notice of news.notices) act(viewer, output, notice);
      heard = `version=${news.version}&noticed=${news.noticed}`;
    } catch (error) {
      tell("status", error instanceof TypeError ? "The host has stopped" : reasonOf(error));
      pause = RETRY_MILLISECONDS;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

/** @param {Viewer} viewer @param {Feed} output @param {Notice} notice */
function act(viewer, output, notice) {
  if (notice.kind === "print") {
    output.add("", notice.text);
  } else if (notice.kind === "cue") {
    viewer.cue(notice.name, notice.id, notice.at);
  } else {
    if (notice.id || notice.kind === "select") viewer.choose(notice.id);
    if (notice.kind === "follow") viewer.follow(notice.id !== null);
    if (notice.id) viewer.openTab("inspect");
  }
}

/** @param {Feed} output */
function watchConsole(output) {
  /** Lines must arrive in the order in which they were typed. */
  let sent = Promise.resolve();
  watchLine("line", (body) => {
    output.echo(body);
    sent = sent.then(async () => {
      await request("line", { method: "POST", body }).catch((error) =>
        output.add("bad", reasonOf(error)),
      );
    });
  });
}
