// Starts the page on its match, and opens others that are dropped on it.

import { followLink, readLink, watchControls } from "./controls.js";
import { find, make, part, reasonOf, saveFile, tell, unpack, watchFiles } from "./dom.js";
import { followHost } from "./live.js";
import { noNotes, notesFromHost, notesFromPage } from "./logs.js";
import { Match } from "./match.js";
import { MAX_FILE_BYTES, noAnswer } from "./parts.js";
import { loadSiteGame } from "./site.js";
import { Viewer } from "./viewer.js";

/** @import { Extent } from "./core.js" */
/** @import { Notes, NotesSource } from "./logs.js" */

/**
 * From `src/page.rs`. Bytes are in base 64.
 * @type {{ core: string } & ({ source: "live" } | { source: "site" } | { source: "replay", id: number, extent: Extent }
 *   | { source: "page", replay: string, notes: Record<string, Notes> | null })}
 */
const boot = JSON.parse(part("boot").textContent);

const viewer = new Viewer();
// For the browser's console and the tests, which cannot import from a bundle.
Object.assign(globalThis, { orebit: viewer });

/** @param {Blob} file */
async function read(file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error("it is past the page's limit of 1 GiB. `orebit view` has none");
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("it cannot be read. If it is a data folder, give it to `orebit view`");
  });
  return Match.open(core, new Uint8Array(bytes), false);
}

/**
 * Says whether it opened. If not, whatever was showing stays.
 * @param {string} name @param {Promise<Match>} match @param {NotesSource} notes
 */
async function open(name, match, notes) {
  try {
    viewer.open(await match, notes);
  } catch (error) {
    tell("problem", `Cannot open ${name}: ${reasonOf(error)}.`);
    return false;
  }
  tell("problem", null);
  part("flaw").classList.remove("folded");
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
  if (!(await open(file.name, read(file), notes))) return;
  viewer.choose(null);
  viewer.seeAs(0);
  viewer.lookAfresh();
  history.replaceState(null, "", location.href.split("#")[0]);
}

async function save() {
  const { match } = viewer;
  if (!match) return;
  const download = `${match.about.level}-${match.about.seed}.orb`;
  if (!match.fetcher) return saveFile(download, match.core.bytes("file"));
  const button = find("save", HTMLButtonElement);
  button.disabled = true;
  try {
    // The browser's own download needs no memory, but would not say why it failed.
    const response = await fetch("replay").catch(noAnswer);
    if (!response.ok) throw new Error(await response.text());
    await response.body?.cancel();
    Object.assign(make("a", ""), { href: "replay", download }).click();
  } catch (error) {
    tell("problem", `Cannot save the replay: ${reasonOf(error)}.`);
  }
  button.disabled = false;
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
part("flaw").addEventListener("click", () => part("flaw").classList.toggle("folded"));
part("problem").addEventListener("click", () => viewer.match && tell("problem", null));

if (boot.source === "live") {
  followHost(viewer, core, resume);
} else if (boot.source === "site") {
  const notes = noNotes("A tournament keeps no logs. To see your bot's, use `orebit debug`.");
  if (await open("the game", loadSiteGame().then(read), notes)) resume();
} else if (boot.source === "page") {
  const notes = boot.notes
    ? notesFromPage(boot.notes)
    : noNotes("This page was saved without logs. `orebit view --html --logs` includes them.");
  const match = unpack(boot.replay).then(async (response) => read(await response.blob()));
  if (await open("the replay", match, notes)) resume();
} else {
  const match = Match.fetch(core, boot, readLink().tick ?? 0);
  if (await open("the replay", match, notesFromHost)) resume();
}
