/** Talking to the server. */

/** @import { Command, Lobby, NewTable, Notice, Ticket } from "./protocol.js" */

import { keepSecret, recall } from "./memory.js";
import { notify } from "./notice.js";
import { say } from "./words.js";

const LONGEST_WAIT_MS = 2000;
let opening = false;

/**
 * The page has no words until this comes, so all it can do about a failure is ask again.
 * @returns {Promise<Lobby>}
 */
export async function fetchLobby() {
  try {
    return await (await fetch("api/lobby")).json();
  } catch {
    await new Promise((resume) => setTimeout(resume, LONGEST_WAIT_MS));
    return fetchLobby();
  }
}

/**
 * Open a new table and go to it.
 * @param {Partial<NewTable>} wish
 */
export async function openTable(wish) {
  if (opening) return;
  opening = true;
  try {
    const body = JSON.stringify({ ...recall("preferences"), ...wish });
    const response = await fetch("api/tables", { method: "POST", body });
    /** @type {Ticket | { reason: string }} */
    const answer = await response.json();
    if ("reason" in answer) return notify(answer.reason);
    keepSecret(answer.table, answer.secret);
    location.hash = `table/${answer.table}`;
  } catch {
    notify(say("unreachable"));
  } finally {
    opening = false;
  }
}

/**
 * @template C
 * @typedef {C extends unknown ? Omit<C, "id"> : never} Unsent
 */

/** A seat's socket. It reconnects by itself and repeats whatever has not been answered. */
export class Connection {
  /** @type {Map<string, string>} */
  #unanswered = new Map();
  /** @type {WebSocket | null} */
  #socket = null;
  #seated = false;
  #watching = true;
  #closed = false;
  #failures = 0;

  /**
   * @param {string} table
   * @param {string} secret
   * @param {(notice: Notice) => void} onNotice
   */
  constructor(table, secret, onNotice) {
    this.url = new URL(`api/tables/${table}`, location.href).href.replace(/^http/, "ws");
    this.secret = secret;
    this.onNotice = onNotice;
    this.#connect();
  }

  /** @param {Unsent<Command>} command */
  send(command) {
    // The server applies an id only once, so repeating a command is safe.
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const text = JSON.stringify({ ...command, id });
    this.#unanswered.set(id, text);
    if (this.#seated) this.#socket?.send(text);
  }

  /** @param {boolean} on */
  watch(on) {
    this.#watching = on;
    if (this.#seated) this.#socket?.send(JSON.stringify({ type: "watching", on }));
  }

  close() {
    this.#closed = true;
    this.#socket?.close();
  }

  #connect() {
    if (this.#closed) return;
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", secret: this.secret }));
    socket.onmessage = (message) => this.#receive(JSON.parse(message.data));
    socket.onclose = () => {
      this.#seated = false;
      if (this.#closed) return;
      if (this.#failures > 0) notify(say("reconnecting"), { stays: true });
      setTimeout(() => this.#connect(), Math.min(200 * 2 ** this.#failures++, LONGEST_WAIT_MS));
    };
  }

  /** @param {Notice} notice */
  #receive(notice) {
    if (notice.type === "welcome") {
      if (this.#failures > 0) notify("");
      this.#seated = true;
      this.#failures = 0;
      if (!this.#watching) this.watch(false);
      for (const text of this.#unanswered.values()) this.#socket?.send(text);
    } else if (notice.type === "turned-away") {
      this.close();
    } else if (notice.type !== "scene" && notice.id) {
      this.#unanswered.delete(notice.id);
    }
    this.onNotice(notice);
  }
}
