// The game that an exported site's viewer is to show. `src/site.rs` is the other side.

import { make, scriptAddress, unpack } from "./dom.js";

/** Loads the replay that the address names, as in `?game=0123456789abcdef`. */
export async function loadSiteGame() {
  const id = new URLSearchParams(location.search).get("game") ?? "";
  if (!/^\w+$/.test(id)) throw new Error("the address names no game. Pick one from the results");
  const script = make("script", "");
  await new Promise((done) => {
    Object.assign(script, { onload: done, onerror: done, src: scriptAddress(`${id}.js`) });
    document.head.append(script);
  });
  const replay = Reflect.get(globalThis, "orebitReplay");
  if (!/^[\w+/]+=*$/.test(replay ?? "")) {
    throw new Error("this site does not have the game. Pick another from the results");
  }
  return (await unpack(replay)).blob();
}
