/** The switch for sound, whose code loads only once someone wants it. */

import { changes, choose, comfort } from "./comfort.js";
import { loaded } from "./server.js";

/** @type {typeof import("./sound/sound.js") | null} */
let sound = null;

/** Null while sound is off. */
export function speaker() {
  return comfort().sound ? sound : null;
}

/** @param {boolean} on */
export async function setSound(on) {
  choose({ sound: on });
  await follow();
  await speaker()?.greet();
}

async function follow() {
  if (comfort().sound) sound = await loaded(import("./sound/sound.js"));
  else sound?.hush();
}

changes.addEventListener("change", follow);
follow();
