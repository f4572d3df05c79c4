// The page's handle on a worker, which it replaces if that breaks or stops answering.

import { scriptAddress } from "../dom.js";

/** @import { Jobs, Report } from "./worker.js" */

/** What a worker is made of. @typedef {{ script: string, core: WebAssembly.Module, javascript: Uint8Array }} Parts */

/** How long an old job has to make way for a new one. One call of a script can take far longer. */
const PATIENCE_MILLISECONDS = 1000;

export class Runner {
  #parts;
  #address;
  /** @type {Worker | null} */
  #worker = null;
  #jobs = 0;
  /** @type {{ id: number, post(): void, hear(report: Report): void } | null} */
  #job = null;
  /** Whether the worker may be at work, for someone who no longer waits. */
  #isBusy = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#address = URL.createObjectURL(new Blob([parts.script], { type: "text/javascript" }));
  }

  /**
   * Gives the job's result, or `undefined` if another job has taken its place.
   * @template {keyof Jobs} Kind
   * @param {Kind} kind @param {Jobs[Kind][0]} input @param {(progress: Jobs[Kind][1]) => void} [onProgress]
   * @returns {Promise<Jobs[Kind][2] | undefined>}
   */
  run(kind, input, onProgress) {
    this.#forget();
    const id = ++this.#jobs;
    const post = () => this.#start().postMessage({ id, kind, input });
    if (this.#isBusy) this.#watchdog ??= setTimeout(() => this.#replace(), PATIENCE_MILLISECONDS);
    this.#isBusy = true;
    return new Promise((resolve, reject) => {
      /** @param {Report} report */
      const hear = (report) => {
        if ("progress" in report) onProgress?.(report.progress);
        else if (report.error) reject(new Error(report.error, { cause: report.seat }));
        else resolve(report.result);
      };
      this.#job = { id, post, hear };
      post();
    });
  }

  /** Ends any job, and frees the worker's memory. */
  stop() {
    this.#forget();
    this.#replace();
  }

  #forget() {
    this.#job?.hear({ id: 0 });
    this.#job = null;
  }

  #start() {
    if (this.#worker) return this.#worker;
    const worker = new Worker(scriptAddress(this.#address));
    const { core, javascript } = this.#parts;
    worker.postMessage({ core, javascript });
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#hear(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      const error = "the browser could not keep a worker running";
      if (worker === this.#worker) this.#hear({ id: this.#jobs, error, isBroken: true });
    });
    this.#worker = worker;
    return worker;
  }

  /** @param {Report} report */
  #hear(report) {
    const job = this.#job;
    const isLast = "result" in report || "error" in report;
    if (report.id === job?.id) {
      this.#calm();
      if (isLast) this.#job = null;
      this.#isBusy = !isLast;
      if (isLast || "progress" in report) job.hear(report);
    }
    if (report.isBroken) this.#replace();
  }

  #calm() {
    clearTimeout(this.#watchdog);
    this.#watchdog = undefined;
  }

  #replace() {
    this.#calm();
    this.#worker?.terminate();
    this.#worker = null;
    this.#isBusy = this.#job !== null;
    this.#job?.post();
  }
}
