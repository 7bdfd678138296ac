// All that is known of one node: its attributes, its community under each method, and its place in the cores.

import { degreeColumns, numbers, size, verdict } from "report/columns.js";
import { element, facts, scrollingTable } from "report/dom.js";
import { groupLink } from "report/links.js";
import { isFlow } from "report/network.js";
import { headingElement, rowElement } from "report/table.js";
import { termLink } from "report/terms.js";
import { formatNumber } from "report/text.js";

/** Returns the rank at a place among falling standings. Equal ones share the best of their ranks. */
export function rankAt(standings, place) {
  let low = 0;
  let high = place;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (standings[middle] > standings[place]) low = middle + 1;
    else high = middle;
  }
  return low + 1;
}

/** Returns the title of the degree that a division counts. */
export function innerDegreeTitle(division) {
  return ["in", "out"].includes(division.degree) ? `${division.degree}-degree inside` : "degree inside";
}

/** Returns the title of what ranks a division's members. */
export function standingTitle(division) {
  return division.degree === "strength" ? "strength inside" : innerDegreeTitle(division);
}

/** Returns the cell that says whether a node leads. */
export function leadsCell(leads) {
  return leads ? element("span", { class: "leads" }, "yes") : "no";
}

/** Returns how many of a division's seeds make a node a leader, or undefined if there was but one. */
export function seedsLed(network, division, node) {
  return node[`led${network.divisions.indexOf(division)}`];
}

/** Returns "3 of 10", or a dash without a count. */
export function outOf(part, total) {
  return part === undefined ? "–" : `${formatNumber(part)} of ${formatNumber(total)}`;
}

function plainTable(label, columns, rows) {
  if (rows.length === 0) return undefined;
  const headings = columns.map((column) => headingElement(column, column.title));
  const lines = rows.map((row) => rowElement(columns, row));
  return scrollingTable(label, headings, element("tbody", {}, lines));
}

/** Resolves to a row for each community of the node, and one for each method that puts it in none. */
async function memberships(network, node, groups) {
  const rowsOf = async (division) => {
    const own = groups.filter((group) => group.division === division);
    const rows = own.map(async (group) => {
      const { nodes, standings } = await network.membersOf(group);
      const place = nodes.indexOf(node.id);
      return {
        ...group,
        group,
        rank: rankAt(standings, place),
        inside: standings[place],
        leads: place < group.leaders,
      };
    });
    return own.length === 0 ? [{ division }] : Promise.all(rows);
  };
  const divisions = network.divisions.filter((division) => !isFlow(division));
  return (await Promise.all(divisions.map(rowsOf))).flat();
}

function communityTable(network, node, rows) {
  const columns = [
    { title: "method", value: (row) => row.division.label },
    { title: "community", cell: (row) => (row.group ? groupLink(row.group) : "none") },
    { title: "leads", term: "leader", cell: (row) => leadsCell(row.leads) },
    { ...verdict, cell: (row) => row.group && verdict.cell(row) },
    numbers("rank"),
    size,
    numbers("inside", { title: rows[0] && standingTitle(rows[0].division) }),
  ];
  if (rows.some(({ division }) => division.seeds > 1)) {
    const cell = ({ division }) => outOf(seedsLed(network, division, node), division.seeds);
    columns.splice(3, 0, { title: "seeds led", term: "seeds-led", numeric: true, cell });
  }
  return plainTable("Communities", columns, rows);
}

function coreTable(network, node, groups) {
  const rows = network.models.map((model, i) => ({
    model,
    depth: node[`depth${i}`],
    groups: groups.filter(({ division }) => isFlow(division) && division.label === model),
  }));
  if (rows.length > 0 && rows[0].depth === null) {
    return element("p", { class: "muted" }, "It lies outside the largest component, on which the flows run.");
  }
  const scales = (row, inCore) => {
    const own = row.groups.filter((group) => (group.name === "core") === inCore);
    const links = own.map((group) =>
      groupLink(group, group.division.scale + (group.division.unstable ? " (unstable)" : "")),
    );
    return links.length === 0 ? "none" : links.flatMap((link) => [", ", link]).slice(1);
  };
  const columns = [
    { title: "model", term: "conservative", value: (row) => row.model },
    numbers("depth", { term: "depth" }),
    { title: "in the core at scales", term: "core", long: true, cell: (row) => scales(row, true) },
    { title: "in a whisker at scales", term: "whisker", long: true, cell: (row) => scales(row, false) },
  ];
  return plainTable("Cores and whiskers", columns, rows);
}

/** Returns the heading of a node. */
export function nodeTitle(network, node) {
  return `Node “${node.label}” of ${network.label}`;
}

/** Resolves to the elements that describe a node. */
export async function describeNode(network, node) {
  const groups = await network.groupsAt(node.groups);
  const about = facts([
    ["id", node.name === node.label ? undefined : node.name],
    ...degreeColumns(network).map(({ term, title, value }) => [termLink(term, title), formatNumber(value(node))]),
    ...network.attributes.map((name, i) => [name, node[`attribute${i}`]]),
  ]);
  const communities = communityTable(network, node, await memberships(network, node, groups));
  return element("div", { class: "memberships" }, about, communities, coreTable(network, node, groups));
}
