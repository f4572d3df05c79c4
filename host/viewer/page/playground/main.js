// Starts the playground: the viewer, with a workshop beside it.

import { watchControls } from "../controls.js";
import { compile, find, part, reasonOf, saveFile, tell, watchFiles } from "../dom.js";
import { Viewer } from "../viewer.js";
import { Editor } from "./editor.js";
import { Game } from "./game.js";
import { boot, fetchModule } from "./modules.js";
import { Output } from "./output.js";
import { Painter } from "./painter.js";
import { downloadProject } from "./project.js";
import { Runner } from "./runner.js";
import { Screening } from "./screening.js";
import { Shelf } from "./shelf.js";
import { watchShelf } from "./shelf-bar.js";
import { openTab, Workshop } from "./workshop.js";

const viewer = new Viewer();
// For the browser's console and the tests, which cannot import from a bundle.
Object.assign(globalThis, { orebit: viewer });
const bots = new Shelf("bot");
const maps = new Shelf("map");
const output = new Output(new Editor(bots), () => openTab("code"));
const painter = new Painter(maps);
if (!maps.names().some((name) => maps.open(name))) painter.startNew();

async function start() {
  const [core, javascript, pack] = await Promise.all([
    fetchModule("core").then((bytes) => compile(bytes, "problem")),
    fetchModule("javascript"),
    fetchModule("levels"),
  ]);
  const [runner, side] = [0, 1].map(() => new Runner({ script: boot.worker, core, javascript }));
  const game = new Game((await runner.run("inspect", pack)) ?? [], bots, maps);
  const screening = new Screening(viewer, core, runner);
  return new Workshop({ viewer, screening, side, game, bots, maps, output, painter });
}

/** @param {Workshop} workshop */
function watchWorkshop(workshop) {
  const run = () => workshop.run();
  /** @type {Record<string, () => unknown>} */
  const buttons = {
    run,
    share: () => workshop.share(),
    "take-rival": () => workshop.takeRival(),
    "own-work": () => workshop.backToOwnWork(),
    "map-play": () => workshop.playOnMap(),
    "bot-download": () => downloadProject(bots.name, bots.text),
    save: () => viewer.match && saveFile(viewer.match.fileName, viewer.match.file()),
  };
  for (const [id, action] of Object.entries(buttons)) part(id).addEventListener("click", action);
  watchShelf("bot", bots, { fresh: () => workshop.newBot(), changed: run });
  watchShelf("map", maps, { fresh: () => painter.startNew(), changed() {} });
  watchControls(viewer, buttons.share);
  watchFiles((file) => workshop.openFile(file));
  addEventListener("hashchange", () => workshop.start());
  /** @param {KeyboardEvent} event */
  const runOnKey = (event) => {
    if (!(event.ctrlKey || event.metaKey) || !["Enter", "s"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    run();
  };
  addEventListener("keydown", runOnKey, { capture: true });
}

const hasUnsaved = () => bots.hasUnsaved || maps.hasUnsaved;
for (const shelf of [bots, maps]) {
  shelf.addEventListener("listed", () => part("unsaved").toggleAttribute("hidden", !hasUnsaved()));
}
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
find("file", HTMLInputElement).accept = ".orb,.wasm,.js,.mjs,.txt,.map";
part("open").title = "Open a bot, a level, a map or a replay, or drop one on the page";

try {
  const workshop = await start();
  watchWorkshop(workshop);
  part("workshop").inert = false;
  await workshop.start();
} catch (error) {
  output.say("No result", "failed");
  if (part("problem").hidden) tell("problem", `The playground cannot start: ${reasonOf(error)}.`);
}
