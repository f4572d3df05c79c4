// The console of a live match: its line, its buttons, and its selection and numbers on the map.

import { Feed, watchLine } from "./console.js";
import { find, part, reasonOf, setText } from "./dom.js";
import { isLast } from "./host-bar.js";
import { watchPastes, watchTab } from "./line-editing.js";

/** @import { Host } from "./host.js" */
/** @import { News } from "./live.js" */
/** @import { Viewer } from "./viewer.js" */

/** Whoever has the console plays in this seat. */
const SEAT = 1;
const MAX_ECHO_CHARACTERS = 200;

export class LiveConsole {
  /** The highest number that the host has given in this match. */
  numbered = 0;
  #viewer;
  #host;
  #output = new Feed("output");
  #field = find("line", HTMLInputElement);
  #maxBytes = 0;
  #hasPlayed = false;
  /** Whether the camera is on an entity that was named, and so stays as the selection changes. */
  #followsOther = false;
  /** Lines must arrive in the order in which they were typed. */
  #sent = Promise.resolve();

  /** @param {Viewer} viewer @param {Host} host */
  constructor(viewer, host) {
    this.#viewer = viewer;
    this.#host = host;
    const enter = watchLine("line", (line) => this.#type(line));
    watchPastes(this.#field, enter);
    watchTab(
      this.#field,
      (body) => host.json("complete", { method: "POST", body }),
      (words) => this.#output.add("hint", words.join("  ")),
    );
    for (const id of ["pause-match", "resume-match", "restart"]) {
      const button = find(id, HTMLButtonElement);
      button.addEventListener("click", () => this.#type(button.value));
    }
    viewer.addEventListener("picked", () => this.#selectChosen());
    this.#keepFocus();
  }

  /** @param {News} news @param {boolean} isNew Whether it is of a match that has just been opened. */
  hear({ console, pace, selected, numbers, notices }, isNew) {
    const viewer = this.#viewer;
    if (isNew) {
      this.numbered = 0;
      this.#followsOther = false;
    }
    this.numbered = numbers.at(-1)?.[1] ?? this.numbered;
    viewer.number(numbers);
    if (selected !== viewer.selected || (isNew && console)) {
      viewer.select(selected);
      if (!(this.#followsOther && viewer.following)) viewer.choose(selected);
    }
    for (const notice of notices) {
      if (notice.kind === "print") this.#output.add("", notice.text);
      if (notice.kind === "follow") this.#follow(notice.id);
    }
    if (!console) return;
    this.#maxBytes = console.maxBytes;
    part("console").hidden = false;
    if (!console.open) this.close("Only the machine that runs the match can type here");
    else if (isLast(pace)) this.close();
    else this.#offer(pace);
    if (isNew && viewer.match) this.#begin();
  }

  close(why = "The host has stopped") {
    Object.assign(this.#field, { disabled: true, placeholder: why });
    part("match-buttons").hidden = true;
  }

  /** @param {News["pace"]} pace */
  #offer(pace) {
    const wasClosed = this.#field.disabled;
    Object.assign(this.#field, { disabled: false, placeholder: "Type a command, or help" });
    if (wasClosed) this.#field.focus({ preventScroll: true });
    part("match-buttons").hidden = false;
    part("pause-match").hidden = pace !== "running";
    part("resume-match").hidden = pace !== "paused" && pace !== "awaitingOrder";
    setText(part("resume-match"), pace === "paused" ? "Resume match" : "Start match");
  }

  /** Opens on the player's robots. The fog is lifted only by choice. */
  #begin() {
    const viewer = this.#viewer;
    if (!this.#hasPlayed) viewer.seeAs(SEAT);
    this.#hasPlayed = true;
    viewer.timeline.toEnd();
    viewer.lookAtSeat(SEAT);
    viewer.openTab("inspect");
  }

  /** @param {string | null} id Or else the selection. */
  #follow(id) {
    const viewer = this.#viewer;
    this.#followsOther = id !== null;
    viewer.choose(id ?? viewer.selected);
    viewer.follow(true);
    viewer.openTab("inspect");
  }

  /** A click on one of the player's entities gives it the orders. */
  #selectChosen() {
    const viewer = this.#viewer;
    const { chosen, match } = viewer;
    if (!match || this.#field.disabled || chosen === viewer.selected) return;
    if (typeof chosen === "string" && match.core.ask("inspect")?.entity?.owner === SEAT) {
      this.#followsOther = false;
      this.#send(`select ${match.numbers.get(chosen) ?? chosen}`);
    } else {
      viewer.follow(false);
    }
  }

  /** What a line does shows at the latest tick. @param {string} line */
  #type(line) {
    const { timeline } = this.#viewer;
    if (!timeline.chasing) timeline.toEnd();
    this.#send(line);
  }

  /** @param {string} body */
  #send(body) {
    const refuse = (/** @type {string} */ why) => this.#output.add("bad", `error: ${why}`);
    // A browser reports a body that is refused half-way as a lost connection.
    if (new Blob([body]).size > this.#maxBytes) {
      this.#output.echo(`${body.slice(0, MAX_ECHO_CHARACTERS)}…`);
      return refuse(`the line is past the limit of ${this.#maxBytes} bytes`);
    }
    this.#output.echo(body);
    this.#sent = this.#sent.then(async () => {
      const sending = this.#host.request("line", { method: "POST", body });
      await sending.catch((error) => refuse(reasonOf(error)));
    });
  }

  /** What is typed after a click is a command, and not a run of shortcuts. Esc leaves the line. */
  #keepFocus() {
    let byMouse = false;
    addEventListener("pointerdown", ({ pointerType }) => {
      byMouse = pointerType === "mouse";
    });
    addEventListener("keydown", (event) => {
      byMouse = false;
      if (event.key === "Enter" && event.target === document.body) this.#field.focus();
    });
    for (const type of ["click", "change"]) {
      addEventListener(type, () => {
        const isFree = document.activeElement === document.body && getSelection()?.type !== "Range";
        if (byMouse && isFree) this.#field.focus({ preventScroll: true });
      });
    }
  }
}
