/** The first page: one button to play, and the choices beside it. */

/** @import { Game } from "./memory.js" */
/** @import { Lobby, Preset } from "./protocol.js" */

import { Board } from "./board.js";
import { button, html, picker } from "./dom.js";
import { recall } from "./memory.js";
import { ownersPanel } from "./owner.js";
import { openTable } from "./server.js";
import { say } from "./words.js";

const USUAL = { players: 4, level: "steady" };

/** @param {Lobby} lobby */
export function home(lobby) {
  const board = new Board();
  board.element.classList.add("wheel");
  board.element.setAttribute("aria-hidden", "true");
  const hero = html(
    "div",
    { class: "hero" },
    board.element,
    html("h1", { class: "brand" }, say("brand")),
    html("p", { class: "tagline" }, say("tagline")),
    ...waysIn(),
    together(),
  );
  const smallPrint = html("p", { class: "note small-print" }, say("small_print"));
  return html(
    "main",
    { class: "home" },
    hero,
    chooser(lobby, board),
    older(),
    ownersPanel(),
    smallPrint,
  );
}

/** @param {Game} game */
function about({ title, hand, names = [] }) {
  return [say("resume_note", { title, hand }), names.join(", ")].filter(Boolean).join(" · ");
}

/** The latest unfinished game comes before a new one. */
function waysIn() {
  const [latest] = recall("unfinished") ?? [];
  const playNow = [
    button(latest ? "big plain" : "big", () => openTable(USUAL), say("play_now")),
    html("p", { class: "note" }, say("play_now_note")),
  ];
  if (!latest) return playNow;
  const resume = html("a", { class: "big", href: `#table/${latest.table}` }, say("resume"));
  return [resume, html("p", { class: "note" }, about(latest)), ...playNow];
}

function together() {
  const code = html("input", {
    inputmode: "numeric",
    autocomplete: "off",
    required: true,
    placeholder: say("code"),
    "aria-label": say("code"),
  });
  const form = html("form", {}, code, html("button", { class: "big plain" }, say("go")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    // A pasted invite link does as well as its code.
    location.hash = `join/${code.value.replace(/.*join\//, "").replace(/\D/g, "") || 0}`;
  });
  const host = () => openTable({ gather: true, pace: "normal" });
  const note = html("p", { class: "note" }, say("together_note"));
  return html(
    "div",
    { class: "together" },
    button("big plain", host, say("new_table")),
    form,
    note,
  );
}

function older() {
  const [, ...games] = recall("unfinished") ?? [];
  const links = games.map((game) =>
    html("li", {}, html("a", { class: "link", href: `#table/${game.table}` }, about(game))),
  );
  const parts = [html("h2", {}, say("older")), html("ul", { class: "saved" }, ...links)];
  return links.length > 0 && html("section", { class: "older panel" }, ...parts);
}

/**
 * @param {Lobby} lobby
 * @param {Board} board shows the chosen game's pots
 */
function chooser(lobby, board) {
  const wish = { ...USUAL, preset: "", house: { max_hands: 0 } };
  const players = html("div");
  const length = html("div");

  /** @param {Preset | undefined} preset */
  function choose(preset) {
    if (!preset) return;
    const { min_players: least, max_players: most, lengths } = preset;
    wish.preset = preset.name;
    wish.players = Math.min(Math.max(wish.players, least), most);
    wish.house.max_hands = lengths[0] ?? 0;
    board.show(preset.pots);
    const counts = Array.from({ length: most - least + 1 }, (_, more) => least + more);
    players.replaceChildren(
      picker(
        say("players"),
        counts.map((n) => [n, String(n)]),
        wish.players,
        (n) => {
          wish.players = n;
        },
      ),
    );
    /** @type {[number, string][]} */
    const offers = lengths.map((n) => [n, n ? say("hands", { n }) : preset.ending]);
    length.replaceChildren(
      picker(say("length"), offers, wish.house.max_hands, (n) => {
        wish.house.max_hands = n;
      }),
    );
  }

  const { presets } = lobby;
  choose(presets[0]);
  const game = picker(
    say("game"),
    presets.map(({ name, title, blurb }) => [name, html("b", {}, title), html("small", {}, blurb)]),
    wish.preset,
    (name) => choose(presets.find((preset) => preset.name === name)),
  );
  game.classList.add("games");
  const level = picker(
    say("level"),
    lobby.levels.map((name) => [name, say(`levels.${name}`)]),
    wish.level,
    (name) => {
      wish.level = name;
    },
  );
  const deal = button("big plain", () => openTable(wish), say("deal_these"));
  const heading = html("h2", {}, say("choose"));
  return html("section", { class: "chooser panel" }, heading, game, players, level, length, deal);
}
