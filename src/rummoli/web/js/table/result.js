/** The end of the game: who won, the standings and the chart. */

/** @import { Result, Standing } from "../protocol.js" */

import { button, html, redraw } from "../dom.js";
import { openTable } from "../server.js";
import { number, say } from "../words.js";
import { chart } from "./chart.js";
import { confetti } from "./effects.js";

/**
 * @param {Standing} standing
 * @param {number} you
 */
function row({ seat, place, name, chips, note }, you) {
  return html(
    "li",
    { class: `line-${seat}${seat === you ? " you" : ""}${place === 1 ? " first" : ""}` },
    html("span", { class: "place" }, number(place)),
    html("span", { class: "swatch" }),
    html("bdi", {}, name),
    html("small", {}, note),
    html("b", {}, number(chips)),
  );
}

/**
 * @param {Result} result
 * @param {number} you
 */
function contents(result, you) {
  const standings = html(
    "div",
    {},
    html("h3", {}, say("standings")),
    html("ol", { class: "standings" }, ...result.standings.map((standing) => row(standing, you))),
  );
  const history = html(
    "div",
    { class: "history" },
    html("h3", {}, say("chart")),
    chart(result, you),
  );
  return [
    html("header", {}, html("h2", {}, result.headline), html("p", {}, result.why)),
    html("div", { class: "sheet", tabindex: 0 }, standings, history),
    html(
      "div",
      { class: "moves" },
      button("big", () => openTable(result.again), say("play_again")),
      html("a", { class: "big plain", href: "#" }, say("home")),
    ),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {Result | null} result
 * @param {number} you
 */
export function showResult(element, result, you) {
  const arriving = element.hidden;
  element.hidden = !result;
  redraw(element, result, () => (result ? contents(result, you) : []));
  if (arriving && result?.you_won) confetti(element, element.firstElementChild ?? element, 2500);
}
