// Readies the page for paper: tables show all their rows, and folded parts open.

// A table with more columns than this may break its words to fit the paper.
const ROOMY = 15;

function tellTables(starting) {
  for (const table of document.querySelectorAll(".browser")) {
    table.dispatchEvent(new CustomEvent("printing", { detail: starting }));
  }
}

export function startPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = [...document.querySelectorAll("details:not([open])")];
    for (const details of folded) details.open = true;
    for (const table of document.querySelectorAll("table")) {
      table.classList.toggle("crowded", table.rows[0].cells.length > ROOMY);
    }
    tellTables(true);
  });
  addEventListener("afterprint", () => {
    for (const details of folded) details.open = false;
    tellTables(false);
  });
}
