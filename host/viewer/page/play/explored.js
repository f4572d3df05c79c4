// The tiles that each seat has seen. The server sends only those in sight, so the browser keeps the
// rest, in a database: a map can be too large for the store that holds the tokens.

import { fromBase64, toBase64 } from "../base64.js";
import { tabStore } from "../storage.js";

/** @import { Client } from "./client.js" */

const STORE = "explored";
const SAVE_MILLISECONDS = 5000;
/** The most that the tab's store is asked to carry across a reload. */
const MAX_CARRIED_BYTES = 1 << 20;

/** A browser can forbid storage, and then nothing is remembered. */
const opened = openDatabase().catch(() => null);

function openDatabase() {
  /** @type {Promise<IDBDatabase>} */
  const database = new Promise((resolve, reject) => {
    const request = indexedDB.open("orebit");
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  });
  return database;
}

/** Gives the request's result, or nothing if it fails. @param {(store: IDBObjectStore) => IDBRequest} ask */
async function transact(ask) {
  try {
    const transaction = (await opened)?.transaction(STORE, "readwrite");
    if (!transaction) return undefined;
    const request = ask(transaction.objectStore(STORE));
    await new Promise((done) => Object.assign(transaction, { oncomplete: done, onabort: done }));
    return request.result;
  } catch {
    return undefined;
  }
}

/** @param {string} key */
export function forgetExplored(key) {
  transact((store) => store.delete(key));
}

export class ExploredMap {
  /** Set once the client has what was kept, which it would otherwise overwrite. @type {{ key: string, client: Client } | null} */
  #owner = null;
  #savedTick = -1;
  #opening = 0;

  constructor() {
    setInterval(() => this.save(), SAVE_MILLISECONDS);
    addEventListener("pagehide", () => this.#carry());
  }

  /** Gives a client what its seat saw before, and keeps what it sees. @param {string} key @param {Client} client */
  async open(key, client) {
    this.close();
    const opening = this.#opening;
    const kept = await transact((store) => store.get(key));
    if (opening !== this.#opening) return;
    /** @type {string | null} */
    const carried = tabStore.read(`${key} map`);
    tabStore.write(`${key} map`, null);
    try {
      // The newer one first, since a client keeps the tiles that it has.
      if (carried) client.call("recall", {}, fromBase64(carried));
      if (kept) client.call("recall", {}, new Uint8Array(kept));
    } catch {
      // What is damaged is only explored again.
    }
    this.#owner = { key, client };
    this.#savedTick = -1;
  }

  save() {
    if (!this.#owner) return;
    const { key, client } = this.#owner;
    const { tick } = client.ask("status");
    if (tick === this.#savedTick) return;
    this.#savedTick = tick;
    const bytes = client.call("explored");
    transact((store) => store.put(bytes, key));
  }

  /** The database may drop what a closing page writes, but the tab's store takes it at once. */
  #carry() {
    if (!this.#owner) return;
    const bytes = new Uint8Array(this.#owner.client.call("explored"));
    if (bytes.length > MAX_CARRIED_BYTES) return;
    const text = toBase64(bytes);
    tabStore.write(`${this.#owner.key} map`, text);
  }

  /** Keeps no more. */
  close() {
    this.#owner = null;
    this.#opening++;
  }
}
