addEventListener("load", () => {
  const saw = {};
  const milliseconds = { load: Math.round(performance.now()) };
  const figure = document.querySelector(".communities");
  const cells = (within, column, rows) =>
    [...within.querySelectorAll(`td:nth-child(${column})`)].slice(0, rows).map(td => td.textContent);
  const status = () => [figure.querySelector("[role=status]").textContent];
  const press = label => [...figure.querySelectorAll("button")].find(b => b.textContent === label).click();
  const type = text => {
    const box = figure.querySelector("input");
    box.value = text;
    box.dispatchEvent(new Event("input"));
  };
  const step = (name, act, look) => {
    const start = performance.now();
    act();
    milliseconds[name] = Math.round(performance.now() - start);
    saw[name] = look();
  };

  saw["at first"] = status();
  saw["names"] = cells(figure, 7, 7);
  saw["small table"] = cells(document.querySelector("#table-first"), 7, 7);
  saw["added elements"] = [String(document.querySelectorAll("td :not(code, .badge), .findings li *").length)];
  step("largest", () => press("size"), () => cells(figure, 3, 3));
  step("smallest", () => press("size"), () => cells(figure, 3, 3));
  step("next page", () => press("Next"), () => cells(figure, 3, 3));
  press("ρ");
  step("least ρ", () => press("ρ"), () => cells(figure, 4, 3));
  step("by name", () => press("community"), () => cells(figure, 2, 3));
  step("one method", () => {
    const menu = figure.querySelector("select[name=method]");
    menu.selectedIndex = [...menu.options].findIndex(option => option.text === "infomap");
    menu.dispatchEvent(new Event("change"));
  }, status);
  step("and a size", () => type("size <= 10"), status);
  step("a word", () => type("SØN 東京"), () => cells(figure, 7, 9));
  step("no match", () => type("nobody"), status);
  type("");
  saw["title"] = [document.title];

  // A headless window cannot be as narrow as a phone, but a frame can.
  const phone = document.body.appendChild(Object.assign(document.createElement("iframe"), { width: 340 })).contentDocument;
  phone.documentElement.replaceChildren(...[...document.querySelectorAll("style, body")].map(part => part.cloneNode(true)));
  phone.querySelector("iframe").remove();
  saw["phone overflows"] = [String(phone.body.scrollWidth > 340)];

  document.body.appendChild(document.createElement("output")).textContent = JSON.stringify({ saw, milliseconds });
});
