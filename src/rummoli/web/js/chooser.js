/** Choosing a game against the computer: a preset, or house rules that this device keeps. */

/** @import { Board } from "./board.js" */
/** @import { HouseRules, Lobby, Preset } from "./protocol.js" */

import { button, html, picker } from "./dom.js";
import { ForecastLine } from "./forecast.js";
import { editRules, keptRules } from "./house.js";
import { notify } from "./notice.js";
import { checkRules, openTable } from "./server.js";
import { say } from "./words.js";

export const USUAL = { players: 4, level: "steady" };

/**
 * @param {Preset} game
 * @returns {[number, string][]}
 */
export function lengthsOf({ lengths, ending }) {
  return lengths.map((n) => [n, n ? say("hands", { n }) : ending]);
}

/**
 * @param {Lobby} lobby
 * @param {Board} board shows the chosen game's pots
 * @param {string | null} shared house rules from a link, to open in the editor
 */
export function chooser(lobby, board, shared) {
  const wish = { ...USUAL };
  /** @type {HouseRules} */
  let rules = {};
  let max_hands = 0;
  const [games, players, length] = [html("div", { class: "games" }), html("div"), html("div")];
  const edit = button("link", () => editRules(edit, lobby, rules, list));
  const forecast = new ForecastLine();
  const chosenRules = () => ({ ...rules, house: { ...rules.house, max_hands } });
  const foretell = () => forecast.show(chosenRules(), wish.players);

  /** @param {HouseRules} chosen */
  async function choose(chosen) {
    rules = chosen;
    edit.textContent = say(chosen.name ? "editor.edit" : "editor.open");
    const game = chosen.name
      ? await offerOf(chosen)
      : lobby.presets.find(({ name }) => name === chosen.preset);
    if (!game || rules !== chosen) return;
    const { min_players: least, max_players: most } = game;
    wish.players = Math.min(Math.max(wish.players, least), most);
    max_hands = game.lengths[0] ?? 0;
    board.show(game.pots);
    const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more);
    players.replaceChildren(
      picker(
        say("players"),
        counts.map((n) => [n, String(n)]),
        wish.players,
        (n) => {
          wish.players = n;
          foretell();
        },
      ),
    );
    length.replaceChildren(
      picker(say("length"), lengthsOf(game), max_hands, (n) => {
        max_hands = n;
        foretell();
      }),
    );
    foretell();
  }

  /** @param {HouseRules | null} chosen */
  function list(chosen) {
    const all = [...lobby.presets, ...keptRules().map((rules) => describe(lobby, rules))];
    const same = all.findIndex(({ rules: { name, preset } }) =>
      chosen?.name ? name === chosen.name : preset === chosen?.preset,
    );
    const first = Math.max(same, 0);
    games.replaceChildren(
      picker(
        say("game"),
        all.map(({ title, blurb }, n) => [n, html("b", {}, title), html("small", {}, blurb)]),
        first,
        (n) => choose(all[n]?.rules ?? {}),
      ),
    );
    choose(all[first]?.rules ?? {});
  }

  list(null);
  if (shared) editRules(edit, lobby, shared, list);
  const level = picker(
    say("level"),
    lobby.levels.map((name) => [name, say(`levels.${name}`)]),
    wish.level,
    (name) => {
      wish.level = name;
    },
  );
  const deal = () => openTable({ ...wish, ...chosenRules() });
  return html(
    "section",
    { class: "chooser panel" },
    html("h2", {}, say("choose")),
    html("div", {}, games, html("div", { class: "row" }, edit)),
    players,
    level,
    length,
    forecast.element,
    button("big plain", deal, say("deal_these")),
  );
}

/**
 * @param {Lobby} lobby
 * @param {HouseRules} rules
 */
function describe(lobby, rules) {
  const title = lobby.presets.find(({ name }) => name === rules.preset)?.title ?? "";
  return { rules, title: rules.name ?? "", blurb: say("editor.based_on", { title }) };
}

/** @param {HouseRules} rules */
async function offerOf(rules) {
  const checked = await checkRules(rules);
  notify("reason" in checked ? checked.reason : (checked.clash?.text ?? ""));
  return "reason" in checked ? null : checked.offer;
}
