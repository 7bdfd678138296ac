// The links that open a node, a group or a figure over the page.

import { addressWith, enter, isForNewTab } from "report/address.js";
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
  if (isForNewTab(event)) return;
  event.preventDefault();
  event.currentTarget.focus({ preventScroll: true }); // for the way back, since not every browser focuses a link
  enter({ ...closing(), ...settings });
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

/** Returns what a node is called in a list. A number says that it is no count. */
export function chipText(node) {
  return /^[\d.,]+$/.test(node.label) ? `node ${node.label}` : node.label;
}

/** Is nodeLink in a frame, so that in a list "Smith, John" is one node. */
export function nodeChip(network, node) {
  return element("a", { class: "chip", ...nodeAttributes(network, node) }, chipText(node));
}

export function groupLink(group, text = group.name) {
  return element("a", opening({ in: group.network.name, by: group.division.name, group: group.name }), text);
}
