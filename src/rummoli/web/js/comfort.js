/** How this device shows the game: its language, print, contrast, motion and sound. */

import { recall, remember } from "./memory.js";

/**
 * @typedef {object} Comfort
 * @property {string} [language] if not the browser's
 * @property {boolean} sound
 * @property {boolean} large_print
 * @property {boolean} contrast
 * @property {boolean} calm
 */

const root = document.documentElement;
const system = {
  contrast: matchMedia("(prefers-contrast: more)"),
  calm: matchMedia("(prefers-reduced-motion: reduce)"),
};
/** The layouts that index.html chooses by the window's size, unless the print is large. */
const layouts = ["wide", "flowing"].flatMap((id) => {
  const link = document.getElementById(id);
  return link instanceof HTMLLinkElement ? [{ link, fits: matchMedia(link.media) }] : [];
});

/** Hears "change" when any of this does, or the layout. */
export const changes = new EventTarget();

/** @returns {Comfort} */
export function comfort() {
  const usual = { contrast: system.contrast.matches, calm: system.calm.matches };
  return { sound: false, large_print: false, ...usual, ...recall("comfort") };
}

/** @param {Partial<Comfort>} change */
export function choose(change) {
  remember("comfort", { ...recall("comfort"), ...change });
  apply();
}

export function isWide() {
  return !comfort().large_print && !!layouts[0]?.fits.matches;
}

function apply() {
  const { large_print, contrast, calm } = comfort();
  root.classList.toggle("large-print", large_print);
  root.classList.toggle("contrast", contrast);
  root.classList.toggle("calm", calm);
  for (const { link, fits } of layouts) {
    const media = !large_print ? fits.media : link.id === "wide" ? "not all" : "all";
    if (link.media !== media) link.media = media;
  }
  changes.dispatchEvent(new Event("change"));
}

for (const query of [...Object.values(system), ...layouts.map(({ fits }) => fits)]) {
  query.addEventListener("change", apply);
}
addEventListener("storage", ({ key }) => key === "rummoli.comfort" && apply());
apply();
