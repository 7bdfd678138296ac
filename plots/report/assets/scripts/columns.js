// The columns that describe a group. table.js says what a column is.

import { element } from "report/dom.js";
import { chipText, groupLink, nodeChip } from "report/links.js";
import { isTerm, termLink } from "report/terms.js";
import { formatNumber } from "report/text.js";

// A row names this many nodes, though a filter finds it by any of its leaders.
const CHIPS = 5;

/** Returns the column of numbers for a field of the rows. */
export function numbers(key, more = {}) {
  return { key, title: key, numeric: true, value: (row) => row[key], ...more };
}

/** Returns the column of p or q, in which a value at the floor of its approximation is shown as a bound. */
function chance(key) {
  const cell = (group) => (group.atMost ? "≤ " : "") + formatNumber(group[key]);
  return numbers(key, { term: key, cell });
}

function namesOf(group) {
  return group.named.flatMap((node) => [node.label, node.name, chipText(node)]);
}

function chips(group, total) {
  const links = group.named.slice(0, CHIPS).map((node) => nodeChip(group.network, node));
  if (total === links.length) return links;
  return [...links, element("span", { class: "muted total" }, `… ${formatNumber(total)} in all`)];
}

// The CSV tables keep the Leaders paper's words for the types, and a filter takes those too.
const paperWords = new Map([
  ["high-ρ", ["leader", "high rho"]],
  ["low-ρ", ["self organizing", "low rho"]],
]);

export const size = numbers("size", { aliases: ["members"] });

export const verdict = {
  key: "verdict",
  title: "verdict",
  term: "verdict",
  value: (group) => group.verdict,
  cell: (group) => termLink(group.verdict, group.verdict),
};

export const leaders = numbers("leaders", {
  term: "leader",
  aliases: ["hubs"],
  long: true,
  names: namesOf,
  cell: (group) => (group.leaders === 0 ? element("span", { class: "muted" }, "none") : chips(group, group.leaders)),
});

/** Lets leader=9 mean that node, where leaders=9 means a count. */
export const leader = { key: "leader", title: "leader", aliases: ["hub"], hidden: true, names: namesOf };

/** Returns the columns of the links within some divisions' communities: arcs where direction counts, and else edges. */
export function linkColumns(divisions) {
  const kindOf = (division) => (["in", "out"].includes(division.degree) ? "arcs" : "edges");
  const column = (kind) =>
    numbers(kind, { term: "edges", value: (g) => (kindOf(g.division) === kind ? g.edges : null) });
  return [...new Set(divisions.map(kindOf))].map(column);
}

/** The other measures of a community that its row shows. */
export const measures = [
  numbers("prominence", { term: "prominence" }),
  numbers("rho", { title: "ρ", term: "rho" }),
  {
    key: "type",
    title: "type",
    term: "type",
    value: (group) => group.type,
    cell: (group) => element("span", { class: "unbroken" }, group.type),
    synonyms: (group) => paperWords.get(group.type) ?? [],
  },
  { key: "test", title: "test of", term: "test", value: (group) => group.test },
  chance("p"),
  chance("q"),
];

/** Returns a hidden column for each other number in a network's CSV table of communities, under its name there. */
export function furtherMeasures(network) {
  const further = network.measures.filter((key) => key !== "edges" && !measures.some((column) => column.key === key));
  return further.map((key) => numbers(key, { hidden: true, term: isTerm(key) ? key : undefined }));
}

export const scale = { ...numbers("scale", { term: "scale" }), value: (group) => group.division.scale };

export const flowMeasures = [
  numbers("stability", {
    term: "stability",
    value: (group) => group.division.stability,
    cell: ({ division }) => (division.unstable ? "unstable, " : "") + formatNumber(division.stability),
  }),
  numbers("T", { term: "time", aliases: ["time"], value: (group) => group.division.time }),
];

export const deepest = {
  key: "deepest",
  title: "deepest members",
  term: "depth",
  long: true,
  value: (group) => group.named[0]?.label,
  names: namesOf,
  cell: (group) => chips(group, group.size),
};

/** Returns the columns of a node's degrees in its whole network. */
export function degreeColumns(network) {
  const ways = network.directed ? ["in", "out"] : [];
  const directed = ways.map((way) => numbers(way, { title: `${way}-degree`, term: "degree" }));
  return [numbers("degree", { term: "degree" }), ...directed];
}

/** Says what a community's tests compare, where that is not the plain degree. */
export const degreeUsed = { key: "degree", title: "degree used", term: "degree", value: (g) => g.division.degree };

/** Returns the column of the groups' names, which open them. */
export function names(key) {
  const value = (group) => group.name;
  return {
    key,
    title: key,
    aliases: ["name"],
    value,
    names: (group) => [value(group)],
    cell: (group) => groupLink(group),
  };
}
