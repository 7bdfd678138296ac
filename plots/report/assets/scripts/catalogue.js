// The page's two tables of groups: that of communities, and that of cores and whiskers.

import { addressWith, change, follow } from "report/address.js";
import {
  deepest,
  degreeUsed,
  flowMeasures,
  furtherMeasures,
  leader,
  leaders,
  linkColumns,
  measures,
  names,
  scale,
  size,
  verdict,
} from "report/columns.js";
import { element } from "report/dom.js";
import { isFlow, networks } from "report/network.js";
import { range } from "report/store.js";
import { PRINTED, Table } from "report/table.js";

// Each network's rows are a file of their own, so only those of this many are loaded ahead of printing.
const FEW_NETWORKS = 100;

/** Returns the groups of some divisions, each with its network, as one source of rows. */
function sourceOf(spans) {
  const count = spans.reduce((sum, { division }) => sum + division.count, 0);
  const load = async (from, to) => {
    const loading = [];
    let start = 0;
    for (const { network, division } of spans) {
      const places = range(Math.max(from - start, 0), Math.min(to - start, division.count));
      loading.push(network.groupsAt(places.map((place) => division.first + place)));
      start += division.count;
    }
    return (await Promise.all(loading)).flat();
  };
  let all;
  const rows = (from, to) => {
    if (to - from < count) return load(from, to);
    all ??= load(0, count);
    return all;
  };
  return { count, rows, cheap: count <= PRINTED && networks.length <= FEW_NETWORKS };
}

function withMenu(column, choices) {
  return { ...column, menu: true, choices: [...new Set(choices)].map(String) };
}

function networkColumns() {
  const column = { key: "network", title: "network", value: (group) => group.network.label };
  const labels = networks.map((network) => network.label);
  return networks.length > 1 ? [withMenu(column, labels)] : [];
}

function divisionColumn(key, spans, term) {
  const labels = spans.map(({ division }) => division.label);
  return withMenu({ key, title: key, term, value: (group) => group.division.label }, labels);
}

/** A filter finds a group by its own name and by those in its row, so it points to the search among all nodes. */
function lookupAdvice(words) {
  const find = words.join(" ");
  const href = `${addressWith({ find }).split("#")[0]}#lookup`;
  const click = (event) => {
    event.preventDefault();
    change({ find });
    document.querySelector("#lookup input").focus();
  };
  return element("a", { class: "screen", href, click }, `Look up the node “${find}” instead`);
}

function start(id, wanted, describe) {
  const place = document.querySelector(`#${id} .browser`);
  if (!place) return;
  const spans = networks.flatMap((network) =>
    network.divisions.filter(wanted).map((division) => ({ network, division })),
  );
  const table = new Table({ id, source: sourceOf(spans), advise: lookupAdvice, ...describe(spans) });
  place.replaceWith(table.element);
  follow(() => table.update());
}

function communityTable(spans) {
  const verdicts = networks.flatMap((network) => network.verdicts);
  return {
    label: "Communities",
    example: "a name, size≥10 or verdict=hub-led",
    columns: [
      names("community"),
      ...networkColumns(),
      divisionColumn("method", spans),
      size,
      withMenu(verdict, verdicts),
      leaders,
      leader,
      ...linkColumns(spans.map(({ division }) => division)),
      ...measures,
      ...(spans.some(({ division }) => (division.degree ?? "all") !== "all") ? [degreeUsed] : []),
      ...furtherMeasures(networks[0]),
    ],
  };
}

function coreTable(spans) {
  const scales = spans.map(({ division }) => division.scale);
  const kind = { key: "kind", title: "kind", value: (group) => group.name.split("-")[0], hidden: true };
  return {
    label: "Cores and whiskers",
    example: "a name, or size≥10",
    columns: [
      names("group"),
      withMenu(kind, ["core", "whisker"]),
      ...networkColumns(),
      divisionColumn("model", spans, "conservative"),
      withMenu(scale, scales),
      size,
      ...flowMeasures,
      deepest,
    ],
  };
}

export function startCatalogue() {
  start("communities", (division) => !isFlow(division), communityTable);
  start("cores", isFlow, coreTable);
}
