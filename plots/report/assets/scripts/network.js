// The networks of the page, as package browse wrote them. A group is a community, a core or a whisker,
// and a division is the groups of one method, or of one model at one scale.

import { Names } from "report/search.js";
import { range, Store } from "report/store.js";

class Network {
  #stores = {};
  #searchable;
  #communityNames;
  // The ids of the nodes that the page has named, which saves loading every name to open one.
  #met = new Map();

  constructor(index) {
    Object.assign(this, { attributes: [], measures: [], models: [], verdicts: [], divisions: [] }, index);
    for (const [name, starts] of Object.entries(index.stores)) {
      this.#stores[name] = new Store(`${index.folder}/${name}`, starts);
    }
  }

  /** Notes a node, so that nodeNamed finds it at once. */
  meet(node) {
    this.#met.set(node.name, node.id);
  }

  /** Resolves to nodes, each with its name, label, degree, attributes, depths and the ids of its groups. */
  async nodesAt(ids) {
    const nodes = await this.#stores.nodes.records(ids);
    for (const node of nodes) node.label ??= node.name;
    return nodes;
  }

  /** Resolves to the rows of groups, each with its network and division. */
  async groupsAt(ids) {
    const groups = await this.#stores.groups.records(ids);
    for (const group of groups) {
      group.network = this;
      group.division = this.divisions.find((d) => group.id < d.first + d.count);
      group.named ??= [];
    }
    return groups;
  }

  /** Resolves to a group's ranked nodes and its drawing. A community's `standings` are what ranks them. */
  async membersOf(group) {
    const [members] = await this.#stores.members.records([group.id]);
    members.nodes ??= [];
    members.standings = group.division.degree === "strength" ? members.strengths : members.degrees;
    return members;
  }

  /** Resolves to the named group of the named division, or to undefined. */
  async groupNamed(divisionName, name) {
    const division = this.divisions.find((d) => d.name === divisionName);
    const groups = division ? await this.groupsAt(range(division.first, division.first + division.count)) : [];
    return groups.find((group) => group.name === name);
  }

  /** Resolves to the node of just this name, or to undefined. */
  async nodeNamed(name) {
    const id = this.#met.get(name) ?? (await this.#names()).ids.indexOf(name);
    return id < 0 ? undefined : (await this.nodesAt([id]))[0];
  }

  #names() {
    this.#searchable ??= this.#stores.names.pieces().then((pieces) => {
      const column = (name) => [].concat(...pieces.map((piece) => piece[name] ?? []));
      const ids = column("name");
      return { ids, nodes: new Names("node", column("label"), ids) };
    });
    return this.#searchable;
  }

  /** Resolves to the nodes whose name or label matches the text, each as its network, id and grade. */
  async searchNodes(text) {
    return (await this.#names()).nodes.search(text).map((match) => ({ network: this, ...match }));
  }

  /** Is searchNodes for the communities, which come before all other groups. */
  async searchCommunities(text) {
    const count = this.divisions.reduce((sum, division) => sum + (isFlow(division) ? 0 : division.count), 0);
    const namesOf = (groups) => groups.map((group) => group.name);
    this.#communityNames ??= this.#stores.groups
      .records(range(0, count))
      .then(namesOf)
      .then((names) => new Names("community", names));
    return (await this.#communityNames).search(text).map((match) => ({ network: this, ...match }));
  }
}

export const networks = (JSON.parse(document.getElementById("indexes").textContent) ?? []).map(
  (index) => new Network(index),
);

/** Reports whether a division is a model's core and whiskers, rather than communities. */
export function isFlow(division) {
  return division.flow === true;
}
