/** The table: it hands each scene from the server to the parts that draw it. */

/** @import { Button, Notice, Scene } from "../protocol.js" */

import { Board } from "../board.js";
import { button, html, setClasses, setVariables } from "../dom.js";
import { noteProgress, remember } from "../memory.js";
import { notify } from "../notice.js";
import { Connection } from "../server.js";
import { say } from "../words.js";
import { Dialogs } from "./dialogs.js";
import { Effects } from "./effects.js";
import { Hand } from "./hand.js";
import { Log } from "./log.js";
import { Moves } from "./moves.js";
import { showResult } from "./result.js";
import { showReveal } from "./reveal.js";
import { Run } from "./run.js";
import { Seats } from "./seats.js";
import { showSummary } from "./summary.js";

// The same query as in wide.css.
const wide = matchMedia("(min-width: 900px) and (min-height: 540px) and (min-aspect-ratio: 6/5)");

export class Table {
  #title = html("a", { class: "brand only-wide", href: "#" });
  #handTitle = html("h1", { class: "hand-title" });
  #phase = html("span", { class: "phase" });
  #seats = new Seats();
  #board = new Board();
  #run = new Run();
  #log = new Log();
  #hand = new Hand((action) => this.#moves.answer({ command: "move", action }));
  #moves = new Moves((answer, turn) => this.#send(answer, turn));
  #reveal = html("section", { class: "reveal", hidden: true });
  #summary = html("section", { class: "summary sheet", hidden: true, tabindex: 0 });
  #result = html("section", { class: "result", hidden: true });
  #effects = new Effects(this.#seats, this.#board, this.#run, this.#hand);
  #dialogs = new Dialogs(
    (preferences) => {
      remember("preferences", preferences);
      this.#connection.send({ type: "prefer", ...preferences });
    },
    (open) => this.#connection.watch(!open),
  );
  #connection;

  /**
   * @param {string} id
   * @param {string} secret
   * @param {(reason: string) => void} onTurnedAway
   */
  constructor(id, secret, onTurnedAway) {
    this.id = id;
    this.onTurnedAway = onTurnedAway;
    const header = html(
      "header",
      {},
      this.#title,
      this.#handTitle,
      this.#phase,
      button("link only-wide", () => this.#dialogs.open(this.#dialogs.rules), say("rules")),
      button("link", () => this.#dialogs.open(this.#dialogs.menu), say("menu")),
    );
    this.element = html(
      "main",
      { class: "table", "data-showing": "nothing" },
      header,
      html("div", { class: "arena" }, this.#seats.element, this.#board.element, this.#reveal),
      html("div", { class: "side" }, this.#run.steps, this.#run.element, this.#log.element),
      this.#hand.element,
      this.#summary,
      this.#result,
      this.#moves.element,
      this.#effects.element,
      ...this.#dialogs.elements,
    );
    this.#fit();
    wide.addEventListener("change", this.#fit);
    this.#connection = new Connection(id, secret, (notice) => this.#receive(notice));
  }

  leave() {
    wide.removeEventListener("change", this.#fit);
    this.#connection.close();
  }

  #fit = () => {
    setClasses(this.#board.element, { wheel: wide.matches, tray: !wide.matches });
  };

  /**
   * @param {Pick<Button, "command" | "action">} answer
   * @param {number} turn
   */
  #send({ command, action }, turn) {
    notify("");
    if (command === "move") this.#connection.send({ type: command, turn, action });
    else if (command === "go-on") this.#connection.send({ type: command, turn });
    else this.#connection.send({ type: command });
  }

  /** @param {Notice} notice */
  #receive(notice) {
    switch (notice.type) {
      case "welcome":
        this.#title.textContent = notice.title;
        this.#seats.you = notice.seat;
        this.#dialogs.showRules(notice);
        break;
      case "scene":
        this.#show(notice);
        break;
      case "refused":
        this.#moves.reopen();
        notify(notice.reason);
        break;
      case "turned-away":
        if (notice.for_good) noteProgress(this.id, null);
        this.onTurnedAway(notice.reason);
    }
  }

  /** @param {Scene} scene */
  #show(scene) {
    const { result, summary, reveal } = scene;
    this.element.dataset.showing = result
      ? "result"
      : summary
        ? "summary"
        : reveal
          ? "reveal"
          : "play";
    setVariables(this.element, { beat: `${scene.seconds}s` });
    if (result || scene.hand_title !== this.#handTitle.textContent) {
      const game = { title: this.#title.textContent, hand: scene.hand_title };
      noteProgress(this.id, result ? null : game);
    }
    this.#handTitle.textContent = scene.hand_title;
    this.#phase.textContent = scene.phase;
    this.#seats.show(scene.seats);
    this.#board.show(scene.pots);
    this.#run.show(scene);
    this.#log.show(scene);
    this.#hand.show(scene.hand, scene.seats[this.#seats.you]?.eliminated ?? false);
    this.#moves.show(scene.choices, scene.status);
    this.#dialogs.show(scene);
    showReveal(this.#reveal, reveal);
    showSummary(this.#summary, summary, this.#seats.you);
    showResult(this.#result, result, this.#seats.you);
    this.#effects.play(scene);
  }
}
