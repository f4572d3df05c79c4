// The Chat tab. A message is always in one place: in the field, on its way, or among those said.

import { watchLine } from "../console.js";
import { find, make, part, setChildren, tell } from "../dom.js";
import { sentence } from "./panels.js";
import { markTab } from "./tabs.js";
import { Transcript } from "./transcript.js";

/** @import { Chat, Scope, Status } from "./client.js" */

/** @param {Chat} chat */
export function chatLine({ scope, from, text }) {
  const whom =
    typeof scope === "string"
      ? { Local: "nearby", Global: "to all" }[scope]
      : `to ${scope.Remote.join(", ")}`;
  const said = make("bdi", "said", text);
  return [make("bdi", "from", from), " ", make("small", "", make("bdi", "", whom)), " ", said];
}

export class ChatPanel {
  /** @type {Transcript<Chat>} */
  transcript = new Transcript("chat", (chat) => ["", ...chatLine(chat)]);
  #field = find("say", HTMLInputElement);
  /** What was sent from the field, and not from the console, until it is heard or refused. @type {string[]} */
  #sent = [];

  /** @param {(scope: Scope, text: string) => void} send */
  constructor(send) {
    const menu = find("scope", HTMLSelectElement);
    const to = find("to", HTMLInputElement);
    const offerNames = () => to.toggleAttribute("hidden", menu.value !== "Remote");
    menu.addEventListener("change", offerNames);
    offerNames();
    watchLine("say", (text) => {
      const names = to.value.split(",").flatMap((name) => name.trim() || []);
      if (menu.value === "Remote" && names.length === 0) {
        tell("unsaid", "Name those who are to hear it.");
        to.focus();
        return false;
      }
      tell("unsaid", null);
      this.#sent.push(text.toWellFormed());
      this.transcript.showLatest();
      const scope = menu.value === "Remote" ? { Remote: names } : menu.value;
      // Once the field is cleared, since a message can be handed back at once.
      queueMicrotask(() => send(/** @type {Scope} */ (scope), text));
      return true;
    });
  }

  /** @param {Chat} chat @param {boolean} isOwn */
  hear({ scope, from, text }, isOwn) {
    this.transcript.add({ scope, from, text });
    if (isOwn) this.#takeSent(text);
    else markTab("chat");
  }

  /** Puts a message back in the field, with the reason beside it. @param {string} text @param {string} why */
  handBack(text, why) {
    if (!this.#takeSent(text)) return;
    const where = this.#field.value ? " The up arrow recalls it." : "";
    this.#field.value ||= text;
    tell("unsaid", `${sentence(why)}${where}`);
  }

  /** @param {Status} status */
  showUnsent({ unsent, live }) {
    const state = live ? "sending" : "waits for the connection";
    const lines = unsent.map(({ text }) =>
      make("div", "", make("small", "", state), " ", make("bdi", "", text)),
    );
    setChildren(part("unsent"), lines);
  }

  /** Says whether it was there. @param {string} text */
  #takeSent(text) {
    const place = this.#sent.indexOf(text);
    if (place >= 0) this.#sent.splice(place, 1);
    return place >= 0;
  }
}
