/** The banker's side of a table with real cards: entering what happened, and undoing it. */

/** @import { Child } from "../dom.js" */
/** @import { BankEntry, Banking, CardsLeft, Fine, PotWon, Scene, Stakes, WidowSold } from "../protocol.js" */
/** @import { Visit } from "../visit.js" */

import { withSuits } from "../art.js";
import { popUp } from "../dialog.js";
import { button, html, redraw, setAttributes } from "../dom.js";
import { notify } from "../notice.js";
import { say } from "../words.js";
import { counter, whoOf } from "./asking.js";

const MOST_CARDS = 18;
const NOBODY = -1;

/**
 * An earlier entry that is being corrected.
 * @template E
 * @typedef {{ line: number, entry: E }} Was
 */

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

  /** @param {Was<BankEntry>} [was] whose hand may have had players who are out by now */
  #players(was) {
    return this.scene.seats.flatMap((who, seat) =>
      who.eliminated && !was ? [] : [{ ...who, seat }],
    );
  }

  /** @param {string} what a kind of entry, or a pot */
  begin(what) {
    if (what === "ante" || what === "finish") {
      this.visit.send({ type: "enter", turn: this.banking.turn, entry: { kind: what } });
    } else if (what === "widow") this.#widow();
    else if (what === "stakes") this.#stakes();
    else if (what === "fine") this.#fine();
    else if (what === "cards-left") this.#cardsLeft();
    else this.tap(what);
  }

  /** @param {string} name a pot's */
  tap(name) {
    const { may_enter, final } = this.banking;
    const chips = this.scene.pots.find((pot) => pot.name === name)?.chips;
    if (!may_enter.includes("win")) return notify(say("bank.ante_first"));
    if (name === "centre" && may_enter.includes("cards-left")) return this.#cardsLeft();
    if (!chips && !(final && name === "centre")) return notify(say("bank.empty"));
    this.#win(name);
  }

  /**
   * @param {string} name
   * @param {Was<PotWon>} [was]
   */
  #win(name, was) {
    const { label = "", chips = 0 } = this.scene.pots.find((pot) => pot.name === name) ?? {};
    const who = whoOf(say("bank.winners"), this.#players(was), "checkbox", was?.entry.winners);
    const action = was ? undefined : say("bank.pay", { n: chips });
    /** @returns {BankEntry} */
    const read = () => ({ kind: "win", pot: name, winners: who.chosen() });
    this.#ask(say("bank.who_won", { pot: label }), [who.element], read, was, action);
  }

  /** @param {Was<WidowSold>} [was] */
  #widow(was) {
    const buyers = this.#players(was).filter(({ dealer }) => was || !dealer);
    const who = whoOf(say("bank.buyer"), buyers, "radio", was && [was.entry.seat]);
    const price = counter(say("bank.price"), was?.entry.chips ?? 1, Infinity);
    /** @returns {BankEntry | null} */
    const read = () => {
      const [seat] = who.chosen();
      return seat === undefined ? null : { kind: "widow", seat, chips: price.number() };
    };
    this.#ask(say("bank.widow"), [who.element, price.element], read, was);
  }

  /** @param {Was<Stakes>} [was] */
  #stakes(was) {
    const usual = was?.entry.chips ?? this.scene.seats.map(({ chips }) => Math.min(chips, 1));
    const counters = this.#countEach(usual, this.banking.stake_limit, was);
    /** @returns {BankEntry} */
    const read = () => ({ kind: "stakes", chips: counters.numbers() });
    this.#ask(say("bank.stakes"), counters.elements, read, was);
  }

  /** @param {Was<Fine>} [was] */
  #fine(was) {
    const who = whoOf(say("bank.fined"), this.#players(was), "radio", was && [was.entry.seat]);
    /** @returns {BankEntry | null} */
    const read = () => {
      const [seat] = who.chosen();
      return seat === undefined ? null : { kind: "fine", seat };
    };
    this.#ask(say("bank.fine"), [who.element], read, was);
  }

  /** @param {Was<CardsLeft>} [was] */
  #cardsLeft(was) {
    const players = this.#players(was);
    const { counts_cards } = this.banking;
    const usual = was?.entry.cards ?? this.scene.seats.map(() => Number(counts_cards));
    const counters = this.#countEach(usual, MOST_CARDS, was);
    const hideWinner = () => {
      for (const [n, element] of counters.elements.entries()) {
        element.hidden = who.chosen()[0] === players[n]?.seat;
      }
    };
    const choices = [...players, { seat: NOBODY, name: say("bank.blocked") }];
    const down = was && [was.entry.out ?? NOBODY];
    const who = whoOf(say("bank.who_out"), choices, "radio", down, hideWinner);
    hideWinner();
    const counts = counts_cards
      ? [html("h3", {}, say("bank.cards_left")), ...counters.elements]
      : [];
    /** @returns {BankEntry | null} */
    const read = () => {
      const [out] = who.chosen();
      if (out === undefined) return null;
      return { kind: "cards-left", out: out === NOBODY ? null : out, cards: counters.numbers() };
    };
    this.#ask(say("bank.play_over"), [who.element, ...counts], read, was);
  }

  /**
   * @param {number[]} usual for each seat
   * @param {number} most
   * @param {Was<BankEntry>} [was]
   */
  #countEach(usual, most, was) {
    const all = new Map(
      this.#players(was).map(({ seat, name }) => [seat, counter(name, usual[seat] ?? 0, most)]),
    );
    return {
      elements: [...all.values()].map(({ element }) => element),
      numbers: () => this.scene.seats.map((_, seat) => all.get(seat)?.number() ?? 0),
    };
  }

  /**
   * @param {string} title
   * @param {Child[]} parts
   * @param {() => BankEntry | null} read null while no player is chosen
   * @param {Was<BankEntry>} [was]
   */
  #ask(title, parts, read, was, action = say("bank.enter")) {
    const { turn } = this.banking;
    popUp(this.element, title, (close) => {
      const fault = html("p", { class: "fault", "aria-live": "assertive" });
      const submit = html("button", { class: "big" }, action);
      const form = html("form", { class: "bank-form", novalidate: true }, ...parts, fault, submit);
      form.addEventListener("submit", async (event) => {
        event.preventDefault();
        const entry = read();
        submit.disabled = true;
        fault.textContent = entry
          ? await this.visit.ask(
              was
                ? { type: "undo", turn, line: was.line, instead: entry }
                : { type: "enter", turn, entry },
            )
          : say("bank.choose_first");
        submit.disabled = false;
        if (fault.textContent) return;
        close();
        if (was) notify(say("bank.redone"), { news: true });
      });
      return [form];
    });
  }

  /**
   * @param {number} line
   * @param {BankEntry} entry
   */
  #change(line, entry) {
    if (entry.kind === "win") this.#win(entry.pot, { line, entry });
    else if (entry.kind === "widow") this.#widow({ line, entry });
    else if (entry.kind === "stakes") this.#stakes({ line, entry });
    else if (entry.kind === "fine") this.#fine({ line, entry });
    else if (entry.kind === "cards-left") this.#cardsLeft({ line, entry });
  }

  undo() {
    const { entries, turn } = this.banking;
    popUp(this.element, say("bank.entries"), (close) => {
      const rows = entries.map(({ text, entry }, line) => {
        /** @type {(key: string, press: () => void) => HTMLElement} */
        const tool = (key, press) => {
          const element = button("big plain", press, say(`bank.${key}`));
          setAttributes(element, { "aria-label": say(`bank.${key}_entry`, { entry: text }) });
          return element;
        };
        const undo = tool("undo", async () => {
          if (!(await this.visit.send({ type: "undo", turn, line }))) return;
          close();
          notify(say("bank.redone"), { news: true });
        });
        const change = tool("change", () => {
          close();
          this.#change(line, entry);
        });
        const fixed = entry.kind === "ante" || entry.kind === "finish";
        return html("li", {}, html("span", {}, ...withSuits(text)), !fixed && change, undo);
      });
      return [
        html(
          "p",
          { class: "note" },
          say(rows.length ? "bank.entries_note" : "bank.nothing_entered"),
        ),
        html("ol", { class: "saved entries" }, ...rows.reverse()),
      ];
    });
  }
}
