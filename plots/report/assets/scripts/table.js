// A table of any length that the reader can filter, sort and page through. Its state is in the address.
//
// A column has a `key` for filters, a `title`, and `value(row)`, which is text unless the column is `numeric`.
// It may also have:
//   term              the id of its definition
//   cell(row), long   what to show in place of the value, and whether that may wrap
//   choices, menu     all its values, and whether to offer them
//   hidden            if it is not shown, and only serves the filter
// For the filter, it may have:
//   aliases           other keys
//   names(row)        the names to search in place of the value, which match by any part
//   synonyms(row)     other words for the value
//   mayHoldNumbers    if its text may be compared with < and >

import { change, setting } from "report/address.js";
import { element, scrollingTable } from "report/dom.js";
import { NotUnderstood } from "report/query.js";
import { select } from "report/selection.js";
import { termMark } from "report/terms.js";
import { formatNumber } from "report/text.js";

const PAGE = 25;
const LONG_CELL = 28;

/** The most rows that a table prints. */
export const PRINTED = 10_000;

/** Returns what a column shows for a row. */
export function cellContent(column, row) {
  if (column.cell) return column.cell(row);
  return column.numeric ? formatNumber(column.value(row)) : (column.value(row) ?? "");
}

/** Returns a row's element. */
export function rowElement(columns, row) {
  const cells = columns.map((column) => {
    const content = cellContent(column, row);
    const long = column.long || (content?.textContent ?? content ?? "").length > LONG_CELL;
    let kind = column.numeric ? "number" : undefined;
    if (long) kind = "long";
    return element("td", { class: kind }, content);
  });
  return element("tr", {}, cells);
}

/** Returns a column's heading, which holds the given content and the way to its definition. */
export function headingElement(column, content) {
  const kind = column.numeric && !column.long ? "number" : undefined;
  return element("th", { scope: "col", class: kind }, content, column.term && termMark(column.term, column.title));
}

export class Table {
  #body = element("tbody");
  #status = element("p", { class: "muted", role: "status" });
  #headings = new Map();
  #menus = new Map();
  #wanted = "";
  #selection = { count: 0 };
  #page = 0;
  #shown = [];
  #printable;

  /**
   * `id` starts the names of its settings. `source` has the `count` of rows, `rows(from, to)`, and `cheap` if all
   * may be loaded ahead of printing. `advise(words)` returns a remark on a filter's plain words.
   */
  constructor({ id, label, columns, source, example, advise }) {
    Object.assign(this, { id, columns, source, advise });
    this.visible = columns.filter((column) => !column.hidden);
    const headings = this.visible.map((column) => this.#heading(column));
    this.previous = this.#turner("Previous", -1);
    this.next = this.#turner("Next", 1);
    // The pager is above the rows, so that a new page starts in view and the button stays under the pointer.
    this.pager = element("div", { class: "pager" }, this.#status, this.previous, this.next);
    this.element = element("div", { class: "browser" }, this.#controls(example), this.pager);
    this.onward = element("button", { type: "button", class: "button onward", click: () => this.#goOn() }, "More rows");
    this.element.append(scrollingTable(label, headings, this.#body), this.onward);
    this.element.addEventListener("printing", (event) => this.#print(event.detail));
  }

  #set(changes) {
    const entries = Object.entries({ page: "", ...changes });
    change(Object.fromEntries(entries.map(([name, value]) => [`${this.id}.${name}`, value])));
  }

  #get(name) {
    return setting(`${this.id}.${name}`);
  }

  #controls(example) {
    this.box = element("input", { type: "search", autocomplete: "off", placeholder: example });
    this.box.addEventListener("input", () => this.#set({ filter: this.box.value }));
    const controls = element("div", { class: "controls" }, element("label", {}, "Filter", this.box));
    for (const column of this.columns.filter((c) => c.menu && c.choices.length > 1)) {
      const options = [new Option("all", ""), ...column.choices.map((choice) => new Option(choice, choice))];
      const menu = element("select", { name: column.key, autocomplete: "off" }, options);
      menu.addEventListener("change", () => this.#set({ [column.key]: menu.value }));
      this.#menus.set(column, menu);
      controls.append(element("label", {}, column.title, menu));
    }
    return controls;
  }

  #heading(column) {
    const orders = column.numeric ? [`-${column.key}`, column.key] : [column.key, `-${column.key}`];
    const click = () => this.#set({ sort: this.#get("sort") === orders[0] ? orders[1] : orders[0] });
    const button = element("button", { type: "button", title: `Sort by ${column.title}`, click }, column.title);
    this.#headings.set(column, headingElement(column, button));
    return this.#headings.get(column);
  }

  // A disabled button would lose the focus, so one that can go no further only says so.
  #turner(text, step) {
    const click = (event) => {
      if (event.currentTarget.ariaDisabled === "true") return;
      this.#page += step;
      this.#set({ page: this.#page === 0 ? "" : this.#page + 1 });
      const top = this.#body.getBoundingClientRect().top;
      if (top > innerHeight / 2) this.pager.scrollIntoView();
    };
    return element("button", { type: "button", class: "button", click }, text);
  }

  /** Takes a reader from the end of the rows to the top of the next ones. */
  #goOn() {
    this.pager.scrollIntoView();
    this.next.focus();
    this.next.click();
  }

  /** Brings the table into line with the address. */
  async update() {
    const menus = Array.from(this.#menus.keys(), (column) => ({ column, choice: this.#get(column.key) }));
    const view = { filter: this.#get("filter"), sort: this.#get("sort"), menus };
    const choice = JSON.stringify([view.filter, view.sort, menus.map((m) => m.choice)]);
    const wanted = choice + this.#get("page");
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#showControls(view);
    this.element.ariaBusy = "true";
    try {
      const selection =
        this.#selection.choice === choice ? this.#selection : await select(this.source, this.columns, view);
      const last = Math.max(Math.ceil(selection.count / PAGE) - 1, 0);
      const page = Math.min(Math.max(Number.parseInt(this.#get("page"), 10) - 1 || 0, 0), last);
      const rows = await selection.rows(page * PAGE, Math.min((page + 1) * PAGE, selection.count));
      const printable = selection.cheap ? await selection.rows(0, Math.min(selection.count, PRINTED)) : undefined;
      if (wanted !== this.#wanted) return; // the reader has moved on
      this.#selection = { ...selection, choice };
      this.#page = page;
      this.#shown = rows;
      this.#printable = printable;
      this.#showRows(rows, page * PAGE);
    } catch (error) {
      if (wanted !== this.#wanted) return;
      this.#showProblem(error);
    }
    this.element.ariaBusy = "false";
  }

  #showControls({ filter, sort, menus }) {
    if (this.box.value !== filter) this.box.value = filter;
    for (const { column, choice } of menus) this.#menus.get(column).value = choice;
    for (const [{ key }, heading] of this.#headings) {
      heading.ariaSort = sort === key ? "ascending" : null;
      if (sort === `-${key}`) heading.ariaSort = "descending";
    }
  }

  #showRows(rows, start) {
    const { count, words } = this.#selection;
    const filtered = count < this.source.count ? `, filtered from ${formatNumber(this.source.count)}` : "";
    const span = `${formatNumber(start + 1)} to ${formatNumber(start + rows.length)} of ${formatNumber(count)}`;
    this.#body.replaceChildren(...rows.map((row) => rowElement(this.visible, row)));
    this.#status.replaceChildren(count === 0 ? "No row matches." : span + filtered);
    if (words.length > 0 && this.advise) this.#status.append(" ", this.advise(words));
    this.#status.classList.remove("problem");
    this.box.ariaInvalid = "false";
    this.previous.ariaDisabled = String(start === 0);
    this.onward.hidden = start + rows.length >= count;
    this.next.ariaDisabled = String(this.onward.hidden);
  }

  #showProblem(error) {
    const unread = error instanceof NotUnderstood;
    this.#printable = undefined;
    this.#body.replaceChildren();
    this.#status.replaceChildren(unread ? `Not understood: ${error.message}` : error.message);
    this.#status.classList.add("problem");
    this.box.ariaInvalid = String(unread);
    this.previous.ariaDisabled = "true";
    this.next.ariaDisabled = "true";
    this.onward.hidden = true;
  }

  #print(starting) {
    if (!this.#printable) return;
    if (starting) this.#showRows(this.#printable, 0);
    else this.#showRows(this.#shown, this.#page * PAGE);
  }
}
