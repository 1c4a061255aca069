/** Shows the home page or a table, as the address says. */

import { home } from "./home.js";
import { secretFor } from "./memory.js";
import { notify } from "./notice.js";
import { fetchLobby } from "./server.js";
import { Table } from "./table/table.js";
import { learn, say } from "./words.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const lobby = await fetchLobby();
/** @type {Table | null} */
let table = null;

/** @param {string} reason */
function goHome(reason) {
  history.replaceState(null, "", location.pathname);
  show();
  notify(reason);
}

function show() {
  table?.leave();
  table = null;
  notify("");
  const id = location.hash.match(/^#table\/(\w+)$/)?.[1];
  const secret = id && secretFor(id);
  if (id && !secret) return goHome(say("no_seat"));
  if (id && secret) table = new Table(id, secret, goHome);
  app.replaceChildren(table?.element ?? home(lobby));
  scrollTo(0, 0);
}

learn(lobby.words);
addEventListener("hashchange", show);
show();
