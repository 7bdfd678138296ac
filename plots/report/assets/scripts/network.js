// The networks of the page, as package browse wrote them. A group is a community, a core or a whisker,
// and a division is the groups of one method, or of one model at one scale.

import { range, Store } from "report/store.js";
import { fold } from "report/text.js";

// How well a name matches a search, from the best.
const EXACT = 0;
const FOLDED = 1;
const START = 2;
const WITHIN = 3;

class Network {
  #stores = {};
  #searchable;
  // The ids of the nodes that the page has named, which saves loading every name to open one.
  #met = new Map();

  constructor(index) {
    Object.assign(this, { attributes: [], models: [], verdicts: [], divisions: [] }, index);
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

  /** Resolves to a group's ranked nodes, their degrees within it, and its drawing. */
  async membersOf(group) {
    const [members] = await this.#stores.members.records([group.id]);
    members.nodes ??= [];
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
    const id = this.#met.get(name) ?? (await this.#names()).names.indexOf(name);
    return id < 0 ? undefined : (await this.nodesAt([id]))[0];
  }

  #names() {
    this.#searchable ??= this.#stores.names.pieces().then((pieces) => {
      const names = [].concat(...pieces.map((piece) => piece.name));
      const labels = [].concat(...pieces.map((piece) => piece.label ?? []));
      return { names, lists: [labels, names].map((texts) => ({ texts, folded: texts.map(fold) })) };
    });
    return this.#searchable;
  }

  /** Resolves to the nodes whose name or label holds the text, each as its id and the grade of the match. */
  async search(text) {
    const wanted = fold(text);
    const grades = new Map();
    for (const { texts, folded } of (await this.#names()).lists) {
      folded.forEach((candidate, id) => {
        if (!candidate.includes(wanted)) return;
        let grade = candidate.startsWith(wanted) ? START : WITHIN;
        if (candidate === wanted) grade = texts[id] === text ? EXACT : FOLDED;
        grades.set(id, Math.min(grade, grades.get(id) ?? WITHIN));
      });
    }
    return Array.from(grades, ([id, grade]) => ({ network: this, id, grade }));
  }
}

export const networks = (JSON.parse(document.getElementById("indexes").textContent) ?? []).map(
  (index) => new Network(index),
);

/** Reports whether a division is a model's core and whiskers, rather than communities. */
export function isFlow(division) {
  return division.kind === "flow";
}
