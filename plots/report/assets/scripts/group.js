// One community, core or whisker: its measures, its drawing, and its ranked members.

import { degreeColumns, flowMeasures, measures, numbers, scale, size, verdict } from "report/columns.js";
import { element, facts } from "report/dom.js";
import { drawGroup } from "report/drawing.js";
import { nodeLink } from "report/links.js";
import { isFlow } from "report/network.js";
import { innerDegreeTitle, leadsCell, outOf, rankAt, seedsLed } from "report/node.js";
import { cellContent, Table } from "report/table.js";
import { termLink } from "report/terms.js";

// All members are loaded at once, so that they can be printed, if the network or the group is as small as this.
const SMALL_NETWORK = 50_000;
const SMALL_GROUP = 200;

function memberSource(group, { nodes, degrees }) {
  const rows = async (from, to) => {
    const members = await group.network.nodesAt(nodes.slice(from, to));
    return members.map((node, i) => {
      const place = from + i;
      const rank = degrees ? rankAt(degrees, place) : place + 1;
      return Object.assign(node, { rank, inside: degrees?.[place], leads: place < group.leaders });
    });
  };
  return { count: nodes.length, rows, cheap: group.network.nodes <= SMALL_NETWORK || nodes.length <= SMALL_GROUP };
}

function roleColumns({ network, division }) {
  if (isFlow(division)) return [];
  const columns = [
    {
      key: "leads",
      title: "leads",
      term: "leader",
      aliases: ["leader"],
      choices: ["yes", "no"],
      value: (node) => (node.leads ? "yes" : "no"),
      cell: (node) => leadsCell(node.leads),
    },
  ];
  if (division.seeds > 1) {
    const value = (node) => seedsLed(network, division, node);
    const cell = (node) => outOf(value(node), division.seeds);
    columns.push(numbers("seeds", { title: "seeds led", term: "seeds-led", value, cell }));
  }
  return [...columns, numbers("inside", { title: innerDegreeTitle(division) })];
}

function memberColumns(group) {
  const { network } = group;
  const name = {
    key: "node",
    title: "node",
    value: (node) => node.label,
    texts: (node) => [node.label, node.name],
    cell: (node) => nodeLink(network, node),
  };
  const depths = network.models.map((model, i) =>
    numbers(model, { title: `${model} depth`, term: "depth", value: (node) => node[`depth${i}`] }),
  );
  const attributes = network.attributes.map((title, i) => ({
    key: title,
    title,
    mayHoldNumbers: true,
    value: (node) => node[`attribute${i}`],
  }));
  const own = [name, numbers("rank"), ...roleColumns(group), ...degreeColumns(network)];
  for (const column of attributes) {
    if ([...own, ...depths].some(({ key }) => key === column.key)) column.key = `attribute_${column.key}`;
  }
  return [...own, ...attributes, ...depths];
}

function summary(group) {
  const columns = isFlow(group.division)
    ? [size, scale, ...flowMeasures]
    : [size, verdict, numbers("leaders", { term: "leader" }), ...measures];
  return facts(
    columns.map((column) => {
      const title = column.fullTitle ?? column.title;
      return [column.term ? termLink(column.term, title) : title, cellContent(column, group)];
    }),
  );
}

/** Returns the heading of a group. */
export function groupTitle({ network, division, name }) {
  if (!isFlow(division)) return `Community “${name}” of ${network.label} (${division.label})`;
  const kind = name === "core" ? "Core" : name.replace("whisker-", "Whisker ");
  return `${kind} of ${network.label} (${division.label} model, scale ${division.scale})`;
}

/** Resolves to the content that describes a group, and to the function that brings it into line with the address. */
export async function describeGroup(group) {
  const members = await group.network.membersOf(group);
  const table = new Table({
    id: "members",
    label: "Members",
    example: "a name, an attribute’s value, or degree≥10",
    columns: memberColumns(group),
    source: memberSource(group, members),
  });
  const order = isFlow(group.division) ? "depth, and then by degree" : innerDegreeTitle(group.division);
  const heading = element("h3", {}, `Members, ranked by ${order}`);
  const content = element("div", {}, summary(group), await drawGroup(group, members), heading, table.element);
  return { content, update: () => table.update() };
}
