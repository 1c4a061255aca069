/** The menu, and the dialogs that it leads to. */

/** @import { Pace, Roster, Scene, Welcome } from "../protocol.js" */
/** @import { Visit } from "../visit.js" */

import { dialog } from "../dialog.js";
import { button, html, picker, redraw, toggle } from "../dom.js";
import { hintsSwitch, PACES, timeChoices } from "../family/controls.js";
import { Invite } from "../family/invite.js";
import { Players } from "../family/players.js";
import { pageFor } from "../house.js";
import { prefer } from "../memory.js";
import { primer, rulesPages } from "../primer.js";
import { settingsDialog } from "../settings.js";
import { say } from "../words.js";

export class Dialogs {
  #menuHeading = html("h2");
  #rulesHeading = html("h2");
  #primer = html("div", { class: "primer" });
  #hosts = html("div", { class: "choices" });
  #comeBack = html("div", { class: "invite" });
  #own = html("div");
  #note = html("p", { class: "note" });
  /** @type {Roster | null} */
  #roster = null;
  #page = html("iframe", { class: "rulebook", title: say("full_rules") });
  #pageAddress = "";
  #rulebook = dialog(say("rules_in_force"), this.#page);
  rules = dialog(this.#rulesHeading, this.#primer);

  /**
   * @param {Visit} visit
   * @param {HTMLElement} lines the log of this hand
   */
  constructor(visit, lines) {
    this.visit = visit;
    this.people = new Players(visit);
    this.ways = new Invite(visit);
    this.waysBack = new Invite(visit, { toRead: true });
    this.#comeBack.append(html("p", {}, say("come_back")), this.waysBack.element);
    this.players = dialog(say("seats"), this.people.element, this.#comeBack);
    this.invite = dialog(say("invite"), this.ways.element);
    const settings = settingsDialog(visit.lobby);
    const log = dialog(say("this_hand"), lines);
    /** @type {(label: string, other: HTMLDialogElement) => HTMLElement} */
    const opener = (label, other) => button("big plain", () => this.open(other), label);
    this.inviter = opener(say("invite"), this.invite);
    this.inviter.classList.add("inviter");
    const history = { class: "big plain", href: `history.html#${visit.id}`, target: "_blank" };
    this.history = html("a", history, say("history_link"));
    const pages = html(
      "div",
      { class: "row pages" },
      opener(say("seats"), this.players),
      this.inviter,
      opener(say("in_brief"), this.rules),
      opener(say("log"), log),
      this.history,
      opener(say("settings.title"), settings),
      html("a", { class: "big plain", href: "#" }, say("home")),
    );
    this.menu = dialog(this.#menuHeading, this.#hosts, this.#own, pages, this.#note);
    this.elements = [
      this.menu,
      this.rules,
      this.#rulebook,
      log,
      this.players,
      this.invite,
      settings,
    ];
    for (const element of this.elements) element.addEventListener("close", () => this.#toggled());
  }

  /** @param {HTMLDialogElement} element */
  open(element) {
    this.menu.close();
    element.showModal();
    this.#toggled();
    if (this.#roster) this.showRoster(this.#roster);
  }

  openRulebook() {
    // Setting `src` would add a step to the browser's Back button.
    this.#page.contentWindow?.location.replace(new URL(this.#pageAddress, location.href));
    this.open(this.#rulebook);
  }

  #toggled() {
    this.visit.gesture({ type: "watching", on: !this.elements.some(({ open }) => open) });
  }

  /** @param {Welcome} welcome */
  showRules({ title, rules, primer: sections }) {
    this.#menuHeading.textContent = title;
    this.#pageAddress = pageFor("rules", rules);
    this.#rulesHeading.textContent = say("how_to_play", { title });
    const sentences = ["pay_card", "best_five", "playable", "colours"].map((key) =>
      say(`legend.${key}`),
    );
    const legend = { heading: say("legend.heading"), sentences };
    this.#primer.replaceChildren(rulesPages(rules), ...primer([...sections, legend]));
  }

  /** @param {Roster} roster */
  showRoster(roster) {
    this.#roster = roster;
    const { hosting, alone, pace, paused, last_hand, turn_seconds, ends_at } = roster;
    this.people.show(roster);
    const away = hosting && roster.players.some((player) => player.away);
    this.#comeBack.hidden = !away;
    if (away && this.players.open) this.waysBack.show(roster);
    this.history.hidden = !roster.member;
    this.inviter.hidden = !roster.code;
    if (this.invite.open) this.ways.show(roster);
    this.#note.textContent = say(alone ? "leave_note" : "saved_note");
    this.#hosts.hidden = !hosting;
    const shown = [
      alone,
      pace,
      paused,
      last_hand,
      turn_seconds,
      ends_at,
      roster.hints,
      this.menu.open,
    ];
    redraw(this.#hosts, shown, () => this.#hostsPart(roster));
  }

  /** @param {Roster} roster */
  #hostsPart(roster) {
    const { alone, pace, paused, last_hand } = roster;
    /** @type {[Pace, string][]} */
    const paces = PACES.map((name) => [name, say(`paces.${name}`)]);
    const pacer = picker(say("pace"), paces, pace, (pace) => {
      if (alone) prefer({ pace });
      this.visit.send({ type: "adjust", pace });
    });
    /** @type {(key: string, change: { paused?: boolean, last_hand?: boolean }) => HTMLElement} */
    const call = (key, change) => {
      const press = () => {
        this.menu.close();
        this.visit.send({ type: "adjust", ...change });
      };
      return button("big plain", press, say(key));
    };
    const last = call(last_hand ? "play_on" : "last_hand", { last_hand: !last_hand });
    if (roster.real_cards)
      return [html("div", { class: "row" }, last), ...timeChoices(this.visit, roster)];
    const hints = hintsSwitch(this.visit, roster);
    if (alone) return [pacer, html("div", { class: "row" }, last), hints];
    const pause = call(paused ? "unpause" : "pause", { paused: !paused });
    return [
      html("div", { class: "row" }, pause, last),
      pacer,
      ...timeChoices(this.visit, roster),
      hints,
    ];
  }

  /** @param {Scene} scene */
  show(scene) {
    this.menu.classList.toggle("in-lesson", !!scene.tip);
    this.people.chips = scene.seats.map(({ chips }) => chips);
    this.#own.hidden = !!scene.tip || !this.#roster?.players.some(({ yours }) => yours);
    redraw(this.#own, scene.auto_play, () => [
      toggle(say("auto_play"), say("auto_play_note"), scene.auto_play, (auto_play) => {
        prefer({ auto_play });
        this.visit.send({ type: "prefer", auto_play });
      }),
    ]);
  }
}
