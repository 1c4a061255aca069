/** A form that asks for a name, and says beside it what is wrong with one. */

import { html } from "../dom.js";

/**
 * @param {{ label: string, action: string, name?: string }} words
 * @param {(name: string) => Promise<string | null>} onName gives the reason for a refusal
 */
export function nameForm({ label, action, name = "" }, onName) {
  const input = html("input", {
    value: name,
    required: true,
    maxlength: 20,
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
  });
  const fault = html("p", { class: "fault", "aria-live": "assertive" });
  const submit = html("button", { class: "big" }, action);
  const field = html("label", { class: "field" }, html("span", {}, label), input);
  const form = html("form", { class: "entry" }, field, submit, fault);
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fault.textContent = await onName(input.value);
    busy = false;
  });
  return form;
}
