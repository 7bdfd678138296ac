// Loads records in pieces. A page opened from a folder may load a script but not fetch a file, so each
// piece is a script that leaves its columns on its own element.

import { element } from "report/dom.js";

function loadColumns(path) {
  return new Promise((resolve, reject) => {
    const script = element("script", {
      src: `./${path.split("/").map(encodeURIComponent).join("/")}`,
      charset: "utf-8",
      load: () => resolve(script.columns),
      error: () => reject(new Error(`${path} could not be loaded. It must lie beside this page.`)),
    });
    document.head.append(script);
  });
}

/** Returns the whole numbers from `from` up to, but without, `to`. */
export function range(from, to) {
  return Array.from({ length: Math.max(to - from, 0) }, (_, i) => from + i);
}

/** A numbered list of records. */
export class Store {
  #pieces = new Map();

  /** `starts` has the first record of each piece, and lastly the number of records. */
  constructor(path, starts) {
    this.path = path;
    this.starts = starts;
  }

  /** Resolves to the columns of one piece. */
  piece(k) {
    if (!this.#pieces.has(k)) this.#pieces.set(k, loadColumns(`${this.path}-${k}.js`));
    return this.#pieces.get(k);
  }

  /** Resolves to the columns of every piece. */
  pieces() {
    return Promise.all(range(0, this.starts.length - 1).map((k) => this.piece(k)));
  }

  #pieceOf(id) {
    let low = 0;
    let high = this.starts.length - 1;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] <= id) low = middle;
      else high = middle;
    }
    return low;
  }

  /** Resolves to the given records, each with its id and a field for each column. */
  async records(ids) {
    const homes = ids.map((id) => this.#pieceOf(id));
    const needed = [...new Set(homes)];
    const loaded = new Map(await Promise.all(needed.map(async (k) => [k, await this.piece(k)])));
    return ids.map((id, i) => {
      const columns = loaded.get(homes[i]);
      const record = { id };
      for (const name in columns) record[name] = columns[name][id - this.starts[homes[i]]];
      return record;
    });
  }
}
