// Shows the node, group or figure that the address names, in a dialog over the page.

import { follow, setting, visit } from "report/address.js";
import { element } from "report/dom.js";
import { describeGroup, groupTitle } from "report/group.js";
import { closing, OPEN, openOnClick } from "report/links.js";
import { networks } from "report/network.js";
import { describeNode, nodeTitle } from "report/node.js";

const figureLinks = [...document.querySelectorAll("a[data-figure]")];

function figureView(name) {
  const image = figureLinks.find((link) => link.dataset.figure === name)?.querySelector("img");
  if (!image) return undefined;
  const content = element("div", { class: "picture", tabindex: 0 }, image.cloneNode());
  return { title: image.alt, content };
}

/** Resolves to the title and content of what the address names, or to undefined if the page has no such thing. */
async function view() {
  if (setting("figure")) return figureView(setting("figure"));
  const network = networks.find(({ name }) => name === setting("in"));
  if (setting("node")) {
    const node = await network?.nodeNamed(setting("node"));
    return node && { title: nodeTitle(network, node), content: await describeNode(network, node) };
  }
  const group = await network?.groupNamed(setting("by"), setting("group"));
  return group && { title: groupTitle(group), ...(await describeGroup(group)) };
}

function problem(message) {
  return { title: "Not found", content: element("p", {}, message) };
}

export function startViewer() {
  const title = element("h2", { id: "viewer-title", tabindex: -1, autofocus: "" });
  const body = element("div");
  const close = element("button", { type: "button", class: "button", click: () => dialog.close() }, "Close");
  const bar = element("div", { class: "bar" }, title, close);
  const dialog = element("dialog", { "aria-labelledby": title.id, closedby: "any" }, bar, body);
  document.body.append(dialog);

  const named = () => (OPEN.some(setting) ? JSON.stringify(OPEN.map(setting)) : "");
  let wanted = "";
  let shown;
  follow(async () => {
    if (named() === wanted) return shown?.update?.();
    const key = named();
    wanted = key;
    shown = undefined;
    if (key === "") return dialog.close();
    const found = await view().catch((error) => problem(error.message));
    if (key !== wanted) return; // the reader has moved on
    shown = found ?? problem("This run has no such node, community or figure. The link may be from an earlier one.");
    await shown.update?.();
    title.textContent = shown.title;
    body.replaceChildren(shown.content);
    if (!dialog.open && key === wanted) dialog.showModal();
    dialog.scrollTop = 0;
    title.focus();
  });
  dialog.addEventListener("close", () => !dialog.open && shown && visit(closing()));

  for (const link of figureLinks) {
    link.addEventListener("click", (event) => openOnClick(event, { figure: link.dataset.figure }));
  }
}
