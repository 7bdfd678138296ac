// The links that open a node, a group or a figure over the page.

import { addressWith, visit } from "report/address.js";
import { element } from "report/dom.js";

/** The settings that say what is open. */
export const OPEN = ["in", "node", "by", "group", "figure"];

/** Returns the changes to the address that close whatever is open. */
export function closing() {
  const own = [...new URLSearchParams(location.search).keys()].filter((name) => name.startsWith("members."));
  return Object.fromEntries([...OPEN, ...own].map((name) => [name, ""]));
}

/** Opens something on a plain click, and leaves a click for a new tab to the browser. */
export function openOnClick(event, settings) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  visit({ ...closing(), ...settings });
}

/** Returns the attributes of a link that opens something. */
function opening(settings) {
  return { href: addressWith({ ...closing(), ...settings }), click: (event) => openOnClick(event, settings) };
}

export function nodeAttributes(network, node) {
  network.meet(node);
  return opening({ in: network.name, node: node.name });
}

export function nodeLink(network, node) {
  return element("a", nodeAttributes(network, node), node.label);
}

/** Is nodeLink in a frame, so that in a list "Smith, John" is one node. A number says that it is no count. */
export function nodeChip(network, node) {
  const text = /^[\d.,]+$/.test(node.label) ? `node ${node.label}` : node.label;
  return element("a", { class: "chip", ...nodeAttributes(network, node) }, text);
}

export function groupLink(group, text = group.name) {
  return element("a", opening({ in: group.network.name, by: group.division.name, group: group.name }), text);
}
