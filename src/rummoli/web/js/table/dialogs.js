/** The menu, the rules and the log. */

/** @import { Child } from "../dom.js" */
/** @import { Pace, Scene, Welcome } from "../protocol.js" */

import { withSuits } from "../art.js";
import { button, html, picker } from "../dom.js";
import { say } from "../words.js";
import { Log } from "./log.js";

/** @type {Pace[]} */
const PACES = ["slow", "normal", "fast", "fastest"];

/**
 * @param {HTMLElement} heading
 * @param {Child[]} children
 */
function dialog(heading, ...children) {
  heading.id = `heading-${++dialogs}`;
  const close = button("link", () => element.close(), say("close"));
  const body = html("div", { class: "dialog-body" }, ...children);
  const content = html("div", {}, html("header", {}, heading, close), body);
  const element = html("dialog", { "aria-labelledby": heading.id }, content);
  element.addEventListener("click", ({ target }) => target === element && element.close());
  return element;
}
let dialogs = 0;

export class Dialogs {
  #log = new Log();
  #rulesHeading = html("h2");
  #primer = html("div", { class: "primer" });
  #autoPlay = html("input", { type: "checkbox" });
  /** @type {Pace} */
  #pace = "normal";
  rules = dialog(this.#rulesHeading, this.#primer);

  /** @param {(preferences: { pace: Pace, auto_play: boolean }) => void} onPrefer */
  constructor(onPrefer) {
    const prefer = () => onPrefer({ pace: this.#pace, auto_play: this.#autoPlay.checked });
    this.#autoPlay.addEventListener("change", prefer);
    const paces = PACES.map((pace) => /** @type {[Pace, string]} */ ([pace, say(`paces.${pace}`)]));
    const log = dialog(html("h2", {}, say("this_hand")), this.#log.element);
    /** @type {(label: string, other: HTMLDialogElement) => HTMLElement} */
    const opener = (label, other) =>
      button(
        "big plain",
        () => {
          this.menu.close();
          other.showModal();
        },
        label,
      );
    const note = html(
      "span",
      {},
      html("b", {}, say("auto_play")),
      html("small", {}, say("auto_play_note")),
    );
    this.menu = dialog(
      html("h2", {}, say("menu")),
      picker(say("pace"), paces, this.#pace, (pace) => {
        this.#pace = pace;
        prefer();
      }),
      html("label", { class: "switch" }, this.#autoPlay, note),
      html(
        "div",
        { class: "moves" },
        opener(say("rules"), this.rules),
        opener(say("log"), log),
        html("a", { class: "big plain", href: "#" }, say("home")),
      ),
      html("p", { class: "note" }, say("leave_note")),
    );
    this.elements = [this.menu, this.rules, log];
  }

  /** @param {Welcome} welcome */
  showRules({ title, primer }) {
    this.#rulesHeading.textContent = say("how_to_play", { title });
    this.#primer.replaceChildren(
      ...primer.flatMap(({ heading, text }) => [
        html("h3", {}, heading),
        html("p", {}, ...withSuits(text)),
      ]),
    );
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#log.show(scene);
    // A scene already on its way must not undo a choice that is just being made.
    if (this.menu.open) return;
    this.#pace = scene.pace;
    this.#autoPlay.checked = scene.auto_play;
    for (const input of this.menu.querySelectorAll("input")) {
      if (input.type === "radio") input.checked = input.value === scene.pace;
    }
  }
}
