// Shows why a community has leaders, or none: its members' degrees in rank order, against the fitted spread.

import { element, shape } from "report/dom.js";
import { widthOfDrawing } from "report/drawing.js";
import { nearby } from "report/labels.js";
import { nodeAttributes } from "report/links.js";
import { standingTitle } from "report/node.js";
import { range } from "report/store.js";
import { termLink } from "report/terms.js";
import { formatNumber } from "report/text.js";

// Lengths are in pixels.
const WIDEST = 720;
const HEIGHT = 260;
const MARGIN = { left: 64, right: 12, top: 20, bottom: 40 };

/** Returns the multiples of 1, 2 or 5 times a power of ten that divide 0 to `most` into five steps or fewer. */
function ticks(most) {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((step) => 5 * step >= most);
  return range(0, Math.floor(most / step) + 1).map((i) => i * step);
}

function axes(x, y, places, most, title) {
  const text = (content, x, y, anchor, more) => shape("text", { x, y, "text-anchor": anchor, ...more }, content);
  const levels = ticks(most).flatMap((level) => [
    shape("line", { class: "grid", x1: x(0), x2: x(places + 0.5), y1: y(level), y2: y(level) }),
    text(formatNumber(level), x(0) - 6, y(level) + 4, "end"),
  ]);
  const ranks = new Set(ticks(Math.max(places, 5)).map((rank) => Math.max(rank, 1)));
  const rankLabels = [...ranks]
    .filter((rank) => rank <= places)
    .map((rank) => text(rank, x(rank), y(0) + 18, "middle"));
  const titles = [
    text("rank", x((places + 1) / 2), HEIGHT - 4, "middle"),
    text(title, -y(most / 2), 12, "middle", { transform: "rotate(-90)" }),
  ];
  return shape("g", { class: "axes" }, levels, rankLabels, titles);
}

function finding(group, top, standings) {
  const usual = standings[0] / group.prominence;
  const numbers = `“${top.label}” has ${formatNumber(standings[0])}, where the highest is usually about ${usual.toLocaleString("en", { maximumSignificantDigits: 2 })}.`;
  if (group.verdict === "unsupported") return `The community is unsupported, so it gets no leaders. ${numbers}`;
  if (group.leaders === 0) return `Nobody stands clear by more than chance allows. ${numbers}`;
  return `${group.leaders === 1 ? "One member stands" : `${formatNumber(group.leaders)} members stand`} clear, in orange. ${numbers}`;
}

/** Resolves to the figure of a community's spread, or to undefined if none was fitted. */
export async function drawSpread(group, { nodes, standings, expected }) {
  if (!expected || !(group.prominence > 0)) return undefined;
  const members = await group.network.nodesAt(nodes.slice(0, expected.length));
  const width = Math.min(WIDEST, widthOfDrawing());
  const most = Math.max(standings[0], expected[0]);
  const x = (rank) => MARGIN.left + (rank / (members.length + 0.5)) * (width - MARGIN.left - MARGIN.right);
  const y = (level) => MARGIN.top + (1 - level / most) * (HEIGHT - MARGIN.top - MARGIN.bottom);

  const dots = members.map((node, place) => {
    const leads = place < group.leaders;
    return { node, leads, x: x(place + 1), y: y(standings[place]), radius: leads ? 5 : 3.5 };
  });
  const points = expected.map((level, place) => `${x(place + 1)},${y(level)}`).join(" ");
  const links = dots.map(({ node, leads, x, y, radius }) =>
    shape(
      "a",
      { ...nodeAttributes(group.network, node), class: leads ? "leads" : undefined, tabindex: -1 },
      shape("circle", { cx: x, cy: y, r: radius }, shape("title", {}, node.label)),
    ),
  );
  const title = standingTitle(group.division);
  const found = finding(group, members[0], standings);
  const picture = shape(
    "svg",
    { viewBox: `0 0 ${width} ${HEIGHT}`, width, height: HEIGHT, role: "img", "aria-label": found },
    axes(x, y, members.length, most, title),
    shape("polyline", { points }),
    links.reverse(),
    nearby(dots.slice(0, Math.max(group.leaders, 1)), width, HEIGHT, MARGIN.left),
  );
  const drawn = members.length < nodes.length ? `The first ${members.length} members` : "The members";
  const key = [`${drawn}, ranked by ${title}. The line is the `, termLink("expected", "fitted spread"), `. ${found}`];
  return element("figure", { class: "drawing spread" }, picture, element("figcaption", {}, key));
}
