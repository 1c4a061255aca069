/** A panel over the page, with a heading and a way out. */

/** @import { Child } from "./dom.js" */

import { button, html } from "./dom.js";
import { say } from "./words.js";

let made = 0;

/**
 * @param {HTMLElement | string} title
 * @param {Child[]} children
 */
export function dialog(title, ...children) {
  const heading = typeof title === "string" ? html("h2", {}, title) : title;
  heading.id = `heading-${++made}`;
  // As the Escape key does, so that whoever has unsaved work can object.
  const dismiss = () =>
    element.dispatchEvent(new Event("cancel", { cancelable: true })) && element.close();
  const close = button("link", dismiss, say("close"));
  const body = html("div", { class: "dialog-body" }, ...children);
  const content = html("div", {}, html("header", {}, heading, close), body);
  const element = html("dialog", { "aria-labelledby": heading.id }, content);
  element.addEventListener("click", ({ target }) => target === element && dismiss());
  return element;
}

/**
 * A dialog that is thrown away when it closes.
 * @param {Element} beside
 * @param {string} title
 * @param {(close: () => void) => Child[]} draw
 */
export function popUp(beside, title, draw) {
  const element = dialog(title, ...draw(() => element.close()));
  element.addEventListener("close", () => element.remove());
  (beside.closest("main") ?? beside).append(element);
  element.showModal();
  return element;
}
