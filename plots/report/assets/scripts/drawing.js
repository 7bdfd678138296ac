// Draws a group's members and the edges among them.

import { element, shape } from "report/dom.js";
import { labels } from "report/labels.js";
import { layOut } from "report/layout.js";
import { nodeAttributes } from "report/links.js";
import { range } from "report/store.js";
import { count, formatNumber } from "report/text.js";

// Lengths are in pixels.
const WIDEST = 960;
const TALLEST = 420;
const MARGIN = 28;
const LONGEST_EDGE = 110;

/** Returns the width that a drawing may take in the dialog. */
export function widthOfDrawing() {
  return Math.min(WIDEST, Math.floor(0.92 * document.documentElement.clientWidth));
}

/** Returns whether an arc runs from i to j, by the bits that package browse wrote. */
function arcTest(base64, k) {
  const bytes = atob(base64 ?? "");
  return (i, j) => ((bytes.charCodeAt((i * k + j) >> 3) >> ((i * k + j) & 7)) & 1) === 1;
}

/** Moves and scales places to fit the given width, and returns the height that they take. */
function fit(places, width) {
  const extent = (axis) => {
    const values = places.map((place) => place[axis]);
    const low = Math.min(...values);
    return { low, span: Math.max(...values) - low };
  };
  const across = extent("x");
  const down = extent("y");
  const scale = Math.min((width - 2 * MARGIN) / across.span, (TALLEST - 2 * MARGIN) / down.span, LONGEST_EDGE);
  for (const place of places) {
    place.x = (place.x - across.low - across.span / 2) * scale + width / 2;
    place.y = (place.y - down.low) * scale + MARGIN;
  }
  return down.span * scale + 2 * MARGIN;
}

/** Returns a line that stops at the rims of its two discs. */
function edge(from, to, arrowAtStart, arrowAtEnd) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const dx = (to.x - from.x) / length;
  const dy = (to.y - from.y) / length;
  return shape("line", {
    x1: from.x + dx * from.radius,
    y1: from.y + dy * from.radius,
    x2: to.x - dx * to.radius,
    y2: to.y - dy * to.radius,
    "marker-start": arrowAtStart ? "url(#arrow)" : undefined,
    "marker-end": arrowAtEnd ? "url(#arrow)" : undefined,
  });
}

function arrowHead() {
  const size = { viewBox: "0 0 8 6", refX: 8, refY: 3, markerWidth: 7, markerHeight: 5 };
  return shape("marker", { id: "arrow", orient: "auto-start-reverse", ...size }, shape("path", { d: "M0 0L8 3L0 6z" }));
}

function caption(group, drawn) {
  const members = count(group.size, "member");
  const all = `The ${members}, with the edges among them.`;
  const some = `${formatNumber(drawn)} of the ${members}, with the edges among them: the best ranked that hang together.`;
  const leaders = group.leaders > 0 ? " Leaders are orange." : "";
  return `${drawn < group.size ? some : all} A larger disc has a higher degree.${leaders} Select a disc to open its node.`;
}

/** Resolves to the figure of a group, or to undefined if it has no members. */
export async function drawGroup(group, { nodes, degrees, drawing }) {
  if (nodes.length === 0) return undefined;
  const { network } = group;
  const ranks = drawing.places ?? range(0, nodes.length);
  const drawn = await network.nodesAt(ranks.map((rank) => nodes[rank]));
  const hasArc = arcTest(drawing.arcs, drawn.length);
  const neighbours = drawn.map((_, i) => range(0, drawn.length).filter((j) => hasArc(i, j) || hasArc(j, i)));

  const discs = layOut(neighbours);
  const width = widthOfDrawing();
  const height = fit(discs, width);
  const shownDegrees = drawn.map((node, i) => degrees?.[ranks[i]] ?? node.degree);
  const most = Math.max(...shownDegrees, 1);
  discs.forEach((disc, i) => {
    disc.node = drawn[i];
    disc.leads = ranks[i] < group.leaders;
    disc.radius = 3 + 8 * Math.sqrt(shownDegrees[i] / most);
  });

  const arrow = (i, j) => network.directed && hasArc(i, j);
  const edges = neighbours.flatMap((others, i) =>
    others.filter((j) => j < i).map((j) => edge(discs[i], discs[j], arrow(j, i), arrow(i, j))),
  );
  // The table below has the same links, so the keyboard skips these.
  const circles = discs.map(({ x, y, radius, node, leads }) =>
    shape(
      "a",
      { ...nodeAttributes(network, node), class: leads ? "leads" : undefined, tabindex: -1 },
      shape("circle", { cx: x, cy: y, r: radius }, shape("title", {}, node.label)),
    ),
  );
  const text = caption(group, drawn.length);
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, role: "img", "aria-label": text },
    arrowHead(),
    shape("g", { opacity: Math.min(0.6, 8 / Math.sqrt(edges.length + 1)) }, edges),
    circles.reverse(),
    labels(discs, width, height),
  );
  return element("figure", { class: "drawing graph" }, picture, element("figcaption", {}, text));
}
