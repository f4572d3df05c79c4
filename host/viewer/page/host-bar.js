// The bar that gives the host's word on its match, and the box for its errors.

import { part, setText, tell } from "./dom.js";

/** @typedef {keyof typeof PACES} Pace */

/** For each `Pace` of `src/feed.rs`: its name, and its class. */
const PACES = {
  running: ["Live", "good"],
  awaitingOrder: ["Starts with your first order", ""],
  paused: ["Match paused", ""],
  over: ["Match over", ""],
  quit: ["Match quit", "bad"],
  failed: ["Stopped by an error", "bad"],
};

/** @param {string} text @param {string} className @param {string} news */
function showStatus(text, className, news) {
  part("host").hidden = false;
  part("status").className = className;
  setText(part("status"), text);
  setText(part("news"), news);
  part("news").title = news;
}

/** Whether the host has said that it is leaving. @param {Pace} pace */
export function isLast(pace) {
  return pace === "quit" || pace === "failed";
}

/** @param {Pace} pace @param {string} news */
export function showPace(pace, news) {
  const [text, className] = PACES[pace];
  showStatus(text, className, isLast(pace) ? "The host has stopped." : news);
}

/** For a host that has gone without a word. @param {boolean} hasStopped */
export function showHostStopped(hasStopped) {
  if (hasStopped) showStatus("The host has stopped", "bad", "");
  else part("host").hidden = true;
}

/** A box that was closed opens again only for other errors. @param {string | null} errors @param {string | null} warnings */
export function showErrors(errors, warnings) {
  const isNew = part("errors").textContent !== (errors ?? "");
  tell("errors", errors);
  tell("warnings", warnings);
  if (isNew) openErrors(true);
}

/** @param {boolean} isOpen */
export function openErrors(isOpen) {
  const hasErrors = !part("errors").hidden;
  part("host-error").hidden = !(hasErrors && isOpen);
  part("show-errors").hidden = !hasErrors || isOpen;
  part("host-error").scrollTop = 0;
}
