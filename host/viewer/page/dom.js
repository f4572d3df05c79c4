// The page is built from elements and text nodes alone, so that users' text stays text.

/**
 * @template {Element} T
 * @param {string} id @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} id */
export function part(id) {
  return find(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** Leaves the same text alone, so that a selection in it lasts. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Leaves the same content alone, for the same reason. @param {Element} parent @param {Node[]} children */
export function setChildren(parent, children) {
  const old = parent.childNodes;
  if (old.length === children.length && children.every((child, i) => child.isEqualNode(old[i]))) {
    return false;
  }
  parent.replaceChildren(...children);
  return true;
}

/** Shows an element with some text, or hides it. @param {string} id @param {string | null} text */
export function tell(id, text) {
  setText(part(id), text ?? "");
  part(id).hidden = !text;
}

/** A button that goes to a tick. @param {number} tick */
export function tickLink(tick) {
  const button = make("button", "tick", `${tick}`);
  button.dataset.tick = `${tick}`;
  return button;
}

/** @param {number | bigint} number */
export function grouped(number) {
  return number.toLocaleString("en");
}

/** @param {number} width @param {number} height */
export function newCanvas(width, height) {
  return contextOf(Object.assign(document.createElement("canvas"), { width, height }));
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** @param {string} base64 */
export function unpack(base64) {
  return fetch(`data:application/octet-stream;base64,${base64}`);
}

/** Hands on each file that is picked with the input `file`, or dropped on the page. @param {(file: File) => void} take */
export function watchFiles(take) {
  const picker = find("file", HTMLInputElement);
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files[0]) take(event.dataTransfer.files[0]);
  });
  part("open").addEventListener("click", () => picker.click());
}

/** The page's own errors are plain ones. No other has words for a user. @param {unknown} error */
export function reasonOf(error) {
  if (error instanceof Error && error.constructor === Error) return error.message;
  console.error(error);
  if (error instanceof WebAssembly.RuntimeError)
    return "the core stopped, most likely for lack of memory";
  if (error instanceof RangeError) return "the browser has too little memory for it";
  return "the browser failed at it, and its developer console has the details";
}

/** Hands the browser a file to download. @param {string} name @param {BlobPart} bytes */
export function saveFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(make("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** An address that the page's policy lets it run. @param {string} url @returns {string} */
export function scriptAddress(url) {
  const policy = { createScriptURL: () => url };
  const checked = Reflect.get(globalThis, "trustedTypes")?.createPolicy("script", policy) ?? policy;
  return checked.createScriptURL("");
}

/**
 * @param {string | Uint8Array<ArrayBuffer>} module The page's own, as bytes or in base 64.
 * @param {string} id Where to say that it cannot run.
 */
export async function compile(module, id) {
  try {
    const bytes = typeof module === "string" ? await (await unpack(module)).arrayBuffer() : module;
    return await WebAssembly.compile(bytes);
  } catch (error) {
    tell(id, "This page needs WebAssembly, which this browser lacks or has turned off.");
    throw error;
  }
}
