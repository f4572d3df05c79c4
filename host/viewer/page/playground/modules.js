// The built-in modules, each fetched when it is first needed.

import { part } from "../dom.js";

/**
 * From `src/playground.rs`: each module's address, the bots among them, and the worker's script.
 * @type {{ modules: Record<string, string>, bots: string[], worker: string }}
 */
export const boot = JSON.parse(part("boot").textContent);

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const fetched = new Map();

/** @param {string} name */
export function fetchModule(name) {
  const module = fetched.get(name) ?? download(name);
  fetched.set(name, module);
  module.catch(() => fetched.delete(name));
  return module;
}

/** @param {string} name */
async function download(name) {
  const address = boot.modules[name];
  /** @param {string} cause @returns {never} */
  const fail = (cause) => {
    throw new Error(`cannot fetch ${address.split("?")[0]}: ${cause}`);
  };
  if (location.protocol === "file:") {
    fail("a page on disk may fetch nothing. Put it on a web host, or run `orebit playground`");
  }
  const lost = () => fail("the host does not answer");
  const response = await fetch(address).catch(lost);
  if (!response.ok) fail(`the host answers ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer().catch(lost));
  return isModule(bytes) ? bytes : fail("the host gives something else in its place");
}

/** @param {Uint8Array} bytes */
export function isModule(bytes) {
  return String.fromCharCode(...bytes.subarray(0, 4)) === "\0asm";
}
