// The browser's WebAssembly engine, as `viewer-module/src/playground/browser.rs` imports it.
//
// A script gets no import but those that lead back into the core's sandbox.

import { Core } from "../core.js";

/** @typedef {[module: string, name: string, signature: string]} Link */
/** @typedef {{ module: WebAssembly.Module, links: Link[] }} Compiled */
/** @typedef {{ exports: WebAssembly.Exports, memory: WebAssembly.Memory, counters: WebAssembly.Global[] }} Instance */

const COUNTERS = ["orebit:fuel", "orebit:stack", "orebit:pages"];
const MAX_PARAMETERS = 9;
const RETURNED = 0;
const ENDED = 1;
/** How Chromium, Firefox and Safari word each trap, in the order of the codes that follow. */
const TRAPS = [
  /unreachable/i,
  /memory access|^index out of bounds|data segment/i,
  /table index|table access|bounds call_indirect|element segment/i,
  /null function|call to null|null table entry/i,
  /signature/i,
  /by zero/i,
  /overflow|unrepresentable|trunc/i,
  /invalid conversion/i,
];

// Chromium's own limit would cut a script's backtrace short.
Error.stackTraceLimit = 100;

const decoder = new TextDecoder();
const number = new DataView(new ArrayBuffer(8));

/** @param {number | bigint} value @param {string} type */
function toBits(value, type) {
  if (type !== "f64") return BigInt(type === "i32" ? Number(value) >>> 0 : value);
  number.setFloat64(0, Number(value));
  return number.getBigInt64(0);
}

/** @param {bigint} bits @param {string | undefined} type */
function fromBits(bits, type) {
  number.setBigInt64(0, bits);
  return type === "i64" ? bits : type === "f64" ? number.getFloat64(0) : number.getInt32(4);
}

/** The innermost functions of an error's stack, up to the first that is not WebAssembly. @param {Error} error */
function framesOf({ stack = "" }) {
  const lines = stack.split("\n").map((line) => line.match(/wasm-function\[(\d+)\]/)?.[1]);
  const inner = lines.slice(lines.findIndex(Boolean)).concat(undefined);
  return inner.slice(0, inner.indexOf(undefined)).map(Number);
}

/** Starts a core that can run scripts. `clock.scripts` adds up their time. @param {WebAssembly.Module} module */
export async function startEngine(module) {
  /** Modules and instances, by handle. @type {Map<number, any>} */
  const held = new Map();
  let handles = 0;
  const clock = { scripts: 0 };
  let isInImport = false;
  let isEnded = false;
  /** @type {number[]} */
  let frames = [];

  /** @param {Compiled | Instance} thing */
  const hold = (thing) => {
    held.set(++handles, thing);
    return handles;
  };
  /** @param {number} handle @returns {Instance} */
  const instance = (handle) => held.get(handle);
  /** @param {WebAssembly.Memory} memory @param {number} start @param {number} length */
  const bytesOf = (memory, start, length) =>
    new Uint8Array(memory.buffer, start >>> 0, length >>> 0);
  /** @param {number} start @param {number} length @returns {Uint8Array<ArrayBuffer>} */
  const own = (start, length) => bytesOf(core.exports.memory, start, length);

  /** @param {string} signature @param {number} place */
  function importOf(signature, place) {
    const [parameters, result] = signature.split(" -> ");
    const types = parameters.match(/\w+/g) ?? [];
    return (/** @type {(number | bigint)[]} */ ...values) => {
      const bits = Array(MAX_PARAMETERS).fill(0n);
      for (const [i, type] of types.entries()) bits[i] = toBits(values[i], type);
      isInImport = true;
      const answer = core.exports.serve(place, ...bits);
      isInImport = false;
      if (isEnded) throw new WebAssembly.RuntimeError("an import ended the call");
      return fromBits(answer, result);
    };
  }

  /** The code of a call's failure. Anything but the script's own doing is thrown on. @param {unknown} error */
  function judge(error) {
    if (isInImport || !(error instanceof WebAssembly.RuntimeError)) throw error;
    frames = framesOf(error);
    if (isEnded) return ENDED;
    const trap = TRAPS.findIndex((words) => words.test(error.message));
    if (trap < 0) throw error;
    return ENDED + 1 + trap;
  }

  /** @type {Record<string, (...args: any[]) => unknown>} */
  const browser = {
    compile: (wasm, length, links, linksLength) =>
      hold({
        module: new WebAssembly.Module(own(wasm, length)),
        links: JSON.parse(decoder.decode(own(links, linksLength))),
      }),
    instantiate(handle) {
      /** @type {Compiled} */
      const { module, links } = held.get(handle);
      /** @type {WebAssembly.Imports} */
      const imports = {};
      for (const [place, [from, name, signature]] of links.entries()) {
        imports[from] = { ...imports[from], [name]: importOf(signature, place) };
      }
      const { exports } = new WebAssembly.Instance(module, imports);
      const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
      const counters = COUNTERS.map((name) => /** @type {WebAssembly.Global} */ (exports[name]));
      return hold({ exports, memory, counters });
    },
    release: (handle) => held.delete(handle),
    call(handle, name, length) {
      const entry = instance(handle).exports[decoder.decode(own(name, length))];
      const start = performance.now();
      isEnded = false;
      try {
        /** @type {() => void} */ (entry)();
        return RETURNED;
      } catch (error) {
        return judge(error);
      } finally {
        clock.scripts += performance.now() - start;
      }
    },
    end_call() {
      isEnded = true;
    },
    frame: (depth) => frames[depth] ?? -1,
    counter: (handle, which) => instance(handle).counters[which].value,
    set_counter(handle, which, value) {
      instance(handle).counters[which].value = value;
    },
    memory_size: (handle) => instance(handle).memory.buffer.byteLength,
    read: (handle, start, out, length) =>
      own(out, length).set(bytesOf(instance(handle).memory, start, length)),
    write: (handle, start, bytes, length) =>
      bytesOf(instance(handle).memory, start, length).set(own(bytes, length)),
  };
  /** @type {Core} */
  const core = await Core.start(module, browser);
  return { core, clock };
}
