// Keeps the state of the page in the query of its address, so that Back and bookmarks restore it.
// The fragment stays free for links within the page.

const listeners = [];

/** Returns one setting, or "". */
export function setting(name) {
  return new URLSearchParams(location.search).get(name) ?? "";
}

/** Returns the present address with some settings changed. An empty value removes one. */
export function addressWith(changes) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  return address.href;
}

/** Calls a listener now, and whenever the settings may have changed. */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

function announce() {
  for (const listener of listeners) listener();
}

/** Changes settings in place, as for a filter. */
export function change(changes) {
  history.replaceState(history.state, "", addressWith(changes));
  announce();
}

/** Returns how many views have been opened, one from another, to come to the present one. */
export function depth() {
  return history.state?.depth ?? 0;
}

/** Opens a view, as a step that Back undoes. */
export function enter(changes) {
  history.pushState({ depth: depth() + 1 }, "", addressWith(changes));
  announce();
}

/** Takes back the steps of all open views. Then it changes the settings, in case the page began with a view. */
export function leave(changes) {
  const steps = Math.min(depth(), history.length - 1);
  if (steps === 0) return change(changes);
  addEventListener("popstate", () => change(changes), { once: true });
  history.go(-steps);
}

/** Reports whether a click asks for a new tab or window, which is left to the browser. */
export function isForNewTab(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey;
}

// A link such as ?communities.network=Karate#communities replaces all settings. It needs no new load of the page.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?']");
  if (!link || isForNewTab(event)) return;
  event.preventDefault();
  history.pushState(null, "", link.href);
  announce();
  const target = document.getElementById(link.hash.slice(1));
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});

addEventListener("popstate", announce);
