// Starts the page that plays in a live world.

import { part, unpack } from "../dom.js";
import { watchControls } from "./controls.js";
import { watchDoor } from "./door.js";
import { Game } from "./game.js";

/** From `src/page.rs`, in base 64. @type {{ core: string }} */
const boot = JSON.parse(part("boot").textContent);
const core = await WebAssembly.compile(await (await unpack(boot.core)).arrayBuffer());

export const game = new Game();
watchControls(game);
// Each stay gets an instance of its own, so that its memory goes with it.
watchDoor(async (entry) => game.enter(await WebAssembly.instantiate(core), entry));
