/** The host's choices: the game before it starts, and its timing at any point. */

/** @import { Adjust, Pace, Roster } from "../protocol.js" */
/** @import { Visit } from "../visit.js" */

import { button, choice, html } from "../dom.js";
import { say } from "../words.js";

/** @type {Pace[]} */
export const PACES = ["slow", "normal", "fast", "fastest"];
/** @type {NonNullable<Adjust["turn_seconds"]>[]} */
const TIMERS = [0, 15, 30, 60, 120];
const QUARTER_HOUR = 900;
const HOURS_AHEAD = 6;
const clockFace = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {number} seconds since 1970 */
export function timeOfDay(seconds) {
  return clockFace.format(Math.round(seconds / 60) * 60_000);
}

/**
 * @param {Visit} visit
 * @param {Roster} roster
 */
export function gameChoices(visit, { plan, players, pace }) {
  const { presets } = visit.lobby;
  const preset = presets.find(({ name }) => name === plan?.preset);
  if (!plan || !preset) return [];
  /** @type {(name: string, hands?: number) => void} */
  const choose = (name, hands) => {
    const max_hands = hands ?? presets.find((other) => other.name === name)?.lengths[0] ?? 0;
    visit.send({ type: "choose-rules", preset: name, house: { max_hands } });
  };
  /** @type {[number, string][]} */
  const lengths = preset.lengths.map((n) => [n, n ? say("hands", { n }) : preset.ending]);
  /** @type {[string, string][]} */
  const dealers = players.map(({ name }) => [name, name]);
  const dealer = players.find((who) => who.deals_first)?.name ?? "";
  return [
    choice(
      say("game"),
      presets.map(({ name, title }) => [name, title]),
      preset.name,
      (name) => choose(name),
    ),
    choice(say("length"), lengths, plan.max_hands, (hands) => choose(preset.name, hands)),
    choice(say("first_dealer"), [["", say("draw")], ...dealers], dealer, (name) =>
      visit.send({ type: "choose-dealer", player: name || null }),
    ),
    choice(
      say("pace"),
      PACES.map((name) => [name, say(`paces.${name}`)]),
      pace,
      (pace) => visit.send({ type: "adjust", pace }),
    ),
  ];
}

/**
 * @param {Visit} visit
 * @param {Roster} roster
 */
export function timeChoices(visit, { turn_seconds, ends_at }) {
  const next = Math.ceil((Date.now() / 1000 + 60) / QUARTER_HOUR);
  const times = Array.from({ length: 4 * HOURS_AHEAD }, (_, n) => (next + n) * QUARTER_HOUR);
  const set = ends_at ? Math.round(ends_at / 60) * 60 : 0;
  return [
    choice(
      say("timer"),
      TIMERS.map((n) => [n, n ? say("seconds", { n }) : say("off")]),
      TIMERS.find((n) => n === turn_seconds) ?? 0,
      (n) => visit.send({ type: "adjust", turn_seconds: n }),
    ),
    choice(
      say("ending"),
      [...new Set([0, set, ...times])]
        .sort((a, b) => a - b)
        .map((at) => [at, at ? timeOfDay(at) : say("off")]),
      set,
      (at) => {
        // As a span of time, so that the server's clock need not agree with this one.
        const minutes = at && Math.max(0.01, (at - Date.now() / 1000) / 60);
        visit.send({ type: "adjust", end_in_minutes: minutes });
      },
    ),
  ];
}

/** @param {Visit} visit */
export function addComputer(visit) {
  let level = "steady";
  /** @type {[string, string][]} */
  const levels = visit.lobby.levels.map((name) => [name, say(`levels.${name}`)]);
  return html(
    "div",
    { class: "entry" },
    button("big plain", () => visit.send({ type: "add-computer", level }), say("add_computer")),
    choice(say("its_level"), levels, level, (name) => {
      level = name;
    }),
  );
}
