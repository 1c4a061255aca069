/** A lesson's tip, and how far along it is. */

/** @import { Tip } from "../protocol.js" */

import { withSuits } from "../art.js";
import { html, redraw, setVariables, shrinkToFit } from "../dom.js";
import { say } from "../words.js";

/**
 * @param {HTMLElement} element
 * @param {Tip | null} tip
 */
export function showTip(element, tip) {
  element.hidden = !tip;
  redraw(element, tip, () => {
    if (!tip) return [];
    const { text, step, steps } = tip;
    const progress = {
      class: "progress",
      role: "img",
      "aria-label": say("lesson.step", { step, steps }),
    };
    return [
      html("p", {}, ...withSuits(text)),
      setVariables(html("span", progress), { done: step / steps }),
    ];
  });
  if (tip) shrinkToFit(element);
}
