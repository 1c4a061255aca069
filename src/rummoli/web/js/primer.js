/** The rules in force and a table's tally, in words. */

/** @import { HouseRules, Section } from "./protocol.js" */

import { withSuits } from "./art.js";
import { html } from "./dom.js";
import { pageFor } from "./house.js";
import { say } from "./words.js";

/** @param {Section[]} sections */
export function primer(sections) {
  return sections.map(({ heading, sentences }) =>
    html(
      "div",
      {},
      html("h3", {}, heading),
      html("ul", {}, ...sentences.map((sentence) => html("li", {}, ...withSuits(sentence)))),
    ),
  );
}

/** @param {HouseRules} rules */
export function rulesPages(rules) {
  /** @type {(page: "rules" | "print.html", label: string) => HTMLElement} */
  const link = (page, label) =>
    html("a", { class: "big plain", href: pageFor(page, rules), target: "_blank" }, label);
  const links = [link("rules", say("full_rules")), link("print.html", say("print_board"))];
  return html("div", { class: "row rules-pages" }, ...links);
}

/** @param {string[]} lines */
export function tally(lines) {
  return html("ul", { class: "tally" }, ...lines.map((line) => html("li", {}, ...withSuits(line))));
}
