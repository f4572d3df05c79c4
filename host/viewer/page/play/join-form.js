// The form by which one joins, resumes a seat, or watches.

import { find, make, part, setText, tell } from "../dom.js";
import {
  countSeatsElsewhere,
  forgetSeat,
  savedSeats,
  saveTabEntry,
  seatsNamed,
  tabEntry,
} from "./seats.js";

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
/** The entries of the join that is under way, as JSON, to know a repeat of it. */
let underWay = "";
/** Those of them that are still to be tried. @type {Entry[]} */
let untried = [];
/** The tokens that this world has turned away since the page was loaded. @type {Set<string>} */
const refused = new Set();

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
  const isJoining = entry && "Newcomer" in entry.identity;
  if (entry && (isJoining || !invited)) connect(entry);
  else if (seat && entry !== false && !invited) tryEntries(savedEntries(seat.name, seat.sync));
  else openJoinForm(null);
}

/** @param {string | null} why What went wrong, if anything did. */
export function openJoinForm(why) {
  underWay = "";
  showSeats();
  tell("refusal", why);
  tell("join-status", null);
  showFields();
  if (!dialog.open) dialog.showModal();
}

function showSeats() {
  const names = new Set(savedSeats().map(({ name }) => name));
  part("resume").replaceChildren(...[...names].map(seatRow));
  const count = countSeatsElsewhere();
  const seats = count === 1 ? "a seat" : `${count} seats`;
  const text = `Another world was at this address. This browser still keeps ${seats} for it.`;
  tell("elsewhere", count ? text : null);
}

/** @param {string} name */
function seatRow(name) {
  const resume = make("button", "resume", "Resume as ", make("bdi", "", name));
  resume.type = "button";
  resume.addEventListener("click", () => tryEntries(savedEntries(name, syncMode())));
  const isVoid = seatsNamed(name).every(({ token }) => refused.has(token));
  const note = make(
    "span",
    "void hint",
    "The saved token of ",
    make("bdi", "", name),
    " opens no seat.",
  );
  const forget = make("button", "", "Forget");
  forget.type = "button";
  forget.ariaLabel = `Forget ${name}`;
  forget.addEventListener("click", () => {
    if (!confirm(`Forget the token of ${name}? Only the operator can give you another.`)) return;
    for (const { token } of seatsNamed(name)) forgetSeat(token);
    showSeats();
  });
  return make("div", "row", isVoid ? note : resume, forget);
}

/** Has the form no longer offer a seat. @param {string} token */
export function noteRefused(token) {
  refused.add(token);
}

export function closeJoinForm() {
  underWay = "";
  dialog.close();
  field("token").value = "";
  field("invitation").value = "";
  // An invitation is spent, and a reload should resume the seat.
  history.replaceState(null, "", location.pathname + location.search);
}

/** A newcomer first tries the tokens that are saved under its name. @param {Entry} entry */
export function connect(entry) {
  if (!("Newcomer" in entry.identity)) return tryEntries([entry]);
  // A reload carries on with it.
  saveTabEntry(entry);
  tryEntries([...savedEntries(entry.identity.Newcomer[0], entry.sync), entry]);
}

/** @param {string} name @param {Sync} sync @returns {Entry[]} */
function savedEntries(name, sync) {
  return seatsNamed(name).map(({ token }) => ({ identity: { Token: token }, sync }));
}

/** @param {Entry[]} entries */
function tryEntries(entries) {
  if (JSON.stringify(entries) === underWay) return;
  underWay = JSON.stringify(entries);
  untried = entries;
  tell("refusal", null);
  tell("join-status", "Connecting…");
  // Another tab has forgotten the seat.
  if (!tryNextEntry()) openJoinForm(null);
}

/** Says whether there was another. */
export function tryNextEntry() {
  const entry = untried.shift();
  if (entry) enter(entry);
  return Boolean(entry);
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
