/** The way to the guided hands. */

/** @import { Lobby } from "./protocol.js" */

import { popUp } from "./dialog.js";
import { button, html } from "./dom.js";
import { openTable } from "./server.js";
import { say } from "./words.js";

/** @param {Lobby} lobby */
export function learnButton({ presets, lessons }) {
  const games = presets.filter(({ name }) => lessons.includes(name));
  const offer = () =>
    popUp(element, say("lesson.learn"), () => [
      html("p", {}, say("lesson.learn_note")),
      ...games.map(({ name, title }) =>
        button("big lesson", () => openTable({ preset: name, lesson: true }), title),
      ),
    ]);
  const element = button("big plain learn", offer, say("lesson.learn"));
  return element;
}
