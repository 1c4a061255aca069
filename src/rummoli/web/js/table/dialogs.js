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
  #menuHeading = html("h2");
  #rulesHeading = html("h2");
  #primer = html("div", { class: "primer" });
  #autoPlay = html("input", { type: "checkbox" });
  /** @type {Pace} */
  #pace = "normal";
  rules = dialog(this.#rulesHeading, this.#primer);

  /**
   * @param {(preferences: { pace: Pace, auto_play: boolean }) => void} onPrefer
   * @param {(open: boolean) => void} onToggle
   */
  constructor(onPrefer, onToggle) {
    this.onToggle = onToggle;
    const prefer = () => onPrefer({ pace: this.#pace, auto_play: this.#autoPlay.checked });
    this.#autoPlay.addEventListener("change", prefer);
    const paces = PACES.map((pace) => /** @type {[Pace, string]} */ ([pace, say(`paces.${pace}`)]));
    const log = dialog(html("h2", {}, say("this_hand")), this.#log.element);
    /** @type {(label: string, other: HTMLDialogElement) => HTMLElement} */
    const opener = (label, other) => button("big plain", () => this.open(other), label);
    const note = html(
      "span",
      {},
      html("b", {}, say("auto_play")),
      html("small", {}, say("auto_play_note")),
    );
    this.menu = dialog(
      this.#menuHeading,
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
    for (const element of this.elements) {
      element.addEventListener("close", () => onToggle(this.elements.some(({ open }) => open)));
    }
  }

  /** @param {HTMLDialogElement} element */
  open(element) {
    this.menu.close();
    element.showModal();
    this.onToggle(true);
  }

  /** @param {Welcome} welcome */
  showRules({ title, primer }) {
    this.#menuHeading.textContent = title;
    this.#rulesHeading.textContent = say("how_to_play", { title });
    const legend = ["pay_card", "best_five", "playable"].map((key) => say(`legend.${key}`));
    const sections = [...primer, { heading: say("legend.heading"), sentences: legend }];
    this.#primer.replaceChildren(
      ...sections.flatMap(({ heading, sentences }) => [
        html("h3", {}, heading),
        html("ul", {}, ...sentences.map((sentence) => html("li", {}, ...withSuits(sentence)))),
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
