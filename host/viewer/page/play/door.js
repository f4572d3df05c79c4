// The form by which one joins, resumes a seat, or watches.

import { find, make, part, setText, tell } from "../dom.js";
import { savedSeats, tabEntry } from "./seats.js";

/** @import { Entry, Identity, Sync } from "./client.js" */

const SYNC_HINTS = {
  Predicted: "Your moves show at once, and are pulled back if the server refuses them.",
  Verified: "A move shows when the server has confirmed it.",
  Lockstep: "This page simulates the whole world. Players can only on a trusted server.",
};

const door = find("door", HTMLDialogElement);
const sync = find("sync", HTMLSelectElement);
const field = (/** @type {string} */ id) => find(id, HTMLInputElement);
const syncMode = () => /** @type {Sync} */ (sync.value);

/** @type {(entry: Entry) => void} */
let enter = () => {};

/** Enters as the tab or the browser last did, or else asks how to. @param {typeof enter} onEntry */
export function watchDoor(onEntry) {
  enter = onEntry;
  const form = find("entry", HTMLFormElement);
  form.addEventListener("change", showWay);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    knock({ identity: identity(), sync: syncMode() });
  });
  door.addEventListener("cancel", (event) => event.preventDefault());
  addEventListener("hashchange", readInvitation);

  const [invited, entry, seat] = [readInvitation(), tabEntry(), savedSeats()[0]];
  if (entry) sync.value = entry.sync;
  if (invited || entry === false || !(entry || seat)) openDoor(null);
  else knock(entry ?? { identity: { Token: seat.token }, sync: seat.sync });
}

/** @param {string | null} why What went wrong, if anything did. */
export function openDoor(why) {
  const buttons = savedSeats().map(({ name, token }) => {
    const button = make("button", "", "Resume as ", make("bdi", "", name));
    button.type = "button";
    button.addEventListener("click", () => knock({ identity: { Token: token }, sync: syncMode() }));
    return button;
  });
  part("resume").replaceChildren(...buttons);
  tell("refusal", why);
  tell("knocking", null);
  showWay();
  if (!door.open) door.showModal();
}

export function closeDoor() {
  door.close();
  field("token").value = field("invitation").value = "";
  // An invitation is spent, and a reload should resume the seat.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Entry} entry */
export function knock(entry) {
  tell("refusal", null);
  tell("knocking", "Connecting…");
  enter(entry);
}

function readInvitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (code) field("invitation").value = code;
  return Boolean(code);
}

function way() {
  return ["seat", "token", "watch"].find((name) => field(`way-${name}`).checked);
}

function showWay() {
  for (const label of door.querySelectorAll("label[data-ways]")) {
    const unused = !label.getAttribute("data-ways")?.includes(`${way()}`);
    label.toggleAttribute("hidden", unused);
    label.querySelector("input")?.toggleAttribute("disabled", unused);
  }
  setText(part("sync-hint"), SYNC_HINTS[syncMode()]);
  setText(part("join"), way() === "watch" ? "Watch" : "Join");
}

/** @returns {Identity} */
function identity() {
  const typed = (/** @type {string} */ id) => field(id).value.trim();
  if (way() === "token") return { Token: typed("token") };
  const invitation = typed("invitation") || null;
  return way() === "watch" ? { Spectator: invitation } : { Newcomer: [typed("name"), invitation] };
}
