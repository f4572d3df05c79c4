// What the browser remembers of each world: its seats for good, and for each tab the way that it
// came in. So the operator's token is gone once its tab closes.

import { browserStore, tabStore } from "../storage.js";
import { forgetExplored } from "./explored.js";

/** @import { Entry, Sync } from "./client.js" */
/**
 * A seat has no `world` if an earlier release saved it, and then it is tried in any.
 * @typedef {{ name: string, token: string, sync: Sync, world?: string }} Seat
 */

/** A proxy can serve several worlds from one origin. */
const KEY = `orebit ${new URL(".", location.href).pathname}`;
const WORLD_HEADER = "orebit-world";
const WORLD_TIMEOUT_MILLISECONDS = 5000;

/** The id of the world that last answered at this address. @type {string | undefined} */
let world;

/** Asks which world is at this address now, and says whether the server answered. */
export async function learnWorld() {
  try {
    const signal = AbortSignal.timeout(WORLD_TIMEOUT_MILLISECONDS);
    const response = await fetch(".", { method: "HEAD", cache: "no-store", signal });
    if (response.ok) world = response.headers.get(WORLD_HEADER) ?? undefined;
    return response.ok;
  } catch {
    return false;
  }
}

/** @returns {Seat[]} */
function allSeats() {
  return browserStore.read(KEY) ?? [];
}

/** The seats that may be in this world. The latest used comes first. */
export function savedSeats() {
  return allSeats().filter((seat) => !world || !seat.world || seat.world === world);
}

/** A server takes a name in any letter case. @param {string} name */
export function seatsNamed(name) {
  return savedSeats().filter((seat) => seat.name.toLowerCase() === name.toLowerCase());
}

export function countSeatsElsewhere() {
  return allSeats().length - savedSeats().length;
}

/** Saves a seat that has just been opened, and says whether it is kept. @param {Seat} seat */
export function saveSeat(seat) {
  if (!putFirst(seat)) return false;
  browserStore.write(claimKey(seat.name), null);
  // Asked afresh, since another world may have started at this address while the page was open.
  learnWorld().then((answered) => {
    if (answered && allSeats().some(({ token }) => token === seat.token)) {
      putFirst({ ...seat, world });
    }
  });
  return true;
}

/** @param {Seat} seat */
function putFirst(seat) {
  const others = allSeats().filter(({ token }) => token !== seat.token);
  return browserStore.write(KEY, [seat, ...others]);
}

/** @param {string} token */
export function forgetSeat(token) {
  const others = allSeats().filter((seat) => seat.token !== token);
  browserStore.write(KEY, others);
  forgetExplored(ownerKey(token));
}

/** Tells seats and worlds apart, and opens none. A spectator has no token. @param {string | null} token */
export function ownerKey(token) {
  return `${KEY} ${token?.slice(0, 8).toLowerCase() ?? world}`;
}

/** @param {string} name */
function claimKey(name) {
  return `${KEY} claim ${world} ${name.toLowerCase()}`;
}

/**
 * The secret session to greet with. A newcomer's is kept until its token is saved, since only a
 * request with the same session gets the same seat.
 * @param {Entry} entry @returns {number[]}
 */
export function sessionFor({ identity }) {
  const fresh = [...crypto.getRandomValues(new Uint8Array(16))];
  if (!("Newcomer" in identity)) return fresh;
  const key = claimKey(identity.Newcomer[0]);
  const session = browserStore.read(key) ?? fresh;
  browserStore.write(key, session);
  return session;
}

/** `false` after the tab was disconnected on purpose. @returns {Entry | false | null} */
export function tabEntry() {
  return tabStore.read(`${KEY} ${world}`) ?? tabStore.read(KEY);
}

/** @param {Entry | false} entry */
export function saveTabEntry(entry) {
  tabStore.write(`${KEY} ${world}`, entry);
}
