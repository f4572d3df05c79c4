// The form by which one joins, resumes a seat, or watches.

import { find, make, part, setText, tell } from "../dom.js";
import { savedSeats, tabEntry } from "./seats.js";

/** @import { Entry, Identity, Sync } from "./client.js" */

const SYNC_HINTS = {
  Predicted: "Your moves show at once, and are pulled back if the server refuses them.",
  Verified: "A move shows when the server has confirmed it.",
  Lockstep: "This page simulates the whole world. Players can only on a trusted server.",
};

const dialog = find("join-dialog", HTMLDialogElement);
const sync = find("sync", HTMLSelectElement);
const field = (/** @type {string} */ id) => find(id, HTMLInputElement);
const syncMode = () => /** @type {Sync} */ (sync.value);

/** @type {(entry: Entry) => void} */
let enter = () => {};

/** Enters as the tab or the browser last did, or else asks how to. @param {typeof enter} onEntry */
export function watchJoinForm(onEntry) {
  enter = onEntry;
  const form = find("entry", HTMLFormElement);
  form.addEventListener("change", showFields);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    connect({ identity: identity(), sync: syncMode() });
  });
  dialog.addEventListener("cancel", (event) => event.preventDefault());
  addEventListener("hashchange", readInvitation);

  const invited = readInvitation();
  const entry = tabEntry();
  const seat = savedSeats()[0];
  if (entry) sync.value = entry.sync;
  if (invited || entry === false || !(entry || seat)) openJoinForm(null);
  else connect(entry ?? { identity: { Token: seat.token }, sync: seat.sync });
}

/** @param {string | null} why What went wrong, if anything did. */
export function openJoinForm(why) {
  const buttons = savedSeats().map(({ name, token }) => {
    const button = make("button", "", "Resume as ", make("bdi", "", name));
    button.type = "button";
    button.addEventListener("click", () =>
      connect({ identity: { Token: token }, sync: syncMode() }),
    );
    return button;
  });
  part("resume").replaceChildren(...buttons);
  tell("refusal", why);
  tell("join-status", null);
  showFields();
  if (!dialog.open) dialog.showModal();
}

export function closeJoinForm() {
  dialog.close();
  field("token").value = "";
  field("invitation").value = "";
  // An invitation is spent, and a reload should resume the seat.
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {Entry} entry */
export function connect(entry) {
  tell("refusal", null);
  tell("join-status", "Connecting…");
  enter(entry);
}

function readInvitation() {
  const code = new URLSearchParams(location.hash.slice(1)).get("invitation");
  if (code) field("invitation").value = code;
  return Boolean(code);
}

function joinMethod() {
  return ["seat", "token", "watch"].find((name) => field(`way-${name}`).checked);
}

function showFields() {
  for (const label of dialog.querySelectorAll("label[data-ways]")) {
    const unused = !label.getAttribute("data-ways")?.includes(`${joinMethod()}`);
    label.toggleAttribute("hidden", unused);
    label.querySelector("input")?.toggleAttribute("disabled", unused);
  }
  setText(part("sync-hint"), SYNC_HINTS[syncMode()]);
  setText(part("join"), joinMethod() === "watch" ? "Watch" : "Join");
}

/** @returns {Identity} */
function identity() {
  const typed = (/** @type {string} */ id) => field(id).value.trim();
  if (joinMethod() === "token") return { Token: typed("token") };
  const invitation = typed("invitation") || null;
  return joinMethod() === "watch"
    ? { Spectator: invitation }
    : { Newcomer: [typed("name"), invitation] };
}
