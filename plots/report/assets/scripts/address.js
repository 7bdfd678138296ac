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
  history.replaceState(null, "", addressWith(changes));
  announce();
}

/** Changes settings as a step that Back undoes. */
export function visit(changes) {
  history.pushState(null, "", addressWith(changes));
  announce();
}

addEventListener("popstate", announce);
