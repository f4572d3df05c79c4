// CodeMirror, on the open text of the shelf of bots.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  tooltips,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { clamp, part } from "../dom.js";
import { assistance } from "./assistance.js";

/** @import { Shelf } from "./shelf.js" */

/** @typedef {{ line: number, column: number, message: string }} Mistake */

// Tab is left to move the focus, so that the keyboard is never trapped here.
const KEYS = [
  { key: "Tab", run: acceptCompletion },
  closeBracketsKeymap,
  defaultKeymap,
  searchKeymap,
  historyKeymap,
];

const EXTENSIONS = [
  lintGutter(),
  lineNumbers(),
  history(),
  drawSelection(),
  highlightActiveLine(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  search({ top: true }),
  javascript(),
  assistance,
  syntaxHighlighting(classHighlighter),
  keymap.of(KEYS.flat()),
  tooltips({ parent: part("tooltips") }),
  EditorView.lineWrapping,
  EditorView.darkTheme.of(true),
  EditorView.contentAttributes.of({ "aria-label": "The bot's code" }),
  // A dropped file is for the page to open, and not text to insert.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
];

export class Editor {
  #view = new EditorView({ parent: part("editor") });

  /** @param {Shelf} bots */
  constructor(bots) {
    const keep = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) bots.write(state.doc.toString());
    });
    bots.addEventListener("opened", () => {
      this.#view.setState(EditorState.create({ doc: bots.text, extensions: [EXTENSIONS, keep] }));
    });
  }

  /** Marks a line, or with null none. @param {Mistake | null} mistake */
  mark(mistake) {
    const marks = (mistake ? [mistake] : []).map((it) => {
      const { from, to, text } = this.#lineOf(it);
      const severity = /** @type {const} */ ("error");
      return { from: from + Math.max(0, text.search(/\S/)), to, severity, message: it.message };
    });
    const effects = marks.map(({ from }) => EditorView.scrollIntoView(from, { y: "nearest" }));
    this.#view.dispatch(setDiagnostics(this.#view.state, marks), { effects });
  }

  /** @param {Mistake} mistake */
  goTo(mistake) {
    const { from, to } = this.#lineOf(mistake);
    const anchor = clamp(from + mistake.column - 1, from, to);
    this.#view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#view.focus();
  }

  /** @param {Mistake} mistake */
  #lineOf({ line }) {
    const { doc } = this.#view.state;
    return doc.line(clamp(line, 1, doc.lines));
  }
}
