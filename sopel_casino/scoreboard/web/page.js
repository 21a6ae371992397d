"use strict";

// Without this script the page shows every board, one under another.
document.body.classList.add("scripted");

function showOnly(panels, wanted) {
  const shown = wanted ?? panels.find((panel) => !("empty" in panel.dataset)) ?? panels[0];
  for (const panel of panels) {
    panel.hidden = panel !== shown;
    const tab = document.querySelector(`a[href="#${panel.id}"]`);
    if (panel.hidden) tab.removeAttribute("aria-current");
    else tab.setAttribute("aria-current", "true");
  }
  return shown;
}

function followAddress() {
  const target = document.getElementById(location.hash.slice(1));
  const game = showOnly([...document.querySelectorAll(".game")], target?.closest(".game"));
  showOnly([...game.querySelectorAll(".board")], target?.closest(".board"));
}

function sortBy(heading, ascending) {
  const table = heading.closest("table");
  const cell = (row) => row.cells[heading.cellIndex];
  const number = (element) => Number(element.textContent.replaceAll(",", ""));
  const compare = heading.matches(".name")
    ? (a, b) => cell(a).textContent.localeCompare(cell(b).textContent)
    : (a, b) => number(cell(a)) - number(cell(b));
  const rows = [...table.tBodies[0].rows];
  rows.sort((a, b) => (ascending ? 1 : -1) * compare(a, b) || number(a.cells[0]) - number(b.cells[0]));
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
  });
  if (heading.hasAttribute("aria-sort")) sortBy(heading, false);
}

for (const tab of document.querySelectorAll(".tabs a")) {
  tab.addEventListener("click", (event) => {
    // Following the link would scroll the tabs out of sight.
    event.preventDefault();
    history.replaceState(null, "", tab.hash);
    followAddress();
  });
}

addEventListener("hashchange", followAddress);
followAddress();
