// Starts the page on its match, and opens others that are dropped on it.

import { Address, readLink } from "./address.js";
import { watchControls } from "./controls.js";
import { compile, find, make, part, reasonOf, saveFile, tell, unpack, watchFiles } from "./dom.js";
import { Host } from "./host.js";
import { LiveMatch } from "./live.js";
import { noNotes, notesFromPage } from "./logs.js";
import { Match } from "./match.js";
import { readFile } from "./parts.js";
import { loadSiteGame } from "./site.js";
import { Viewer } from "./viewer.js";

/** @import { Extent } from "./core.js" */
/** @import { Notes, NotesSource } from "./logs.js" */

/**
 * From `src/page.rs`. Bytes are in base 64.
 * @type {{ core: string, server?: number } & ({ source: "live" } | { source: "site" } | { source: "replay", extent: Extent }
 *   | { source: "page", replay: string, notes: Record<string, Notes> | null })}
 */
const boot = JSON.parse(part("boot").textContent);

const viewer = new Viewer();
// For the browser's console and the tests, which cannot import from a bundle.
Object.assign(globalThis, { orebit: viewer });
const address = new Address(viewer, openOwn);
const host = new Host(boot.server ?? 0, startAgain);

/** Nothing that the page holds is true of another server's match, so all of it goes. */
function startAgain() {
  if (!address.leadsToMatch) return;
  address.leave({ restarted: true });
  location.reload();
}

/** @param {Blob} file */
async function read(file) {
  return Match.open(core, await readFile(file), false);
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
  viewer.startAfresh();
  return true;
}

/** Opens the replay that the page's address leads to. */
async function openOwn() {
  address.leadsToMatch = true;
  let isOpen = false;
  if (boot.source === "page") {
    const notes = boot.notes
      ? notesFromPage(boot.notes)
      : noNotes("This page was saved without logs. `orebit view --html --logs` includes them.");
    const match = unpack(boot.replay).then(async (response) => read(await response.blob()));
    isOpen = await open("the replay", match, notes);
  } else if (boot.source === "site") {
    const notes = noNotes("A tournament keeps no logs. To see your bot's, use `orebit debug`.");
    isOpen = await open("the game", loadSiteGame().then(read), notes);
  } else if (boot.source === "replay") {
    const match = Match.fetch(core, boot.extent, readLink().tick ?? 0, (tick) =>
      host.reach(`part?tick=${tick}`),
    );
    isOpen = await open("the replay", match, host.notes());
  }
  if (isOpen) address.resume();
  else if (viewer.match && address.leadsToMatch) address.leave();
}

/** @param {File} file */
async function openFile(file) {
  if (boot.source === "live") {
    return tell("problem", "This page shows a live match. Open a replay with `orebit view`.");
  }
  const notes = noNotes("A replay holds no logs. To regenerate them, open it with `orebit view`.");
  if (await open(file.name, read(file), notes)) address.leave();
}

async function save() {
  const { match } = viewer;
  if (!match) return;
  const download = match.fileName;
  const button = find("save", HTMLButtonElement);
  button.disabled = true;
  try {
    if (match.fetcher) {
      // The browser's own download needs no memory, but would not say why it failed.
      await (await host.request("replay")).body?.cancel();
      Object.assign(make("a", ""), { href: "replay", download }).click();
    } else {
      saveFile(download, match.file());
    }
  } catch (error) {
    tell("problem", `Cannot save the replay: ${reasonOf(error)}.`);
  }
  button.disabled = false;
}

const core = await compile(boot.core, "problem");

watchControls(viewer, () => address.copyLink());
watchFiles(openFile);
part("open").hidden = boot.source === "live";
part("save").addEventListener("click", save);
part("restarted").hidden = !history.state?.restarted;
part("restarted").addEventListener("click", () => part("restarted").toggleAttribute("hidden"));

if (boot.source === "live") {
  new LiveMatch(viewer, core, host).follow(() => address.resume());
} else {
  if (boot.source === "replay") host.watch(() => address.leadsToMatch);
  await openOwn();
}
