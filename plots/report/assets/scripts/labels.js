// Names the discs of a drawing, which come in the order of their rank.

import { shape } from "report/dom.js";

// Lengths are in pixels.
const LETTER = { width: 7, height: 14 };
const GAP = 16;

// Names fit among this many discs. Among more, only the first few are named.
const UNCROWDED = 20;
const FIRST_NAMED = 10;

function lengthOf({ node }) {
  return node.label.length * LETTER.width;
}

/** Names discs in their order, each above or below itself, where no earlier name is in the way. */
function nearby(discs, width) {
  const taken = [];
  const isFree = (box) =>
    taken.every((t) => Math.abs(t.x - box.x) > t.half + box.half || Math.abs(t.y - box.y) >= LETTER.height);
  return discs.flatMap((disc) => {
    const { x, y, radius, node } = disc;
    const half = lengthOf(disc) / 2;
    const centre = Math.min(Math.max(x, half), width - half);
    const heights = [y - radius - 3, y + radius + LETTER.height - 3];
    const box = heights.map((height) => ({ x: centre, y: height, half })).find(isFree);
    if (!box) return [];
    taken.push(box);
    return shape("text", { x: box.x, y: box.y, "text-anchor": "middle" }, node.label);
  });
}

/** Lists names in a column at x, each with a dotted line to its disc. */
function callouts(discs, x, anchor, height) {
  const fromTop = discs.toSorted((a, b) => a.y - b.y);
  return fromTop.flatMap((disc, i) => {
    const y = (height * (i + 1)) / (discs.length + 1);
    return [
      shape("line", { class: "callout", x1: x, y1: y, x2: disc.x, y2: disc.y }),
      shape("text", { x, y, "text-anchor": anchor, "dominant-baseline": "middle" }, disc.node.label),
    ];
  });
}

/** Returns the shapes that name the discs: beside a crowded drawing if there is room, and otherwise within it. */
export function labels(discs, width, height) {
  if (discs.length <= UNCROWDED) return nearby(discs, width);
  const named = discs.slice(0, FIRST_NAMED);
  const left = Math.min(...discs.map(({ x }) => x)) - GAP;
  if (named.some((disc) => lengthOf(disc) > left)) return nearby(named, width);
  const fromLeft = named.toSorted((a, b) => a.x - b.x);
  return [
    ...callouts(fromLeft.slice(0, FIRST_NAMED / 2), left, "end", height),
    ...callouts(fromLeft.slice(FIRST_NAMED / 2), width - left, "start", height),
  ];
}
