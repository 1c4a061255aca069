/** The banker's ways of naming players and amounts. */

import { button, html, setAttributes } from "../dom.js";
import { say } from "../words.js";

/** @typedef {{ seat: number, name: string }} Named */

/**
 * A button for each player, which stays down once pressed.
 * @param {string} legend
 * @param {Named[]} players
 * @param {"radio" | "checkbox"} type
 * @param {number[]} [down] the seats that start out chosen
 * @param {() => void} [onChange]
 */
export function whoOf(legend, players, type, down = [], onChange = () => {}) {
  const inputs = players.map(({ seat }) =>
    html("input", { type, name: legend, checked: down.includes(seat) }),
  );
  const labels = inputs.map((input, n) =>
    html("label", {}, input, html("span", {}, html("bdi", {}, players[n]?.name ?? ""))),
  );
  const row = html("div", { class: "options names" }, ...labels);
  const element = html("fieldset", { class: "picker" }, html("legend", {}, legend), row);
  element.addEventListener("change", onChange);
  const chosen = () => players.filter((_, n) => inputs[n]?.checked).map(({ seat }) => seat);
  return { element, chosen };
}

/**
 * A number to type, or to tap up and down.
 * @param {string} what
 * @param {number} start
 * @param {number} max
 */
export function counter(what, start, max) {
  const attributes = { type: "number", inputmode: "numeric", min: 0, value: start };
  const input = html("input", { ...attributes, "aria-label": what });
  input.addEventListener("focus", () => input.select());
  /** @type {(key: string, sign: string, by: number) => HTMLElement} */
  const step = (key, sign, by) => {
    const press = () => {
      input.value = String(Math.min(Math.max(Number(input.value) + by, 0), max));
    };
    const element = button("big plain", press, sign);
    setAttributes(element, { "aria-label": say(`bank.${key}`, { what }) });
    return element;
  };
  const number = () => Math.max(0, Math.round(Number(input.value)));
  const parts = [html("bdi", {}, what), step("less", "−", -1), input, step("more", "+", 1)];
  return { element: html("div", { class: "counter" }, ...parts), number };
}
