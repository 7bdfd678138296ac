// Finds nodes by name or label. The best match is described at once, and the others are links.

import { change, follow, setting } from "report/address.js";
import { element } from "report/dom.js";
import { nodeChip } from "report/links.js";
import { networks } from "report/network.js";
import { describeNode, nodeTitle } from "report/node.js";
import { count, formatNumber } from "report/text.js";

const LISTED = 24;

async function loaded({ network, id }) {
  const [node] = await network.nodesAt([id]);
  return { network, node };
}

function otherMatch({ network, node }, inSeveral) {
  const chip = nodeChip(network, node);
  if (node.name !== node.label) chip.title = `id ${node.name}`;
  if (inSeveral) chip.append(element("span", { class: "muted" }, ` in ${network.label}`));
  return chip;
}

/** Resolves to a sentence on the matches, and the elements that show them. */
async function results(text, searched) {
  if (text === "") return { sentence: "", content: [] };
  const found = (await Promise.all(searched.map((network) => network.search(text)))).flat();
  if (found.length === 0) return { sentence: `No node has “${text}” in its name or label.`, content: [] };
  found.sort((a, b) => a.grade - b.grade);

  const [best, ...others] = await Promise.all(found.slice(0, LISTED + 1).map(loaded));
  const heading = element("h4", {}, nodeTitle(best.network, best.node));
  const content = [element("article", { class: "node" }, heading, await describeNode(best.network, best.node))];
  if (others.length > 0) {
    const rest = found.length - 1 - others.length;
    const chips = others.map((match) => otherMatch(match, searched.length > 1));
    content.push(element("p", {}, "Other matches: ", chips, rest > 0 ? ` and ${formatNumber(rest)} more` : ""));
  }
  return { sentence: `${count(found.length, "node matches", "nodes match")}.`, content };
}

function networkMenu() {
  const options = [new Option("all", ""), ...networks.map(({ name, label }) => new Option(label, name))];
  const menu = element("select", { name: "network", autocomplete: "off" }, options);
  menu.addEventListener("change", () => change({ network: menu.value }));
  return menu;
}

/** Lets each network's own part of the page narrow the search and the tables to that network. */
function followNetworkLinks() {
  for (const link of document.querySelectorAll("a[data-network]")) {
    const { name, label } = networks.find((network) => network.name === link.dataset.network);
    link.addEventListener("click", () =>
      change({
        network: name,
        "communities.network": label,
        "cores.network": label,
        "communities.page": "",
        "cores.page": "",
      }),
    );
  }
}

export function startLookup() {
  const place = document.getElementById("lookup");
  if (!place) return;
  const box = element("input", { type: "search", autocomplete: "off", placeholder: "a name or label, or part of one" });
  box.addEventListener("input", () => change({ find: box.value }));
  const menu = networkMenu();
  const controls = element("div", { class: "controls" }, element("label", {}, "Node", box));
  if (networks.length > 1) controls.append(element("label", {}, "network", menu));
  const status = element("p", { class: "muted", role: "status" });
  const found = element("div");
  place.append(controls, status, found);
  followNetworkLinks();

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
