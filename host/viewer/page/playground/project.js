// The editor's bot as the folder that `orebit new --lang js` makes.

import { strToU8, zipSync } from "fflate";
import { saveFile } from "../dom.js";
import { fileNameOf } from "./shelf-bar.js";
import { declarations, editorSettings } from "./texts.js";

/** @param {string} name @param {string} source */
export function downloadProject(name, source) {
  const folder = fileNameOf(name);
  const files = {
    "bot.js": source,
    "jsconfig.json": editorSettings,
    ".orebit/orebit.d.ts": declarations,
  };
  const entries = Object.entries(files).map(([path, text]) => [`${folder}/${path}`, strToU8(text)]);
  saveFile(`${folder}.zip`, new Uint8Array(zipSync(Object.fromEntries(entries))));
}
