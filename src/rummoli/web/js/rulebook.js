/** The rules page: its Print button, and large print for whoever has chosen that. */

import "./comfort.js";

document.getElementById("print")?.addEventListener("click", () => window.print());
