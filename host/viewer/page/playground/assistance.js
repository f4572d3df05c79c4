// Completion and hover text, from the SDK's declarations.

import { insertCompletionText } from "@codemirror/autocomplete";
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { make } from "../dom.js";
import { DECLARED, Types } from "./types.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { EditorView } from "@codemirror/view" */
/** @import { Declaration } from "./declarations.js" */

/** What is offered after a value of no known type. */
const COMMON_TYPES = ["Robot", "Entity", "Place", "Game"];
const NOT_CODE = /String|Comment|RegExp|Definition/;
const WORD = /^[\w$]*$/;
const IMPORT = /^import\s*\{([^}]*)\}\s*from\s*["']orebit["']/m;

/** @param {Declaration} declaration */
function describe({ owner, signature, doc }) {
  const words = doc.split("`").map((text, i) => (i % 2 ? make("code", "", text) : text));
  const heading = make("code", "signature", owner ? `${owner}.${signature}` : signature);
  return make("div", "declaration", heading, make("p", "", ...words));
}

/** @param {Declaration} declaration @returns {Completion} */
function completionOf(declaration) {
  const { name, signature, isFunction } = declaration;
  return {
    label: name,
    type: isFunction ? "method" : "property",
    detail: signature.startsWith(name) ? signature.slice(name.length) : "",
    info: () => describe(declaration),
  };
}

/**
 * Completes one of the module's exports, and imports it if need be.
 * @param {EditorView} view @param {Completion} completion @param {number} from @param {number} to
 */
function insertExport(view, { label }, from, to) {
  view.dispatch(insertCompletionText(view.state, label, from, to));
  const found = IMPORT.exec(view.state.doc.toString());
  if (found?.[1].match(/\w+/g)?.includes(label)) return;
  const changes = found
    ? { from: found.index + found[0].indexOf("{") + 1, insert: ` ${label},` }
    : { from: 0, insert: `import { ${label} } from "orebit";\n` };
  view.dispatch({ changes });
}

/** @param {CompletionContext} context */
function complete({ state, pos, explicit }) {
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (NOT_CODE.test(node.name)) return null;
  const isDot = node.name === "." || node.name === "?.";
  if ((isDot || node.name === "PropertyName") && node.parent?.name === "MemberExpression") {
    const type = new Types(state).of(node.parent.firstChild);
    const isOwn = /^[A-Z]/.test(state.sliceDoc(node.parent.from, node.parent.from + 1));
    const owners = type ? [type] : isOwn ? [] : COMMON_TYPES;
    const members = DECLARED.filter(({ owner }) => owner && owners.includes(owner));
    return { from: isDot ? pos : node.from, options: members.map(completionOf), validFor: WORD };
  }
  if (node.name !== "VariableName" && !explicit) return null;
  const exports = DECLARED.filter(({ owner }) => !owner);
  const options = exports.map((it) => ({ ...completionOf(it), apply: insertExport }));
  const from = node.name === "VariableName" ? node.from : pos;
  return { from, options: [...options, { label: "console", type: "variable" }], validFor: WORD };
}

const hover = hoverTooltip(({ state }, pos, side) => {
  const node = syntaxTree(state).resolveInner(pos, side);
  const named = node.name === "PropertyName" ? node.parent : /^Variable/.test(node.name) && node;
  const declaration = named && new Types(state).declarationOf(named);
  if (!declaration) return null;
  return {
    pos: node.from,
    end: node.to,
    above: true,
    create: () => ({ dom: describe(declaration) }),
  };
});

export const assistance = [javascriptLanguage.data.of({ autocomplete: complete }), hover];
