// The search for nodes and communities. The node that matches best is described at once, and the others are links.

import { change, follow, setting } from "report/address.js";
import { element } from "report/dom.js";
import { groupLink, nodeChip } from "report/links.js";
import { networks } from "report/network.js";
import { describeNode, nodeTitle } from "report/node.js";
import { count, formatNumber } from "report/text.js";

const LISTED = 24;

async function nodeMatch({ network, id }) {
  const [node] = await network.nodesAt([id]);
  const chip = nodeChip(network, node);
  if (node.name !== node.label) chip.title = `id ${node.name}`;
  return { network, node, chip };
}

async function communityMatch({ network, id }) {
  const [group] = await network.groupsAt([id]);
  const chip = groupLink(group, `${group.name} (${group.division.label})`);
  chip.className = "chip";
  return { network, chip };
}

/** Resolves to how many matches there are, and to the best of them as `load` gives them. */
async function best(searches, load) {
  const found = (await Promise.all(searches)).flat().sort((a, b) => a.grade - b.grade);
  return { total: found.length, listed: await Promise.all(found.slice(0, LISTED).map(load)) };
}

function list(title, listed, total, inSeveral) {
  if (listed.length === 0) return [];
  for (const { network, chip } of inSeveral ? listed : []) {
    chip.append(element("span", { class: "muted" }, ` in ${network.label}`));
  }
  const rest = total > listed.length ? ` and ${formatNumber(total - listed.length)} more` : "";
  const chips = listed.map(({ chip }) => chip);
  return [element("p", {}, title, chips, rest)];
}

/** Resolves to a sentence on the matches, and the elements that show them. */
async function results(text, searched) {
  if (text === "") return { sentence: "", content: [] };
  const [nodes, communities] = await Promise.all([
    best(
      searched.map((network) => network.searchNodes(text)),
      nodeMatch,
    ),
    best(
      searched.map((network) => network.searchCommunities(text)),
      communityMatch,
    ),
  ]);
  const [first, ...others] = nodes.listed;
  const content = [
    ...list("Other nodes: ", others, nodes.total - 1, searched.length > 1),
    ...list("Communities: ", communities.listed, communities.total, searched.length > 1),
  ];
  if (first) {
    const heading = element("h4", {}, nodeTitle(first.network, first.node));
    content.unshift(element("article", { class: "node" }, heading, await describeNode(first.network, first.node)));
  }
  const counts = `${count(nodes.total, "node")} and ${count(communities.total, "community", "communities")}`;
  return {
    sentence: content.length > 0 ? `Found ${counts}.` : `No node or community has “${text}” in its name.`,
    content,
  };
}

function networkMenu() {
  const options = [new Option("all", ""), ...networks.map(({ name, label }) => new Option(label, name))];
  const menu = element("select", { name: "network", autocomplete: "off" }, options);
  menu.addEventListener("change", () => change({ network: menu.value }));
  return menu;
}

export function startLookup() {
  const place = document.getElementById("lookup");
  if (!place) return;
  const box = element("input", {
    type: "search",
    autocomplete: "off",
    placeholder: "a node or a community, or part of its name",
  });
  box.addEventListener("input", () => change({ find: box.value }));
  const menu = networkMenu();
  const controls = element("div", { class: "controls" }, element("label", {}, "Name", box));
  if (networks.length > 1) controls.append(element("label", {}, "network", menu));
  const status = element("p", { class: "muted", role: "status" });
  const found = element("div");
  place.append(controls, status, found);

  let wanted;
  follow(async () => {
    const key = JSON.stringify([setting("find"), setting("network")]);
    if (key === wanted) return;
    wanted = key;
    if (box.value !== setting("find")) box.value = setting("find");
    menu.value = setting("network");
    place.ariaBusy = "true";
    const searched = networks.filter(({ name }) => menu.value === "" || name === menu.value);
    const failed = (error) => ({ sentence: error.message, content: [] });
    const { sentence, content } = await results(box.value.trim(), searched).catch(failed);
    if (key !== wanted) return; // the reader has typed on
    status.textContent = sentence;
    found.replaceChildren(...content);
    place.ariaBusy = "false";
  });
}
