/** Getting a link to another device: as a QR code, or through the clipboard. */

import { button, html, svg } from "../dom.js";
import { notify } from "../notice.js";
import { say } from "../words.js";

const QUIET_ZONE = 3;

/** @param {string[]} rows */
export function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": say("qr") };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}

/** @param {string} url */
export function copyButton(url) {
  const element = button("big plain", () => copy(url, element), say("copy"));
  return element;
}

/**
 * Over plain HTTP there is no `navigator.clipboard`, but copying a selection still works.
 * @param {string} text
 * @param {HTMLElement} beside
 */
async function copy(text, beside) {
  const field = html("input", { class: "copied", readonly: true, value: text });
  beside.parentElement?.querySelector(".copied")?.remove();
  beside.parentElement?.append(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  notify(say(copied ? "copied" : "copy_by_hand"));
  if (!copied) return;
  field.remove();
  beside.focus();
}

/**
 * In groups of three digits, as it is said.
 * @param {string} code
 */
export function spaced(code) {
  return code.replace(/(\d{3})(?=\d\d)/g, "$1 ");
}

/**
 * As it is typed.
 * @param {string} url
 */
export function bare(url) {
  return url.replace(/^https?:\/\/|\/?(#.*)?$/g, "");
}
