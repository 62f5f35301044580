// The address names the part that is shown and holds the position: #edit?cells=1EE-1EE&mines=1

const FIELDS = ["cells", "mines", "cut", "start"];

export function readAddress(hash = location.hash) {
  const [part, query] = hash.slice(1).split("?");
  const given = new URLSearchParams(query);
  const position = Object.fromEntries(FIELDS.map((name) => [name, given.get(name) ?? ""]));
  return { part, position: position.cells ? position : null, key: given.get("key") };
}

export function addressOf(part, position) {
  const query = new URLSearchParams(Object.entries(position ?? {}).filter(([, value]) => value));
  return `#${part}${position ? "?" : ""}${query}`;
}

// Adds a step to the history. `state` is what goes with the position but cannot be bookmarked.
export function record(address, state = null) {
  const isNew = address !== location.hash && readAddress().part !== "open";
  history[isNew ? "pushState" : "replaceState"](state, "", address);
}

export function go(address, state) {
  record(address, state);
  dispatchEvent(new Event("popstate"));
}
