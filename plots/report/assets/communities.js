"use strict";

// Each table's data file calls showCommunities. Only one page of rows is ever in
// the document, and every cell is set as text, never as markup.
function showCommunities(data) {
  const pageSize = 25;
  const longestMenu = 40;
  const symbols = new Map([["rho", "ρ"], ["mean_degree", "⟨k⟩"], ["p_value", "p"], ["q_value", "q"]]);
  const figure = [...document.querySelectorAll(".communities")].find(f => f.dataset.name === data.name);
  const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });

  function add(parent, tag, properties) {
    return parent.appendChild(Object.assign(document.createElement(tag), properties));
  }

  function formatNumber(x) {
    if (Number.isNaN(x)) return "–";
    if (Number.isInteger(x) || Math.abs(x) >= 99.95) return whole.format(x);
    return Math.abs(x) < 1e-3 ? x.toExponential(1) : x.toPrecision(3);
  }

  const columns = data.columns.map(c => ({
    name: c.name,
    title: symbols.get(c.name) ?? c.name.replaceAll("_", " "),
    numbers: c.numbers === undefined ? null : Float64Array.from(c.numbers.split(",", data.rows), parseFloat),
    texts: c.texts ?? [],
    codes: c.codes ?? [],
  }));

  // sortKeys returns a number for each row, with NaN for an empty cell.
  function sortKeys(column) {
    if (column.numbers) return column.numbers;
    if (!column.keys) {
      const { texts, codes } = column;
      const compare = new Intl.Collator("en", { numeric: true }).compare;
      const ranks = new Float64Array(texts.length);
      [...texts.keys()].sort((a, b) => compare(texts[a], texts[b])).forEach((code, rank) => {
        ranks[code] = texts[code] === "" ? NaN : rank;
      });
      column.keys = Float64Array.from(codes, code => ranks[code]);
    }
    return column.keys;
  }

  // containing returns a test for rows that have the word in some column of text.
  function containing(word) {
    const hits = columns.filter(c => !c.numbers).map(c => {
      c.lower ??= c.texts.map(text => text.toLowerCase());
      return { codes: c.codes, found: c.lower.map(text => text.includes(word)) };
    });
    return row => hits.some(h => h.found[h.codes[row]]);
  }

  // parseQuery returns a test for each comparison, such as size>=10, and each other word.
  function parseQuery(query) {
    const tests = [];
    const comparison = /([\p{L}_⟨⟩]+)\s*(<=|>=|<|>|=)\s*(-?\d*\.?\d+(?:e[-+]?\d+)?)/gu;
    const words = query.toLowerCase().replace(comparison, (match, name, operator, number) => {
      const values = columns.find(c => c.numbers && [c.name.toLowerCase(), c.title].includes(name))?.numbers;
      if (!values) return match;
      const [below, equal, above] = ["<", "=", ">"].map(sign => operator.includes(sign));
      const limit = Number(number);
      tests.push(row => (below && values[row] < limit) || (equal && values[row] === limit) || (above && values[row] > limit));
      return " ";
    });
    return tests.concat(words.split(/\s+/).filter(Boolean).map(containing));
  }

  let order = Uint32Array.from({ length: data.rows }, (_, row) => row);
  let matching = order;
  let page = 0;

  function sortBy(column) {
    const first = column.numbers ? "descending" : "ascending";
    const direction = { ascending: "descending", descending: "ascending" }[column.header.ariaSort] ?? first;
    for (const c of columns) c.header.ariaSort = c === column ? direction : null;
    const sign = direction === "ascending" ? 1 : -1;
    const keys = sortKeys(column).map(key => Number.isNaN(key) ? Infinity : sign * key);
    order = order.toSorted((a, b) => keys[a] - keys[b] || a - b);
    filter();
  }

  function filter() {
    const tests = parseQuery(search.value);
    for (const { menu, codes } of columns) {
      const chosen = menu?.value ? Number(menu.value) : -1;
      if (chosen >= 0) tests.push(row => codes[row] === chosen);
    }
    matching = order.filter(row => tests.every(test => test(row)));
    show(0);
  }

  function show(wanted) {
    page = wanted;
    const start = page * pageSize;
    const rows = matching.subarray(start, start + pageSize);
    body.replaceChildren();
    for (const row of rows) {
      const tr = add(body, "tr");
      for (const c of columns) {
        const textContent = c.numbers ? formatNumber(c.numbers[row]) : c.texts[c.codes[row]];
        add(tr, "td", { textContent, className: c.numbers ? "number" : textContent.length > 28 ? "long" : "" });
      }
    }
    const filtered = matching.length < data.rows ? `, filtered from ${whole.format(data.rows)}` : "";
    status.textContent = rows.length === 0 ? "No community matches."
      : `${whole.format(start + 1)} to ${whole.format(start + rows.length)} of ${whole.format(matching.length)}${filtered}`;
    previous.disabled = page === 0;
    next.disabled = start + pageSize >= matching.length;
  }

  figure.querySelector(".waiting").remove();
  const controls = add(figure, "div", { className: "controls" });
  const example = columns.find(c => c.numbers);
  const search = add(add(controls, "label", { textContent: "Filter" }), "input", {
    type: "search", oninput: filter, placeholder: example ? `a name, or ${example.name}>=10` : "a name",
  });
  const scroll = add(figure, "div", { className: "scroll", tabIndex: 0, role: "region", ariaLabel: figure.querySelector("strong").textContent });
  const table = add(scroll, "table");
  const head = add(add(table, "thead"), "tr");
  const body = add(table, "tbody");
  for (const column of columns) {
    column.header = add(head, "th", { scope: "col", className: column.numbers ? "number" : "" });
    add(column.header, "button", { type: "button", textContent: column.title, title: `Sort by ${column.name}`, onclick: () => sortBy(column) });
    const choices = column.texts.length;
    if (choices > 1 && choices <= Math.min(longestMenu, data.rows / 2) && !["community", "leaders"].includes(column.name)) {
      column.menu = add(add(controls, "label", { textContent: column.title }), "select", { name: column.name, onchange: filter });
      column.menu.add(new Option("all", ""));
      column.texts.forEach((text, code) => column.menu.add(new Option(text || "(none)", code)));
    }
  }
  const pager = add(figure, "div", { className: "pager" });
  const status = add(pager, "p", { className: "muted", role: "status" });
  const previous = add(pager, "button", { type: "button", textContent: "Previous", onclick: () => show(page - 1) });
  const next = add(pager, "button", { type: "button", textContent: "Next", onclick: () => show(page + 1) });
  show(0);
}
