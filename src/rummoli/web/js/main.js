/** Shows the home page or a table, as the address says. */

import "./focus.js";
import { home } from "./home.js";
import { recall, remember, secretFor } from "./memory.js";
import { notify } from "./notice.js";
import { fetchLobby, fetchOverview, findTable } from "./server.js";
import { Visit } from "./visit.js";
import { learn, say } from "./words.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
const lobby = await fetchLobby();
/** @type {Visit | null} */
let visit = null;

/**
 * Change the address and leave no trace of the old one, which may have a secret in it.
 * @param {string} page
 */
function rewrite(page) {
  history.replaceState(null, "", page ? `#${page}` : location.pathname);
}

/**
 * @param {string} reason it stays until the page is touched
 * @param {string} [code] one that did not work
 */
function goHome(reason, code = "") {
  rewrite("");
  show(code);
  notify(reason, { stays: true, news: true });
  if (reason) addEventListener("pointerdown", () => notify(""), { once: true });
}

/** @param {string} code */
async function followInvite(code) {
  const invite = location.hash;
  // Someone who is already at the table gets back in even if it is locked.
  const found = recall("unfinished")?.find((game) => game.code === code) ?? (await findTable(code));
  if (location.hash !== invite) return;
  if ("reason" in found) return goHome(found.reason, code);
  rewrite(`table/${found.table}`);
  show();
}

/** @param {string} secret */
async function becomeOwner(secret) {
  rewrite("");
  const answer = await fetchOverview(secret);
  if (!("reason" in answer)) remember("owner", secret);
  goHome("reason" in answer ? answer.reason : "");
}

function show(code = "") {
  visit?.leave();
  visit = null;
  notify("");
  document.title = say("brand");
  const [, page, id = "", linked] = location.hash.match(/^#(\w+)\/([\w-]+)(?:\/([\w-]+))?/) ?? [];
  if (page === "join") return followInvite(id);
  if (page === "owner") return becomeOwner(id);
  if (page === "rules") rewrite("");
  if (page === "tv") visit = new Visit(lobby, id, { secret: null, as: "tv" }, goHome);
  if (page === "table" || page === "seat" || page === "charge") {
    rewrite(`table/${id}`);
    const kept = secretFor(id);
    const replace = linked && (!kept || kept === linked || confirm(say("replace_seat")));
    const as = page === "charge" ? "owner" : "guest";
    visit = new Visit(lobby, id, { secret: replace ? linked : kept, as }, goHome);
  }
  app.replaceChildren(
    visit?.element ?? home(lobby, { shared: page === "rules" ? id : null, code }),
  );
  scrollTo(0, 0);
}

learn(lobby);
addEventListener("hashchange", () => show());
show();
