// Shows the node, group or figure that the address names, in a dialog over the page.

import { depth, follow, leave, setting } from "report/address.js";
import { element } from "report/dom.js";
import { describeGroup, groupTitle } from "report/group.js";
import { closing, OPEN, openOnClick } from "report/links.js";
import { networks } from "report/network.js";
import { describeNode, nodeTitle } from "report/node.js";

const figureLinks = [...document.querySelectorAll("a[data-figure]")];

/** Returns a copy of the figure that has the named part, with all its parts, its caption and its files. */
function figureView(name) {
  const link = figureLinks.find((link) => link.dataset.figure === name);
  if (!link) return undefined;
  const content = link.closest("figure").cloneNode(true);
  content.removeAttribute("id");
  content.querySelector("figcaption strong").remove();
  for (const inner of content.querySelectorAll("a[data-figure]")) inner.replaceWith(...inner.children);
  content.querySelector("details")?.setAttribute("open", "");
  return { title: link.querySelector("img").alt, content };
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
  // The view at each depth, with the reader's place in it, for Back to return to.
  const trail = [];
  follow(async () => {
    if (named() === wanted) return shown?.update?.();
    const key = named();
    wanted = key;
    if (shown) shown.place = { scrollTop: dialog.scrollTop, focused: document.activeElement };
    shown = undefined;
    if (key === "") {
      trail.length = 0;
      return dialog.close();
    }
    const found = trail[depth()]?.key === key ? trail[depth()] : await view().catch((error) => problem(error.message));
    await found?.update?.();
    if (key !== wanted) return; // the reader has moved on
    shown = found ?? problem("This run has no such node, community or figure. The link may be from an earlier one.");
    shown.key = key;
    trail[depth()] = shown;
    title.textContent = shown.title;
    body.replaceChildren(shown.content);
    if (!dialog.open) dialog.showModal();
    title.focus();
    shown.place?.focused.focus();
    dialog.scrollTop = shown.place?.scrollTop ?? 0;
  });
  dialog.addEventListener("close", () => !dialog.open && shown && leave(closing()));

  for (const link of figureLinks) {
    link.addEventListener("click", (event) => openOnClick(event, { figure: link.dataset.figure }));
  }
}
