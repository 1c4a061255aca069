/** A short message over the top of the page. */

const SECONDS_SHOWN = 4;
const element = /** @type {HTMLElement} */ (document.getElementById("notice"));
let timer = 0;

/**
 * @param {string} text empty to clear
 * @param {{ stays?: boolean }} [options]
 */
export function notify(text, { stays = false } = {}) {
  clearTimeout(timer);
  element.textContent = text;
  const seconds = SECONDS_SHOWN + text.length / 40;
  if (text && !stays) timer = setTimeout(() => notify(""), seconds * 1000);
}
