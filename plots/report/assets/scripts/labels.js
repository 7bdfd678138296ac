// Names the discs of a drawing, which come in the order of their rank.

import { shape } from "report/dom.js";

// Lengths are in pixels.
const LINE = 14;
const GAP = 16;

// Names fit among this many discs. Among more, only the first few are named.
const UNCROWDED = 20;
const FIRST_NAMED = 10;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

function lengthOf(text) {
  return ruler.measureText(text).width;
}

/** Breaks a name into lines of at most the given width. */
function wrap(text, width) {
  const lines = [""];
  for (const piece of text.match(/\s*\S{1,12}/gu) ?? []) {
    if (lengthOf(lines.at(-1) + piece) > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

function hides(box, disc) {
  return Math.abs(box.x - disc.x) < box.across && Math.abs(box.y - disc.y) < box.down;
}

/**
 * Names discs in their order, each on the first of its sides where it is well clear of all earlier names,
 * and hides no leader.
 * Names stay between `left` and `width`.
 */
export function nearby(discs, width, height, left = 0) {
  const within = (x, low, high) => Math.min(Math.max(x, low), high);
  const taken = [];
  const isFree = (box) =>
    taken.every(
      (t) => Math.abs(t.x - box.x) >= t.across + box.across + GAP || Math.abs(t.y - box.y) >= t.down + box.down,
    );
  return discs.flatMap((disc) => {
    const { x, y, radius, node, leads } = disc;
    const lines = wrap(node.label, width - left - GAP);
    const across = Math.max(...lines.map(lengthOf)) / 2 + 2;
    const down = (lines.length * LINE) / 2;
    const sides = [
      [x, y - radius - down],
      [x, y + radius + down],
      [x + radius + across, y],
      [x - radius - across, y],
    ];
    const boxes = sides.map(([x, y]) => ({
      x: within(x, left + across, width - across),
      y: within(y, down, height - down),
      across,
      down,
    }));
    const kept = discs.filter((other) => other.leads || other === disc);
    const free = boxes.filter(isFree);
    const box = free.find((box) => !kept.some((other) => hides(box, other))) ?? (leads ? free[0] : undefined);
    if (!box) return [];
    taken.push(box);
    const centred = { x: box.x, "text-anchor": "middle", "dominant-baseline": "middle" };
    return lines.map((line, i) => shape("text", { ...centred, y: box.y - down + (i + 0.5) * LINE }, line));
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
  if (discs.length <= UNCROWDED) return nearby(discs, width, height);
  const named = discs.slice(0, FIRST_NAMED);
  const left = Math.min(...discs.map(({ x }) => x)) - GAP;
  if (named.some((disc) => lengthOf(disc.node.label) > left)) return nearby(named, width, height);
  const fromLeft = named.toSorted((a, b) => a.x - b.x);
  return [
    ...callouts(fromLeft.slice(0, FIRST_NAMED / 2), left, "end", height),
    ...callouts(fromLeft.slice(FIRST_NAMED / 2), width - left, "start", height),
  ];
}
