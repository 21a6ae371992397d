"use strict";

// Without this script the page shows every board, one under another.
document.body.classList.add("scripted");

const alphabet = new Intl.Collator(document.documentElement.lang);

function showOnly(panels, wanted) {
  const shown = wanted ?? panels.find((panel) => !("empty" in panel.dataset)) ?? panels[0];
  for (const panel of panels) {
    panel.hidden = panel !== shown;
    const tab = document.querySelector(`a[href="#${panel.id}"]`);
    if (panel.hidden) tab?.removeAttribute("aria-current");
    else tab?.setAttribute("aria-current", "true");
  }
  return shown;
}

function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  const game = showOnly([...document.querySelectorAll(".game")], target?.closest(".game"));
  showOnly([...game.querySelectorAll(".board")], target?.closest(".board"));
  fitTable();
}

// Whether the columns fit depends on the nicks, the numbers and the language, so it is measured.
// A table first takes the room of the chart beside it, and is stacked if that is not enough.
function fitTable() {
  const game = document.querySelector(".game:not([hidden])");
  const scroller = game.querySelector(".board:not([hidden]) .scroller");
  const overflows = () => scroller?.scrollWidth > scroller?.clientWidth;
  game.classList.remove("wide", "stacked");
  game.classList.toggle("wide", overflows());
  game.classList.toggle("stacked", overflows());
}

function sortBy(heading, ascending) {
  const table = heading.closest("table");
  const cell = (row) => row.cells[heading.cellIndex];
  const isBlank = (row) => cell(row).matches(":empty");
  const value = (element) => Number(element.dataset.value ?? 0);
  const compare = heading.matches(".name")
    ? (a, b) => alphabet.compare(cell(a).textContent, cell(b).textContent)
    : (a, b) => value(cell(a)) - value(cell(b));
  const rows = [...table.tBodies[0].rows];
  rows.sort(
    (a, b) =>
      isBlank(a) - isBlank(b) ||
      (ascending ? 1 : -1) * compare(a, b) ||
      value(a.cells[0]) - value(b.cells[0]),
  );
  table.tBodies[0].append(...rows);

  table.querySelector("[aria-sort]").removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  for (const old of table.querySelectorAll(".sorted")) old.classList.remove("sorted");
  for (const row of rows) cell(row).classList.add("sorted");
}

for (const heading of document.querySelectorAll("thead th")) {
  heading.addEventListener("click", () => {
    const order = heading.getAttribute("aria-sort");
    sortBy(heading, order ? order === "descending" : "ascending" in heading.dataset);
    fitTable();
  });
  if (heading.hasAttribute("aria-sort")) sortBy(heading, false);
}

for (const cell of document.querySelectorAll("td:not(.rank)")) {
  cell.dataset.label = cell.closest("table").rows[0].cells[cell.cellIndex].textContent;
}

for (const button of document.querySelectorAll(".more")) {
  button.addEventListener("click", () => {
    button.remove();
    fitTable();
  });
}

for (const tab of document.querySelectorAll(".tabs a")) {
  tab.addEventListener("click", (event) => {
    // Following the link would scroll the tabs out of sight.
    event.preventDefault();
    history.replaceState(null, "", tab.hash);
    followAddress();
  });
}

addEventListener("resize", fitTable);
addEventListener("hashchange", followAddress);
followAddress();
