// Starts the page that plays in a live world.

import { compile, part } from "../dom.js";
import { watchControls } from "./controls.js";
import { Game } from "./game.js";
import { openJoinForm, watchJoinForm } from "./join-form.js";
import { learnWorld } from "./seats.js";

/** From `src/page.rs`, in base 64. @type {{ core: string }} */
const boot = JSON.parse(part("boot").textContent);
const core = await compile(boot.core, "outcome");

await learnWorld();

const game = new Game();
// For the browser's console and the tests, which cannot import from a bundle.
Object.assign(globalThis, { orebit: game });
watchControls(game);
// Each stay gets an instance of its own, so that its memory goes with it.
watchJoinForm(async (entry) => {
  const instance = await WebAssembly.instantiate(core).catch(() => null);
  if (instance) game.enter(instance, entry);
  else
    openJoinForm("This browser has no memory left for the page. Close some tabs, and try again.");
});
