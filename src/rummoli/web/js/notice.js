/** A short message over the top of the page. */

const SECONDS_SHOWN = 4;
const element = /** @type {HTMLElement} */ (document.getElementById("notice"));
let timer = 0;

/** Nothing shows over an open dialog unless it is inside it. */
function surface() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (element.parentElement !== top) top.append(element);
}
addEventListener("close", surface, { capture: true });

/**
 * @param {string} text empty to clear
 * @param {{ stays?: boolean, news?: boolean }} [options] news keeps out of the way, at the top
 */
export function notify(text, { stays = false, news = false } = {}) {
  clearTimeout(timer);
  surface();
  element.textContent = text;
  element.classList.toggle("news-flash", news);
  const seconds = SECONDS_SHOWN + text.length / 40;
  if (text && !stays) timer = setTimeout(() => notify(""), seconds * 1000);
}
