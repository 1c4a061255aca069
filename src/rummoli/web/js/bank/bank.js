/** The banker's side of a table with real cards: entering what happened, and undoing it. */

/** @import { Child } from "../dom.js" */
/** @import { BankEntry, Banking, Scene } from "../protocol.js" */
/** @import { Visit } from "../visit.js" */

import { withSuits } from "../art.js";
import { popUp } from "../dialog.js";
import { button, html, redraw, setAttributes } from "../dom.js";
import { notify } from "../notice.js";
import { say } from "../words.js";
import { counter, whoOf } from "./asking.js";

const MOST_CARDS = 18;
const NOBODY = -1;

export class Bank {
  /**
   * @param {Visit} visit
   * @param {HTMLElement} element for its buttons
   * @param {Scene} scene
   * @param {Banking} banking
   */
  constructor(visit, element, scene, banking) {
    this.visit = visit;
    this.element = element;
    this.scene = scene;
    this.banking = banking;
  }

  /**
   * @param {Scene} scene
   * @param {Banking} banking
   */
  show(scene, banking) {
    this.scene = scene;
    this.banking = banking;
    const kinds = ["widow", "stakes", "fine"].filter((kind) => banking.may_enter.includes(kind));
    redraw(this.element, kinds, () => [
      ...kinds.map((kind) => button("big plain", () => this.begin(kind), say(`bank.${kind}`))),
      button("big plain", () => this.undo(), say("bank.undo")),
    ]);
  }

  get #players() {
    return this.scene.seats.flatMap((who, seat) => (who.eliminated ? [] : [{ ...who, seat }]));
  }

  /** @param {string} kind */
  begin(kind) {
    if (kind === "ante" || kind === "finish") {
      this.visit.send({ type: "enter", turn: this.banking.turn, entry: { kind } });
    } else if (kind === "win") this.tap("centre");
    else if (kind === "widow") this.#widow();
    else if (kind === "stakes") this.#stakes();
    else if (kind === "fine") this.#fine();
    else this.#cardsLeft();
  }

  /** @param {string} name a pot's */
  tap(name) {
    const { may_enter, final } = this.banking;
    const pot = this.scene.pots.find((pot) => pot.name === name);
    if (!pot || !may_enter.includes("win")) return notify(say("bank.ante_first"));
    if (name === "centre" && may_enter.includes("cards-left")) return this.#cardsLeft();
    if (!pot.chips && !(final && name === "centre")) return notify(say("bank.empty"));
    const who = whoOf(say("bank.winners"), this.#players, "checkbox");
    const title = say("bank.who_won", { pot: pot.label });
    this.#ask(title, [who.element], say("bank.pay", { n: pot.chips }), () => ({
      kind: "win",
      pot: name,
      winners: who.chosen(),
    }));
  }

  #widow() {
    const buyers = this.#players.filter(({ dealer }) => !dealer);
    const who = whoOf(say("bank.buyer"), buyers, "radio");
    const price = counter(say("bank.price"), 1, Math.max(...buyers.map(({ chips }) => chips)));
    this.#ask(say("bank.widow"), [who.element, price.element], say("bank.enter"), () => {
      const [seat] = who.chosen();
      return seat === undefined ? null : { kind: "widow", seat, chips: Number(price.input.value) };
    });
  }

  #stakes() {
    const { stake_limit } = this.banking;
    const counters = this.#countEach(({ chips }) => Math.min(stake_limit, chips), 1);
    this.#ask(say("bank.stakes"), counters.elements, say("bank.enter"), () => ({
      kind: "stakes",
      chips: counters.numbers(),
    }));
  }

  #fine() {
    const who = whoOf(say("bank.fined"), this.#players, "radio");
    this.#ask(say("bank.fine"), [who.element], say("bank.enter"), () => {
      const [seat] = who.chosen();
      return seat === undefined ? null : { kind: "fine", seat };
    });
  }

  #cardsLeft() {
    const players = this.#players;
    const counters = this.#countEach(() => MOST_CARDS, 1);
    const choices = [...players, { seat: NOBODY, name: say("bank.blocked") }];
    const who = whoOf(say("bank.who_out"), choices, "radio", () => {
      for (const [n, element] of counters.elements.entries()) {
        element.hidden = who.chosen()[0] === players[n]?.seat;
      }
    });
    const counts = [html("h3", {}, say("bank.cards_left")), ...counters.elements];
    const parts = [who.element, ...(this.banking.counts_cards ? counts : [])];
    this.#ask(say("bank.play_over"), parts, say("bank.enter"), () => {
      const [out] = who.chosen();
      if (out === undefined) return null;
      const cards = counters.numbers().map((n) => (this.banking.counts_cards ? n : 0));
      return { kind: "cards-left", out: out === NOBODY ? null : out, cards };
    });
  }

  /**
   * @param {(player: { chips: number }) => number} most
   * @param {number} usual
   */
  #countEach(most, usual) {
    const all = new Map(
      this.#players.map((who) => [
        who.seat,
        counter(who.name, Math.min(usual, most(who)), most(who)),
      ]),
    );
    return {
      elements: [...all.values()].map(({ element }) => element),
      numbers: () => this.scene.seats.map((_, seat) => Number(all.get(seat)?.input.value ?? 0)),
    };
  }

  /**
   * @param {string} title
   * @param {Child[]} parts
   * @param {string} action
   * @param {() => BankEntry | null} read null while no player is chosen
   */
  #ask(title, parts, action, read) {
    const { turn } = this.banking;
    popUp(this.element, title, (close) => {
      const fault = html("p", { class: "fault", "aria-live": "assertive" });
      const submit = html("button", { class: "big" }, action);
      const form = html("form", { class: "bank-form" }, ...parts, fault, submit);
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        const entry = read();
        submit.disabled = true;
        fault.textContent = entry
          ? await this.visit.ask({ type: "enter", turn, entry })
          : say("bank.choose_first");
        submit.disabled = false;
        if (!fault.textContent) close();
      });
      return [form];
    });
  }

  undo() {
    const { entries, turn } = this.banking;
    popUp(this.element, say("bank.entries"), (close) => {
      const rows = entries.map((entry, line) => {
        const strike = async () => (await this.visit.send({ type: "undo", turn, line })) && close();
        const undo = button("big plain", strike, say("bank.undo"));
        setAttributes(undo, { "aria-label": say("bank.undo_entry", { entry }) });
        return html("li", {}, html("span", {}, ...withSuits(entry)), undo);
      });
      const list = html("ol", { class: "saved entries" }, ...rows.reverse());
      return [rows.length ? list : html("p", {}, say("bank.nothing_entered"))];
    });
  }
}
