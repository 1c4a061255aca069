/** The Print button of the rules page. */

document.getElementById("print")?.addEventListener("click", () => window.print());
