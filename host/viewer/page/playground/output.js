// Under the editor: how the run went, its first mistake, and the whole match's log.

import { grouped, make, part, setText, tell } from "../dom.js";

/** @import { Editor, Mistake } from "./editor.js" */
/** @import { Progress } from "./worker.js" */

const MAX_LINES = 1000;
const MAX_LINE_LENGTH = 400;
const PLACE = /\bbot\.js:(\d+)(?::(\d+))?/;

export class Output {
  #editor;
  #list = part("log");
  #lines = 0;
  /** @type {Mistake | null} */
  #mistake = null;

  /** @param {Editor} editor @param {() => void} showEditor */
  constructor(editor, showEditor) {
    this.#editor = editor;
    part("mistake").addEventListener("click", () => {
      if (!this.#mistake) return;
      showEditor();
      editor.goTo(this.#mistake);
    });
    // The list is one stop for Tab, and the arrows move within it.
    this.#list.addEventListener("keydown", (event) => {
      const row = /** @type {HTMLElement} */ (event.target).closest("li");
      const rows = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling };
      const button = Reflect.get(rows, event.key)?.querySelector("button");
      if (!button) return;
      event.preventDefault();
      button.focus();
      button.click();
    });
  }

  /** @param {string} status */
  clear(status) {
    this.#list.replaceChildren();
    this.#lines = 0;
    this.#mistake = null;
    this.#editor.mark(null);
    tell("mistake", null);
    this.say(status, "busy");
  }

  /** @param {string} status @param {string} state For its colour. */
  say(status, state) {
    setText(part("result"), status);
    part("result").dataset.state = state;
  }

  /**
   * Shows what went wrong, unless something already has.
   * @param {string} message @param {string[]} clues Texts that may give a line of the editor's.
   */
  complain(message, clues = []) {
    if (!part("mistake").hidden) return;
    tell("mistake", message);
    const [, line, column = 1] = clues.join("\n").match(PLACE) ?? [];
    this.#mistake = line ? { line: Number(line), column: Number(column), message } : null;
    this.#editor.mark(this.#mistake);
  }

  /** Adds a seat's lines and faults. @param {Progress} progress @param {number} seat @param {boolean} isInEditor */
  add({ notes, faults }, seat, isInEditor) {
    const logged = notes.flatMap(([writer, { tick, lines }]) =>
      writer === seat ? lines.map((text) => ({ tick, text, kind: "" })) : [],
    );
    const own = faults.filter((fault) => fault.seat === seat);
    for (const { tick, message, frames } of own.slice(0, 1)) {
      // A call that runs out of fuel logs where it was.
      const lastWords = logged.filter((it) => it.tick === tick && /^\s+at /.test(it.text));
      const clues = [message, ...frames, ...lastWords.map(({ text }) => text)];
      this.complain(`On tick ${grouped(tick)}: ${message}`, isInEditor ? clues : []);
    }
    const failed = own.map(({ tick, message }) => ({ tick, text: message, kind: "bad" }));
    const lines = [...logged, ...failed].sort((a, b) => a.tick - b.tick);
    for (const { tick, text, kind } of lines.slice(0, MAX_LINES + 1)) {
      if (this.#lines > MAX_LINES) return;
      const start = text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
      const words = this.#lines < MAX_LINES ? start : "The rest is in the match's Logs panel.";
      const button = make("button", kind, make("span", "tick", `${tick}`), make("span", "", words));
      button.dataset.tick = `${tick}`;
      button.tabIndex = this.#lines++ === 0 ? 0 : -1;
      this.#list.append(make("li", "", button));
    }
  }
}
