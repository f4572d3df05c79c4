// Starts the page on its match, and opens others that are dropped on it.

import { followLink, watchControls } from "./controls.js";
import { part, reasonOf, request, saveFile, tell, unpack, watchFiles } from "./dom.js";
import { followHost } from "./live.js";
import { noNotes, notesFromHost, notesFromPage } from "./logs.js";
import { Match } from "./match.js";
import { Viewer } from "./viewer.js";

/** @import { Notes, NotesSource } from "./logs.js" */

/**
 * From `src/page.rs`. Bytes are in base 64.
 * @type {{ core: string } & ({ source: "replay" | "live" }
 *   | { source: "page", replay: string, notes: Record<string, Notes> | null })}
 */
const boot = JSON.parse(part("boot").textContent);

/** The core's addresses are 32 bits, and it needs room besides the file. */
const MAX_FILE_BYTES = 2 ** 30;

const viewer = new Viewer();
// For the browser's console and the tests, which cannot import from a bundle.
Object.assign(globalThis, { orebit: viewer });

/**
 * Says whether it opened. If not, whatever was showing stays.
 * @param {string} name @param {Promise<Response> | File} source @param {NotesSource} notes
 */
async function open(name, source, notes) {
  try {
    const file = source instanceof File ? source : await (await source).blob();
    if (file.size > MAX_FILE_BYTES) throw new Error("it is past the page's limit of 1 GiB");
    viewer.open(await Match.open(core, new Uint8Array(await file.arrayBuffer()), false), notes);
  } catch (error) {
    tell("problem", `Cannot open ${name}: ${reasonOf(error)}.`);
    return false;
  }
  tell("problem", null);
  viewer.timeline.seek(0);
  viewer.timeline.play(!matchMedia("(prefers-reduced-motion)").matches);
  return true;
}

/** @param {File} file */
async function openFile(file) {
  if (boot.source === "live") {
    return tell("problem", "This page shows a live match. Open a replay with `orebit view`.");
  }
  const notes = noNotes("A replay holds no logs. To regenerate them, open it with `orebit view`.");
  if (!(await open(file.name, file, notes))) return;
  viewer.choose(null);
  viewer.seeAs(0);
  viewer.lookAfresh();
  history.replaceState(null, "", location.href.split("#")[0]);
}

function save() {
  const { match } = viewer;
  if (!match) return;
  saveFile(`${match.about.level}-${match.about.seed}.orb`, match.core.bytes("file"));
}

/** Goes back to where the address and the tab's history say that the page was. */
function resume() {
  followLink(viewer);
  const { camera } = viewer.map;
  const [x, y, scale] = history.state?.camera ?? [];
  if (scale) camera.lookAt(x, y, scale);
  let saved = "";
  // A page that is being unloaded can no longer write to its history.
  setInterval(() => {
    const view = camera.fitted ? null : [camera.x, camera.y, camera.scale];
    if (`${view}` !== saved) history.replaceState({ camera: view }, "");
    saved = `${view}`;
  }, 400);
}

const core = await WebAssembly.compile(await (await unpack(boot.core)).arrayBuffer());

watchControls(viewer);
watchFiles(openFile);
part("open").hidden = boot.source === "live";
part("save").addEventListener("click", save);
part("problem").addEventListener("click", () => viewer.match && tell("problem", null));

if (boot.source === "live") {
  followHost(viewer, core, resume);
} else if (boot.source === "page") {
  const notes = boot.notes
    ? notesFromPage(boot.notes)
    : noNotes("This page was saved without logs. `orebit view --html --logs` includes them.");
  if (await open("the replay", unpack(boot.replay), notes)) resume();
} else if (await open("the replay", request("replay"), notesFromHost)) {
  resume();
}
