/** The ways in: the code, the QR code and the links. */

/** @import { Roster } from "../protocol.js" */
/** @import { Visit } from "../visit.js" */

import { button, html, redraw, toggle } from "../dom.js";
import { recall } from "../memory.js";
import { letPhonesJoin, linkTo } from "../server.js";
import { say } from "../words.js";
import { bare, copyButton, qrCode, spaced } from "./share.js";

export class Invite {
  element = html("section", { class: "invite" });
  #asked = "";
  /** @type {ReturnType<typeof linkTo> | null} */
  #link = null;

  /**
   * @param {Visit} visit
   * @param {{ toRead?: boolean }} [options] for a screen that is read and not touched
   */
  constructor(visit, { toRead = false } = {}) {
    this.visit = visit;
    this.toRead = toRead;
  }

  /** @param {Roster} roster */
  async show({ code, address, locked, hosting, real_cards }) {
    const asked = `${address} ${code}`;
    if (asked !== this.#asked) this.#link = code ? linkTo(`join/${code}`) : null;
    this.#asked = asked;
    const link = await this.#link;
    if (asked !== this.#asked) return;
    redraw(this.element, [link, locked, hosting], () => [
      ...(link && code && !locked ? this.#ways(link, code, address, real_cards) : []),
      locked && html("p", { class: "note" }, say("locked_note")),
      locked && !this.toRead && this.#tvLink(),
      hosting && !this.toRead && this.#lock(locked),
    ]);
  }

  /**
   * @param {{ url: string, qr: string[] | null }} link
   * @param {string} code
   * @param {string | null} address
   * @param {boolean} toFollow
   */
  #ways({ url, qr }, code, address, toFollow) {
    const words = html(
      "div",
      { class: "way-in" },
      html("p", {}, say(toFollow ? "bank.follow" : "open"), " ", html("b", {}, bare(url))),
      html("p", {}, say("and_type")),
      html("p", { class: "code" }, spaced(code)),
    );
    const card = html("div", { class: "ticket" }, qr && qrCode(qr), words);
    if (this.toRead) return [card];
    const links = html(
      "div",
      { class: "row" },
      html("a", { class: "big plain", href: url, target: "_blank" }, say("invite_link")),
      copyButton(url),
      this.#tvLink(),
    );
    return [card, ...(address ? [] : onlyHere()), links];
  }

  #tvLink() {
    const attributes = { class: "big plain", href: `#tv/${this.visit.id}`, target: "_blank" };
    return html("a", attributes, say("tv_view"));
  }

  /** @param {boolean} locked */
  #lock(locked) {
    return toggle(say("lock"), say("lock_note"), locked, (on) =>
      this.visit.send({ type: "adjust", locked: on }),
    );
  }
}

function onlyHere() {
  if (!recall("owner")) return [html("p", { class: "note" }, say("only_here_guest"))];
  return [
    button("big", () => letPhonesJoin(true), say("let_phones")),
    html("p", { class: "note" }, say("only_here")),
  ];
}
