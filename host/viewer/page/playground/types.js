// Works out which of the SDK's types an expression has, from how its variables were given values.

import { syntaxTree } from "@codemirror/language";
import { readDeclarations } from "./declarations.js";
import { declarations } from "./texts.js";

/** @import { EditorState } from "@codemirror/state" */
/** @import { SyntaxNode } from "@lezer/common" */

export const DECLARED = readDeclarations(declarations);

/** For a function's parameter, whose value cannot be seen. @type {[RegExp, string][]} */
const USUAL_NAMES = [
  [/^_?game$/, "Game"],
  [/^params$/, "Params"],
  [/^(bot|robot|base|runner)$/, "Robot"],
  [/^(enemy|rival|entity)$/, "Entity"],
  [/^(at|place)$/, "Place"],
];
const GIVES_AN_ITEM = ["at", "find", "findLast", "pop", "shift"];
const GIVES_A_LIST = ["filter", "slice", "sort", "toSorted", "reverse", "toReversed", "concat"];
/** A variable can be defined by itself. */
const MAX_DEPTH = 24;

/** @param {string | null} owner A type, or null for the module's exports. @param {string} name */
export function declared(owner, name) {
  return DECLARED.find((it) => it.owner === owner && it.name === name);
}

/** @param {string | null} type */
function itemOf(type) {
  return type?.endsWith("[]") ? type.slice(0, -2) : null;
}

export class Types {
  #state;
  #depth = 0;

  /** @param {EditorState} state */
  constructor(state) {
    this.#state = state;
  }

  /** @param {SyntaxNode | null | undefined} node */
  textOf(node) {
    return node ? this.#state.sliceDoc(node.from, node.to) : "";
  }

  /** @param {SyntaxNode | null | undefined} node @returns {string | null} */
  of(node) {
    if (!node || this.#depth > MAX_DEPTH) return null;
    this.#depth++;
    const type = this.#ofExpression(node);
    this.#depth--;
    return type?.replace(/ \| null$/, "") ?? null;
  }

  /** What a name or a member refers to in the SDK. @param {SyntaxNode} node */
  declarationOf(node) {
    if (node.name !== "MemberExpression") return declared(null, this.textOf(node));
    const owner = this.of(node.firstChild);
    return owner ? declared(owner, this.textOf(node.getChild("PropertyName"))) : undefined;
  }

  /** @param {SyntaxNode} node @returns {string | null | undefined} */
  #ofExpression(node) {
    const first = node.firstChild;
    switch (node.name) {
      case "VariableName":
        return this.#ofVariable(node);
      case "ParenthesizedExpression":
      case "NewExpression":
        return this.of(first?.nextSibling);
      case "AwaitExpression":
        return this.of(node.lastChild)?.replace(/^Promise<(.*)>$/, "$1");
      case "MemberExpression":
        return node.getChild("[") ? itemOf(this.of(first)) : this.declarationOf(node)?.type;
      case "CallExpression": {
        const method = this.textOf(first?.getChild("PropertyName"));
        const list =
          GIVES_A_LIST.concat(GIVES_AN_ITEM).includes(method) && this.of(first?.firstChild);
        if (!list || !itemOf(list)) return this.of(first);
        return GIVES_A_LIST.includes(method) ? list : itemOf(list);
      }
      default:
        return null;
    }
  }

  /** @param {SyntaxNode} use */
  #ofVariable(use) {
    const name = this.textOf(use);
    /** The latest before the use, or else the first. @type {SyntaxNode | undefined} */
    let definition;
    syntaxTree(this.#state).iterate({
      enter: ({ node }) => {
        if (node.name !== "VariableDefinition" || this.textOf(node) !== name) return;
        if (!definition || node.from < use.from) definition = node;
      },
    });
    const known = (definition && this.#ofDefinition(definition)) ?? declared(null, name)?.type;
    if (known || name === "console") return known ?? "Console";
    return USUAL_NAMES.find(([pattern]) => pattern.test(name))?.[1];
  }

  /** @param {SyntaxNode} definition */
  #ofDefinition(definition) {
    const { parent, nextSibling } = definition;
    if (nextSibling?.name === "Equals") return this.of(nextSibling.nextSibling);
    if (nextSibling?.name === "of") return itemOf(this.of(nextSibling.nextSibling));
    if (parent?.name === "ArrayPattern") return itemOf(this.of(parent.nextSibling?.nextSibling));
    if (parent?.name !== "ParamList") return null;
    const owner = parent.parent;
    if (owner?.parent?.name === "ExportDeclaration") {
      const isFirst = parent.getChild("VariableDefinition")?.from === definition.from;
      const isEntry = ["tick", "init"].includes(this.textOf(owner.getChild("VariableDefinition")));
      return isEntry ? (isFirst ? "Game" : "Params") : null;
    }
    const callee = owner?.parent?.name === "ArgList" ? owner.parent.prevSibling : null;
    return callee && (this.declarationOf(callee)?.lends ?? itemOf(this.of(callee.firstChild)));
  }
}
