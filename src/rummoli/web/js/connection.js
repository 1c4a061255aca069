/** A table's socket. It reconnects by itself and repeats whatever has not been answered. */

/** @import { Command, Gesture, Notice } from "./protocol.js" */

import { notify } from "./notice.js";
import { whyNoSocket } from "./server.js";
import { say } from "./words.js";

const PROTOCOL = 1;
const LONGEST_WAIT_MS = 2000;
// A socket can die without closing, as when a phone sleeps or leaves the Wi-Fi.
const PING_MS = 10_000;
const ANSWER_MS = 6000;
const ON_WAKING_MS = 2500;
const WAKINGS = ["visibilitychange", "resume", "pageshow", "online"];

/**
 * @template C
 * @typedef {C extends unknown ? Omit<C, "id"> : never} Unsent
 */

export class Connection {
  /** @type {Map<string, { text: string, settle: (reason: string | null) => void }>} */
  #unanswered = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #watching = true;
  #failures = 0;
  #suspicions = 0;
  #retry = 0;
  #deadline = 0;
  #life = new AbortController();
  #pulse = 0;

  /**
   * @param {string} table
   * @param {string | null} secret
   * @param {(notice: Notice) => void} onNotice
   */
  constructor(table, secret, onNotice) {
    this.table = table;
    this.secret = secret;
    this.onNotice = onNotice;
    const options = { signal: this.#life.signal, capture: true };
    for (const type of WAKINGS) addEventListener(type, () => this.#check(ON_WAKING_MS), options);
    this.reconnect();
  }

  /**
   * @param {Unsent<Command>} command
   * @returns {Promise<string | null>} why it was refused, or null once it is saved
   */
  send(command) {
    // The server applies an id only once, so repeating a command is safe.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const text = JSON.stringify({ ...command, id });
    this.#write(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle }));
  }

  /** @param {Gesture} gesture */
  gesture(gesture) {
    if (gesture.type === "watching") this.#watching = gesture.on;
    this.#write(JSON.stringify(gesture));
  }

  close() {
    this.#life.abort();
    this.#letGo();
  }

  reconnect() {
    this.#letGo();
    const url = new URL(`api/tables/${this.table}`, location.href).href.replace(/^http/, "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    socket.onopen = () => {
      this.#suspicions = 0;
      const hello = { type: "hello", protocol: PROTOCOL, language: document.documentElement.lang };
      socket.send(JSON.stringify({ ...hello, secret: this.secret }));
    };
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = () => this.#lost();
    this.#expectWithin(2 * ANSWER_MS);
  }

  /** Nothing that the old socket does from now on can disturb the next. */
  #letGo() {
    clearTimeout(this.#retry);
    clearTimeout(this.#pulse);
    this.#heard();
    this.#welcomed = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #lost() {
    this.#letGo();
    const wait = Math.min(200 * 2 ** this.#failures, LONGEST_WAIT_MS);
    this.#retry = setTimeout(() => this.reconnect(), wait);
    if (this.#failures++ > 0) this.#explain();
  }

  /** A server that has just come back also answers before it takes a socket, but only once. */
  async #explain() {
    if (this.#suspicions < 2) notify(say("reconnecting"), { stays: true });
    const reason = await whyNoSocket(this.table);
    if (this.#welcomed || this.#life.signal.aborted) return;
    this.#suspicions = reason ? this.#suspicions + 1 : 0;
    if (reason && this.#suspicions >= 2) notify(reason, { stays: true });
  }

  /** @param {number} ms */
  #check(ms) {
    if (!this.#welcomed) return;
    this.#write(JSON.stringify({ type: "ping" }));
    this.#expectWithin(ms);
  }

  /** @param {string} text */
  #write(text) {
    if (this.#welcomed) this.#socket?.send(text);
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    this.#deadline ||= setTimeout(() => this.#lost(), ms);
  }

  #heard() {
    clearTimeout(this.#deadline);
    this.#deadline = 0;
  }

  /** @param {Notice} notice */
  #receive(notice) {
    this.#heard();
    clearTimeout(this.#pulse);
    this.#pulse = setTimeout(() => this.#check(ANSWER_MS), PING_MS);
    if (notice.type === "welcome" && !this.#welcomed) {
      if (this.#failures > 1) notify("");
      this.#welcomed = true;
      this.#failures = 0;
      if (!this.#watching) this.gesture({ type: "watching", on: false });
      for (const { text } of this.#unanswered.values()) this.#write(text);
    } else if (notice.type === "secret") {
      this.secret = notice.secret;
    } else if (notice.type === "turned-away") {
      this.close();
    } else if ((notice.type === "done" || notice.type === "refused") && notice.id) {
      this.#unanswered.get(notice.id)?.settle(notice.type === "done" ? null : notice.reason);
      this.#unanswered.delete(notice.id);
      return;
    }
    this.onNotice(notice);
  }
}
