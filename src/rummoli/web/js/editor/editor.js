/** The house-rules editor. The server says what the answers add up to; this only asks. */

/** @import { Checked, Clash, Form, HouseRules, Lobby } from "../protocol.js" */
/** @import { Refusal } from "../server.js" */

import { USUAL } from "../chooser.js";
import { popUp } from "../dialog.js";
import { button, choice, html, redraw } from "../dom.js";
import { copyButton } from "../family/share.js";
import { ForecastLine } from "../forecast.js";
import { keepRules, keptRules } from "../house.js";
import { notify } from "../notice.js";
import { rulesPages } from "../primer.js";
import { ask, checkRules, linkTo } from "../server.js";
import { say } from "../words.js";
import { Field } from "./fields.js";
import { decode, encode } from "./links.js";
import { Pots } from "./pots.js";

/**
 * @param {Element} beside
 * @param {Lobby} lobby
 * @param {HouseRules | string} start
 * @param {(rules: HouseRules | null) => void} onDone
 */
export async function openEditor(beside, lobby, start, onDone) {
  const rules = typeof start === "string" ? decode(start) : start;
  /** @type {[Form | Refusal, Checked | Refusal, unknown]} */
  const [form, first] = await Promise.all([ask("options", {}), checkRules(rules ?? {}), styled()]);
  if ("reason" in form) return notify(form.reason);
  if (!rules || "reason" in first || !first.pots) return notify(say("editor.bad_link"));
  const editor = new Editor(lobby, form, rules, (result) => {
    dialog.close();
    onDone(result);
  });
  const dialog = popUp(beside, say("editor.title"), () => [editor.element, editor.footer]);
  dialog.addEventListener("cancel", (event) => {
    const unsaved = event.target === dialog && editor.isChanged;
    if (unsaved && !confirm(say("editor.discard"))) event.preventDefault();
  });
}

function styled() {
  const href = "css/editor.css";
  if (document.querySelector(`link[href="${href}"]`)) return null;
  const sheet = document.head.appendChild(html("link", { rel: "stylesheet", href }));
  return new Promise((go) => Object.assign(sheet, { onload: go, onerror: go }));
}

class Editor {
  #name = html("input", { maxlength: 40, placeholder: say("editor.name_example") });
  #nameClash = html("div", { class: "clash", "aria-live": "polite" });
  #presets = html("div");
  #forecast = new ForecastLine();
  #pages = html("div");
  #more = html("details", { class: "more" });
  #preset = "";
  /** @type {Record<string, unknown>} */
  #house = {};
  /** @type {Promise<Checked | Refusal> | null} */
  #checking = null;
  /** The options last touched, the latest first. @type {string[]} */
  #touched = [];

  /**
   * @param {Lobby} lobby
   * @param {Form} form
   * @param {HouseRules} rules
   * @param {(rules: HouseRules | null) => void} onDone
   */
  constructor(lobby, form, rules, onDone) {
    this.lobby = lobby;
    this.form = form;
    this.onDone = onDone;
    this.keptAs = keptRules().find((kept) => JSON.stringify(kept) === JSON.stringify(rules))?.name;
    this.pots = new Pots(form.ranks, (pots) => this.#changePots(pots));
    /** @type {Map<string, Field>} */
    this.fields = new Map();
    const common = html("div", { class: "common" });
    this.#more.append(html("summary", { class: "link" }, say("editor.more")));
    for (const option of form.options) {
      const field = new Field(option, (value) => this.#change({ [option.name]: value }));
      this.fields.set(option.name, field);
      (option.common ? common : this.#more).append(field.element);
    }
    this.#name.addEventListener("input", () => this.#change({}));
    const name = html(
      "label",
      { class: "field" },
      html("span", {}, say("editor.name")),
      this.#name,
    );
    const naming = html("div", { class: "naming" }, name, this.#presets, this.#nameClash);
    const options = html(
      "div",
      { class: "asked" },
      naming,
      common,
      this.#forecast.element,
      this.#more,
    );
    this.element = html("div", { class: "editor" }, options, this.pots.element, this.#tools());
    this.footer = html(
      "footer",
      {},
      button("big", () => this.#use(), say("editor.use")),
    );
    this.#load(rules);
    this.asOpened = JSON.stringify(this.#rules);
  }

  get isChanged() {
    return JSON.stringify(this.#rules) !== this.asOpened;
  }

  /** @returns {HouseRules} */
  get #rules() {
    return { preset: this.#preset, name: this.#name.value.trim(), house: this.#house };
  }

  /** @param {HouseRules} rules */
  #load({ preset, name = "", house = {} }) {
    this.#preset = preset && this.form.usual[preset] ? preset : (this.lobby.presets[0]?.name ?? "");
    this.#name.value = name;
    this.#house = {};
    /** @type {[string, string][]} */
    const titles = this.lobby.presets.map(({ name, title }) => [name, title]);
    const startOver = choice(say("editor.start_from"), titles, this.#preset, (next) => {
      const title = titles.find(([name]) => name === next)?.[1] ?? "";
      const sure = !Object.keys(this.#house).length || confirm(say("editor.start_over", { title }));
      this.#load(sure ? { preset: next, name: this.#name.value } : this.#rules);
    });
    this.#presets.replaceChildren(startOver);
    this.#change(house);
  }

  /** @param {Record<string, unknown>} changes */
  async #change(changes) {
    const usual = this.form.usual[this.#preset] ?? {};
    const differing = Object.entries({ ...this.#house, ...changes }).filter(
      ([name, value]) => name in usual && JSON.stringify(value) !== JSON.stringify(usual[name]),
    );
    this.#house = Object.fromEntries(differing);
    this.#touched = [...new Set([...Object.keys(changes), ...this.#touched])];
    for (const [name, field] of this.fields) {
      field.show(this.#house[name] ?? usual[name], name in this.#house);
    }
    const checking = checkRules(this.#rules);
    this.#checking = checking;
    const checked = await checking;
    if (checking !== this.#checking) return;
    if ("reason" in checked) return notify(checked.reason);
    if (checked.pots) this.pots.show(checked.pots);
    this.#explain(checked.clash);
    this.#forecast.show(this.#rules, USUAL.players);
    redraw(this.#pages, checked.toml, () => (checked.toml ? [rulesPages(this.#rules)] : []));
  }

  /**
   * A pot that makes no sense is not added, and the board is tidied as the server spells it.
   * @param {string[]} pots
   */
  async #changePots(pots) {
    const tried = await checkRules({ ...this.#rules, house: { ...this.#house, pots } });
    if ("reason" in tried) return tried.reason;
    if (!tried.pots) return tried.clash?.text ?? null;
    await this.#change({ pots: tried.pots.map(({ name }) => name) });
    return null;
  }

  /** @param {Clash | null} clash */
  #explain(clash) {
    const places = new Map([...this.fields].map(([name, field]) => [name, field.clash]));
    places.set("pots", this.pots.clash).set("name", this.#nameClash);
    const beside =
      clash && [...this.#touched, ...clash.options].find((name) => clash.options.includes(name));
    const place = places.get(beside ?? "") ?? this.#nameClash;
    for (const element of places.values()) {
      const here = element === place ? clash : null;
      redraw(element, here, () => {
        const ways = (here?.ways_out ?? []).map(({ label, changes }) =>
          button("big plain", () => this.#change(changes), label),
        );
        return here ? [html("p", {}, here.text), html("div", { class: "row" }, ...ways)] : [];
      });
    }
    if (clash && this.#more.contains(place)) this.#more.open = true;
    if (clash?.ways_out.length) place.scrollIntoView({ block: "nearest" });
  }

  /** The rules as a file, or null, having pointed at what must be settled first. */
  async #settled() {
    const checked = await this.#checking;
    if (checked && "toml" in checked && checked.toml) return checked.toml;
    if (checked && "reason" in checked) this.#change({});
    else notify(say("editor.mend_first"), { news: true });
    this.element.querySelector(".clash:not(:empty)")?.scrollIntoView({ block: "center" });
    return null;
  }

  async #use() {
    if (!(await this.#settled())) return;
    const { name } = this.#rules;
    if (!name && Object.keys(this.#house).length) {
      this.#name.focus();
      return notify(say("editor.needs_name"));
    }
    const kept = keptRules().find((other) => other.name === name);
    const another =
      kept && name !== this.keptAs && JSON.stringify(kept) !== JSON.stringify(this.#rules);
    if (name && another && !confirm(say("editor.replace", { name }))) return;
    if (name) keepRules(name, this.#rules);
    this.onDone(this.#rules);
  }

  #tools() {
    const file = html("input", { type: "file", hidden: true });
    file.addEventListener("change", () => this.#upload(file));
    const { keptAs: name } = this;
    const forget = () => {
      if (!name || !confirm(say("editor.forget_check", { name }))) return;
      keepRules(name, null);
      this.onDone(null);
    };
    const row = html(
      "div",
      { class: "row" },
      button("big plain", () => this.#share(), say("editor.share")),
      button("big plain", () => this.#download(), say("editor.download")),
      button("big plain", () => file.click(), say("editor.upload")),
      !!name && button("big plain", forget, say("editor.forget")),
    );
    return html("div", { class: "tools" }, this.#pages, row, file);
  }

  async #share() {
    if (!(await this.#settled())) return;
    const { url, local } = await linkTo(`rules/${encode(this.#rules)}`);
    const link = html("a", { class: "big plain", href: url, target: "_blank" }, say("editor.link"));
    popUp(this.element, say("editor.share"), () => [
      html("p", {}, say("editor.share_note")),
      local && html("p", { class: "note" }, say("only_here")),
      html("div", { class: "row" }, link, copyButton(url)),
    ]);
  }

  async #download() {
    const toml = await this.#settled();
    if (!toml) return;
    const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
    html("a", { href, download: `${this.#rules.name || this.#preset}.toml` }).click();
  }

  /** @param {HTMLInputElement} input */
  async #upload(input) {
    const [file] = input.files ?? [];
    if (!file) return;
    /** @type {HouseRules | Refusal} */
    const read = await ask("rules/file", { method: "POST", body: file.slice(0, 1 << 17) });
    input.value = "";
    if ("reason" in read) return notify(`${file.name}: ${read.reason}`);
    this.#load(read);
  }
}
