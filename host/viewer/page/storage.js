// The browser's two small stores. It can forbid them, and then nothing is remembered.

class Store {
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {string} key */
  read(key) {
    try {
      return JSON.parse(this.#storage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  keys() {
    try {
      return Object.keys(this.#storage());
    } catch {
      return [];
    }
  }

  /** Says whether it is kept. `null` removes it. @param {string} key @param {unknown} value */
  write(key, value) {
    try {
      if (value === null) this.#storage().removeItem(key);
      else this.#storage().setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** It lasts. */
export const browserStore = new Store(() => localStorage);
/** It outlasts a reload, but not the tab. */
export const tabStore = new Store(() => sessionStorage);
