// Chooses the rows of a table that its filter, menus and order ask for.

import { parseQuery } from "report/query.js";
import { compareText } from "report/text.js";

function isMissing(value) {
  return value === null || value === undefined || value === "";
}

/** Sorts rows by a column, with empty cells last in either direction. */
function sorted(rows, column, sign) {
  const compare = column.numeric ? (a, b) => a - b : compareText;
  const keyed = rows.map((row) => ({ row, key: column.value(row) }));
  const missing = keyed.filter(({ key }) => isMissing(key));
  const present = keyed.filter(({ key }) => !isMissing(key)).sort((a, b) => sign * compare(a.key, b.key));
  return present.concat(missing).map(({ row }) => row);
}

/**
 * Resolves to the chosen rows, as a source: their `count`, and `rows(from, to)`, which resolves to some of them.
 * It also has the filter's plain `words`. Only a filter or an order makes it load all rows.
 */
export async function select(source, columns, { filter, sort, menus }) {
  const { test, words } = parseQuery(filter, columns);
  const order = columns.find((c) => !c.hidden && c.key === sort.replace(/^-/, ""));
  const chosen = menus.filter(({ choice }) => choice !== "");
  if (filter.trim() === "" && !order && chosen.length === 0) return { ...source, words };

  const inMenus = (row) => chosen.every(({ column, choice }) => String(column.value(row)) === choice);
  let rows = (await source.rows(0, source.count)).filter((row) => inMenus(row) && test(row));
  if (order) rows = sorted(rows, order, sort.startsWith("-") ? -1 : 1);
  return { count: rows.length, rows: async (from, to) => rows.slice(from, to), cheap: true, words };
}
