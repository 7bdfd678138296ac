// Shows a term's definition right beside it. Without scripts, the term is a link to the glossary.

import { element } from "report/dom.js";

const GAP = 8;

/** Reports whether the page defines a term. */
export function isTerm(id) {
  return document.getElementById(`term-${id}`) !== null;
}

/** Returns a word that opens the definition of a term. */
export function termLink(id, text) {
  return element("a", { class: "term", href: `#term-${id}` }, text);
}

/** Is termLink for a heading, whose own text is taken by its button. */
export function termMark(id, title) {
  return element("a", { class: "term mark", href: `#term-${id}`, "aria-label": `What ${title} means` }, "?");
}

function entryOf(link) {
  return link && document.getElementById(link.hash.slice(1));
}

function define(link, entry) {
  const content = [element("strong", {}, entry.textContent), entry.nextElementSibling.textContent];
  const note = element("div", { class: "definition", popover: "auto", role: "status" });
  note.addEventListener("toggle", (event) => event.newState === "closed" && note.remove());
  (link.closest("dialog") ?? document.body).append(note);
  note.showPopover();
  note.append(...content);

  const word = link.getBoundingClientRect();
  const fitsBelow = word.bottom + GAP + note.offsetHeight < innerHeight;
  const widest = document.documentElement.clientWidth - note.offsetWidth - GAP;
  note.style.left = `${Math.max(Math.min(word.left, widest), GAP)}px`;
  note.style.top = `${fitsBelow ? word.bottom + GAP : word.top - GAP - note.offsetHeight}px`;
  link.addEventListener("blur", () => note.remove(), { once: true });
  const followScrolling = () => {
    const now = link.getBoundingClientRect();
    if (now.top !== word.top || now.left !== word.left) note.remove();
    if (!note.isConnected) removeEventListener("scroll", followScrolling, true);
  };
  addEventListener("scroll", followScrolling, true);
}

export function startTerms() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.term");
    const entry = entryOf(link);
    if (!entry) return;
    event.preventDefault();
    define(link, entry);
  });
  document.addEventListener("pointerover", (event) => {
    const link = event.target.closest("a.term");
    const entry = entryOf(link);
    if (entry) link.title = entry.nextElementSibling.textContent;
  });
}
