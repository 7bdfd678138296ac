// One community, core or whisker: its measures, its drawing, and its ranked members.

import {
  degreeColumns,
  flowMeasures,
  furtherMeasures,
  linkColumns,
  measures,
  numbers,
  scale,
  size,
  verdict,
} from "report/columns.js";
import { element, facts } from "report/dom.js";
import { drawGroup } from "report/drawing.js";
import { nodeLink } from "report/links.js";
import { isFlow } from "report/network.js";
import { innerDegreeTitle, leadsCell, outOf, rankAt, seedsLed, standingTitle } from "report/node.js";
import { drawSpread } from "report/spread.js";
import { cellContent, Table } from "report/table.js";
import { termLink } from "report/terms.js";

// All members are loaded at once, so that they can be printed, if the network or the group is as small as this.
const SMALL_NETWORK = 50_000;
const SMALL_GROUP = 200;

function memberSource(group, { nodes, degrees, strengths, standings, expected, leaderPs }) {
  const rows = async (from, to) => {
    const members = await group.network.nodesAt(nodes.slice(from, to));
    return members.map((node, i) => {
      const place = from + i;
      return Object.assign(node, {
        rank: standings ? rankAt(standings, place) : place + 1,
        inside: degrees?.[place],
        strength: strengths?.[place],
        leads: place < group.leaders,
        leader_p: expected ? (leaderPs?.[place] ?? 1) : undefined,
      });
    });
  };
  return { count: nodes.length, rows, cheap: group.network.nodes <= SMALL_NETWORK || nodes.length <= SMALL_GROUP };
}

function roleColumns({ network, division }, { strengths }) {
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
  columns.push(
    numbers("leader_p", { title: "leader p", term: "leader" }),
    numbers("inside", { title: innerDegreeTitle(division) }),
  );
  if (strengths) columns.push(numbers("strength", { title: "strength inside", term: "strength" }));
  return columns;
}

function memberColumns(group, members) {
  const { network } = group;
  const name = {
    key: "node",
    title: "node",
    value: (node) => node.label,
    names: (node) => [node.label, node.name],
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
  const own = [name, numbers("rank"), ...roleColumns(group, members), ...degreeColumns(network)];
  for (const column of attributes) {
    if ([...own, ...depths].some(({ key }) => key === column.key)) column.key = `attribute_${column.key}`;
  }
  return [...own, ...attributes, ...depths];
}

function factsOf(group, columns) {
  const name = ({ term, title }) => (term ? termLink(term, title) : title);
  return facts(columns.map((column) => [name(column), cellContent(column, group)]));
}

function summary(group) {
  if (isFlow(group.division)) return factsOf(group, [size, scale, ...flowMeasures]);
  const further = factsOf(group, furtherMeasures(group.network));
  return [
    factsOf(group, [
      size,
      verdict,
      numbers("leaders", { term: "leader" }),
      ...linkColumns([group.division]),
      ...measures,
    ]),
    element("details", { class: "key" }, element("summary", {}, "Its other measures, as in the CSV"), further),
  ];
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
    columns: memberColumns(group, members),
    source: memberSource(group, members),
  });
  const order = isFlow(group.division) ? "depth, and then by degree" : standingTitle(group.division);
  const heading = element("h3", {}, `Members, ranked by ${order}`);
  const figures = await Promise.all([drawSpread(group, members), drawGroup(group, members)]);
  const content = element("div", {}, summary(group), figures, heading, table.element);
  return { content, update: () => table.update() };
}
