// Moves bytes between a client and a WebSocket, and opens another when that breaks.

import { reasonOf } from "../dom.js";

/** @import { Client, Notice } from "./client.js" */

const MAX_MESSAGE_BYTES = 64 << 10;
/** The client holds back what would pass the server's limit on rate, so it is asked this often. */
const FLUSH_MILLISECONDS = 50;
const FIRST_RETRY_MILLISECONDS = 250;
const LAST_RETRY_MILLISECONDS = 5000;
/** The server pings once a second, so a socket that is silent for this long is in doubt, and then dead. */
const DOUBT_MILLISECONDS = 4000;
const SILENCE_MILLISECONDS = 30_000;

export class Connection {
  #client;
  #on;
  /** @type {WebSocket | null} */
  #socket = null;
  #ended = false;
  #retries = 0;
  /** By the calendar's clock, since the other stops while the machine sleeps. */
  #times = { opened: 0, heard: 0, retry: 0 };
  #timer = setInterval(() => this.#poll(), FLUSH_MILLISECONDS);

  /**
   * @param {Client} client
   * @param {{ news(notices: Notice[]): void, dropped(why: string | null): void }} on
   */
  constructor(client, on) {
    this.#client = client;
    this.#on = on;
    this.#connect();
  }

  /** Tells what the client has to tell, and sends what it has to send. */
  flush() {
    const notices = this.#client.ask("notices");
    for (const notice of notices) {
      if (notice.kind === "goodbye" && !notice.passing) this.end();
    }
    this.#on.news(notices);
    // Last, since a pong tells the server that a new token has been saved.
    this.#send();
  }

  /** Whether the server should have been heard from by now. */
  get isSilent() {
    return Date.now() - this.#times.heard > DOUBT_MILLISECONDS;
  }

  /** Disconnects for good. */
  end() {
    this.#ended = true;
    clearInterval(this.#timer);
    this.#close();
  }

  #connect() {
    // Relative, so that it works behind a proxy that serves the page under a path.
    const url = new URL("play", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#times.opened = Date.now();
    this.#times.heard = this.#times.opened;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#client.call("connected");
      this.#send();
    };
    // A hidden tab has no frames and few timers, so pings are answered from here.
    socket.onmessage = ({ data }) => {
      this.#times.heard = Date.now();
      try {
        this.#client.call("receive", {}, new Uint8Array(data));
      } catch (error) {
        this.#drop(reasonOf(error));
      }
      this.flush();
    };
    socket.onclose = () => this.#drop(null);
  }

  #send() {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    const bytes = this.#client.call("transmit");
    for (let start = 0; start < bytes.byteLength; start += MAX_MESSAGE_BYTES) {
      this.#socket.send(bytes.slice(start, start + MAX_MESSAGE_BYTES));
    }
  }

  #poll() {
    const now = Date.now();
    if (!this.#socket) {
      const wait = this.#times.retry - now;
      // A longer wait means that the clock was set back.
      if (wait <= 0 || wait > LAST_RETRY_MILLISECONDS) this.#connect();
    } else if (now - this.#times.heard > SILENCE_MILLISECONDS) {
      this.#drop("the connection has gone silent");
    } else {
      this.#send();
    }
  }

  /** @param {string | null} why */
  #drop(why) {
    if (this.#ended) return;
    this.#close();
    this.#client.call("disconnected");
    const now = Date.now();
    // A connection that fails as soon as it is made does not count as having worked.
    if (now - this.#times.opened > LAST_RETRY_MILLISECONDS) this.#retries = 0;
    const wait = Math.min(FIRST_RETRY_MILLISECONDS * 2 ** this.#retries++, LAST_RETRY_MILLISECONDS);
    // At random, so that a server that restarts is not met by all its clients at once.
    this.#times.retry = now + wait * (0.5 + Math.random() / 2);
    this.#on.dropped(why);
  }

  #close() {
    const socket = this.#socket;
    this.#socket = null;
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
