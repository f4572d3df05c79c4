// What the SDK's declarations say of each name. They are written one declaration to a line.

/**
 * `type` is a value's, or what a function gives. `lends` is what a function passes to a callback.
 * @typedef {{ name: string, owner: string | null, signature: string, doc: string, type: string,
 *   isFunction: boolean, lends: string | null }} Declaration
 */

const MEMBER = /^(?:readonly |export const |export function )?(\w+)(<.*?>)?(\(.*\))?: (.*);$/;

/** @param {string} text */
export function readDeclarations(text) {
  /** @type {Declaration[]} */
  const declarations = [];
  /** @type {string | null} */
  let owner = null;
  let doc = "";
  for (const line of text.split("\n").map((line) => line.trim())) {
    if (/^\/?\*/.test(line)) {
      doc = `${doc} ${line.replace(/^\/\*\*|\*\/$|^\*/g, "").trim()}`.trim();
      continue;
    }
    const [, keyword, opened] = line.match(/^(?:export )?(interface|class) (\w+)/) ?? [];
    const [, name, generics = "", parameters = "", type] = line.match(MEMBER) ?? [];
    const plain = { owner, doc, isFunction: false, lends: null };
    if (keyword === "class") {
      declarations.push({ ...plain, name: opened, signature: `class ${opened}`, type: opened });
    } else if (name) {
      const signature = `${name}${generics}${parameters}: ${type}`;
      const lends = parameters.match(/\(\w+: (\w+)\) =>/)?.[1] ?? null;
      declarations.push({ ...plain, name, signature, type, isFunction: parameters !== "", lends });
    }
    owner = opened ?? (line === "}" ? null : owner);
    doc = "";
  }
  return declarations;
}
