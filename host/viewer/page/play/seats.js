// What the browser remembers: its seats for good, and for each tab the way that it came in. So the
// operator's token is gone once its tab closes.

/** @import { Entry, Sync } from "./client.js" */
/** @typedef {{ name: string, token: string, sync: Sync }} Seat */

/** A proxy can serve several worlds from one origin. */
const KEY = `orebit ${new URL(".", location.href).pathname}`;

/** A browser can forbid storage, and then nothing is remembered. @param {() => Storage} storage */
function read(storage) {
  try {
    return JSON.parse(storage().getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** Says whether it is kept. @param {() => Storage} storage @param {unknown} value */
function write(storage, value) {
  try {
    storage().setItem(KEY, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** The latest used comes first. @returns {Seat[]} */
export function savedSeats() {
  return read(() => localStorage) ?? [];
}

/** @param {Seat} seat */
export function saveSeat(seat) {
  const others = savedSeats().filter(({ token }) => token !== seat.token);
  return write(() => localStorage, [seat, ...others]);
}

/** @param {string} token */
export function forgetSeat(token) {
  const others = savedSeats().filter((seat) => seat.token !== token);
  write(() => localStorage, others);
}

/** `false` after the tab was disconnected on purpose. @returns {Entry | false | null} */
export function tabEntry() {
  return read(() => sessionStorage);
}

/** @param {Entry | false} entry */
export function saveTabEntry(entry) {
  write(() => sessionStorage, entry);
}
