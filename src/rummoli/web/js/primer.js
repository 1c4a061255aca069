/** The rules in force, in words. */

/** @import { Section } from "./protocol.js" */

import { withSuits } from "./art.js";
import { html } from "./dom.js";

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
