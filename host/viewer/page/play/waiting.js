// Says why the map is empty or stands still.

import { grouped } from "../dom.js";

/** @import { Status, Welcome } from "./client.js" */

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Status} status @param {Welcome} welcome @returns {string | null} */
export function explainWait({ wait, live, paused, rate, hasFleet }, { role, delay }) {
  if (typeof wait === "object" && wait && "Delay" in wait) {
    const when = paused ? "but the world is paused" : `in about ${Math.ceil(wait.Delay / rate)} s`;
    const behind = `Spectators are ${counted(delay, "tick")} behind.`;
    return `${behind} The picture starts after ${grouped(wait.Delay)} more, ${when}.`;
  }
  if (!live) return null;
  const isEmpty = role === "Player" && !hasFleet;
  if (!paused) return isEmpty ? "You have nothing on the map." : null;
  if (wait === "Countdown") return "Everyone is here. The match starts in a moment.";
  if (typeof wait === "object" && wait) {
    return `The match starts when ${counted(wait.Players, "more player")} ${wait.Players === 1 ? "has" : "have"} joined.`;
  }
  if (role === "Operator") return "The world is paused. Type resume or step.";
  if (!wait) return "The world is paused.";
  const what = isEmpty ? "You have nothing on the map" : "Orders wait";
  return `The world is paused. ${what} until the operator resumes it.`;
}
