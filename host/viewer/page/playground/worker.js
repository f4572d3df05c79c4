// Plays matches off the page's thread, one job at a time. A new job ends the one before.

import { startEngine } from "./engine.js";

/** @import { Drawing } from "../effects.js" */

/**
 * From `viewer-module/src/playground/report.rs` and `session.rs`.
 * @typedef {{ name: string, help: string, default: string, min: string, max: string,
 *   choices: string[] }} Setting
 * @typedef {{ name: string, summary: string, minPlayers: number, maxPlayers: number,
 *   takesMap: boolean, demoBots: string[], settings: Setting[] }} LevelSpec
 * @typedef {{ ticks: number, hash: string, verdict: string | null,
 *   players: { score: string, rank: number, team: number | null, faults: number }[] }} Summary
 * @typedef {{ tick: number, seat: number, message: string, frames: string[] }} ScriptFault
 * @typedef {{ tick: number, lines: string[], drawings: Drawing[] }} TickNotes
 * @typedef {{ tick: number, notes: [seat: number, TickNotes][], faults: ScriptFault[],
 *   isCut: boolean, log: Uint8Array<ArrayBuffer> }} Progress With `isCut`, there are no more notes.
 */

/**
 * `scripts` are by seat, with the pack of levels first. A text is JavaScript.
 * @typedef {{ level: string, settings: Record<string, string>, seed: string, map: string | null,
 *   seats: { name: string, params: string[][] }[], scripts: (string | Uint8Array)[] }} Setup
 * @typedef {{ inspect: [Uint8Array, never, LevelSpec[] | null], match: [Setup, Progress, Summary],
 *   rerun: [Uint8Array, Progress, Summary],
 *   series: [Setup & { seeds: string[] }, Summary, true] }} Jobs What each takes, tells and gives.
 * @typedef {{ id: number, progress?: any, result?: any, error?: string, seat?: number,
 *   isBroken?: boolean }} Report With none of them, the job has begun.
 */

/** How long it works between two looks at its messages. */
const SLICE_MILLISECONDS = 40;
/** The page does the world's part of each tick again. */
const MAX_WORLD_MILLISECONDS = 2000;
const MAX_LOG_BYTES = 64 << 20;
const MAX_NOTES_BYTES = 32 << 20;

const decoder = new TextDecoder();
const pause = new MessageChannel();
/** @type {ReturnType<typeof startEngine>} */
let starting;
/** @type {Awaited<typeof starting>} */
let engine;
let latest = 0;

/** Thrown to leave a job that another has followed. */
class Followed {}

/** @param {object} request @param {Uint8Array} [bytes] */
function ask(request, bytes) {
  return JSON.parse(decoder.decode(engine.core.work(request, bytes)));
}

/** @param {Report} report */
function tell(report) {
  postMessage(report);
}

/** Lets any new job in. A timer would be slowed in a tab out of sight. @param {number} id */
async function breathe(id) {
  await new Promise((done) => {
    pause.port1.addEventListener("message", done, { once: true });
    pause.port1.start();
    pause.port2.postMessage(null);
  });
  if (id !== latest) throw new Followed();
}

/** Plays ticks for a while, and says whether there may be more. @param {number} milliseconds */
function playFor(milliseconds) {
  const { clock } = engine;
  const worldTime = () => performance.now() - clock.scripts;
  for (const end = performance.now() + milliseconds; performance.now() < end; ) {
    const before = worldTime();
    if (!ask({ step: {} })) return false;
    if (worldTime() - before > MAX_WORLD_MILLISECONDS) {
      throw new Error("its ticks are too slow to show in a page; `orebit run` can play it");
    }
  }
  return true;
}

/** Plays to the end, and tells the page of each slice. @param {number} id @returns {Promise<Summary>} */
async function show(id) {
  let logBytes = 0;
  let notesBytes = 0;
  // The first slice is short, since the page is waiting for something to draw.
  for (let slice = 1, hasMore = true; hasMore; slice = SLICE_MILLISECONDS) {
    hasMore = playFor(slice);
    const log = new Uint8Array(engine.core.work({ log: {} }));
    const notes = engine.core.work({ notes: {} });
    logBytes += log.length;
    notesBytes += notes.byteLength;
    if (logBytes > MAX_LOG_BYTES) {
      throw new Error("its replay is past the page's limit of 64 MiB; `orebit run` can play it");
    }
    const cut = notesBytes > MAX_NOTES_BYTES ? { notes: [], isCut: true } : { isCut: false };
    tell({ id, progress: { ...JSON.parse(decoder.decode(notes)), ...cut, log } });
    await breathe(id);
  }
  return ask({ summary: {} });
}

/** A script that is refused gives its seat as the error's cause. @param {Setup} setup */
function load({ scripts }) {
  for (const [seat, script] of scripts.entries()) {
    const isSource = typeof script === "string";
    try {
      ask({ load: { seat, isSource } }, isSource ? new TextEncoder().encode(script) : script);
    } catch (error) {
      throw error instanceof Error ? Object.assign(error, { cause: seat }) : error;
    }
  }
}

/** @param {Setup} setup @param {boolean} isShown */
function start({ level, settings, seed, map, seats }, isShown) {
  ask({ start: { level, settings, seed, map, seats, isShown } });
}

/** @type {{ [Kind in keyof Jobs]: (input: Jobs[Kind][0], id: number) => Promise<Jobs[Kind][2]> }} */
const JOBS = {
  inspect: async (module) => ask({ inspect: {} }, module),
  match(setup, id) {
    load(setup);
    start(setup, true);
    return show(id);
  },
  rerun(replay, id) {
    ask({ rerun: {} }, replay);
    return show(id);
  },
  async series(setup, id) {
    load(setup);
    for (const seed of setup.seeds) {
      start({ ...setup, seed }, false);
      while (playFor(SLICE_MILLISECONDS)) await breathe(id);
      tell({ id, progress: ask({ summary: {} }) });
      await breathe(id);
    }
    return true;
  },
};

/** The core's own errors are plain ones. After any other, it cannot be trusted. @param {unknown} error */
function reportOf(error) {
  if (error instanceof Error && error.constructor === Error) {
    return { error: error.message, seat: /** @type {number | undefined} */ (error.cause) };
  }
  const cause = /call stack|recursion/i.test(`${error}`)
    ? "the browser ran out of stack before the meter did. Does a function call itself without end?"
    : `the browser gave up, most likely for lack of memory (${error}).`;
  return { error: `${cause} \`orebit run\` can play this match`, isBroken: true };
}

addEventListener("message", async ({ data }) => {
  if (data.core) {
    starting = startEngine(data.core).then((started) => {
      started.core.work({ javascript: {} }, data.javascript);
      return started;
    });
    return;
  }
  /** @type {{ id: number, kind: keyof Jobs, input: any }} */
  const { id, kind, input } = data;
  latest = id;
  tell({ id });
  try {
    engine = await starting;
    await breathe(id);
    tell({ id, result: await JOBS[kind](input, id) });
  } catch (error) {
    if (!(error instanceof Followed)) tell({ id, ...reportOf(error) });
  }
});
