// The console's replies.

import { copy } from "../actions.js";
import { make, setText } from "../dom.js";
import { chatLine } from "./chat-panel.js";
import { markTab } from "./tabs.js";
import { Transcript } from "./transcript.js";

/** @import { Chat } from "./client.js" */
/** @typedef {{ className: string, text: string } | { chat: Chat } | { link: string }} Entry */

/** A line that is too long to be taken is not shown whole either. */
const MAX_ECHO_CHARS = 2000;

/** @param {string} link */
function copyButton(link) {
  const button = make("button", "", "Copy");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(button.previousElementSibling ?? button);
    setText(button, (await copy(link)) ? "Copied" : "Press Ctrl+C");
  });
  return button;
}

export class ConsolePanel {
  /** @type {Transcript<Entry>} */
  transcript = new Transcript("output", (entry) => {
    if ("chat" in entry) return ["", ...chatLine(entry.chat)];
    if ("text" in entry) return [entry.className, entry.text];
    return [
      "invitation",
      "invitation: ",
      make("span", "", entry.link),
      " ",
      copyButton(entry.link),
    ];
  });

  /** @param {string} className @param {string} text */
  add(className, text) {
    this.transcript.add({ className, text });
    if (className !== "hint") markTab("console");
  }

  /** Shows a line that was typed. @param {string} line */
  echo(line) {
    this.transcript.showLatest();
    const more = line.length > MAX_ECHO_CHARS ? "…" : "";
    this.add("typed", `> ${line.slice(0, MAX_ECHO_CHARS)}${more}`);
  }

  /** @param {string} code */
  showInvitation(code) {
    this.transcript.add({ link: new URL(`.#invitation=${code}`, location.href).href });
    if (/^(localhost|127\.|\[::1\])/.test(location.hostname)) {
      this.add(
        "hint",
        "for a guest on another machine, put the server's public address in the link",
      );
    }
  }
}
