/** House rules that this device keeps, and the way to the editor, which loads only when wanted. */

/** @import { HouseRules, Lobby } from "./protocol.js" */

import { recall, remember } from "./memory.js";
import { inOurLanguage, loaded } from "./server.js";

export function keptRules() {
  return recall("rules") ?? [];
}

/**
 * @param {string | undefined} name
 * @param {HouseRules | null} rules null to forget them
 */
export function keepRules(name, rules) {
  const others = keptRules().filter((other) => other.name !== name);
  remember("rules", rules ? [rules, ...others] : others);
}

/**
 * The address of a page about these rules.
 * @param {"rules" | "print.html"} page
 * @param {HouseRules} rules
 */
export function pageFor(page, rules) {
  return inOurLanguage(`${page}?${new URLSearchParams({ rules: JSON.stringify(rules) })}`);
}

/**
 * @param {Element} beside
 * @param {Lobby} lobby
 * @param {HouseRules | string} rules or the end of a shared link
 * @param {(rules: HouseRules | null) => void} onDone with the rules to use, or null if deleted
 */
export async function editRules(beside, lobby, rules, onDone) {
  const { openEditor } = await loaded(import("./editor/editor.js"));
  await openEditor(beside, lobby, rules, onDone);
}
