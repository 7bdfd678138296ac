// Builds elements. Strings among the children become text, never markup, so no name in the data can do harm.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== undefined) node.setAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child !== undefined) node.append(child);
  }
  return node;
}

/** Returns an HTML element. An attribute that is a function listens for the event of its name. */
export function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** Is element for SVG. */
export function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Returns a table that scrolls sideways, and that the keyboard can reach. */
export function scrollingTable(label, headings, body) {
  const table = element("table", {}, element("thead", {}, element("tr", {}, headings)), body);
  return element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": label }, table);
}

/** Returns a row of [name, value] pairs, without those that lack a value. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value !== undefined && value !== "");
  const items = known.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value)));
  return element("dl", { class: "facts" }, items);
}
