// The box that finds an action by name. Its rows are ordinary buttons, which it only narrows down.
const finder = document.getElementById("finder");
const box = finder?.querySelector("input");
const rest = finder?.querySelector("[data-every-action]");
let fetching = false;
let entered = false;

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const rows = () => [...finder.querySelectorAll(".finder-list :is(button, a)")];
const nameOf = (row) => plain([...row.childNodes].map((node) => (node.nodeName === "SMALL" ? "" : node.textContent)).join(""));
const usable = () => rows().filter((row) => !row.disabled && !row.closest("[hidden]"));

// What Enter presses: the very name, or else one that starts so, or else the first.
function best() {
  const [typed, found] = [plain(box.value), usable()];
  return typed && (found.find((row) => nameOf(row) === typed) ?? found.find((row) => nameOf(row).startsWith(typed)) ?? found[0]);
}

function narrow() {
  const words = plain(box.value).split(/\s+/);
  const listed = new Set();
  for (const row of rows()) {
    const name = nameOf(row);
    (row.closest(".barred") ?? row).hidden = listed.has(name) || !words.every((word) => name.includes(word));
    listed.add(name);
  }
  for (const fold of finder.querySelectorAll("details")) fold.open = true;
  const chosen = best();
  for (const row of rows()) row.classList.toggle("best", row === chosen);
  const status = finder.querySelector("[data-none-found]");
  status.textContent = fetching || rows().some((row) => !row.closest("[hidden]")) ? "" : status.dataset.noneFound;
}

function open() {
  box.value = "";
  [fetching, entered] = [true, false];
  narrow();
  finder.showModal();
  finder.querySelector(".finder-list").scrollTop = 0;
  htmx.trigger(rest, "opened");
}

function enter() {
  entered = fetching; // The best row may be yet to come.
  if (!fetching && finder.open && best()) best().click();
}

function steer(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) [box, ...usable()].at((usable().indexOf(event.target) + 1 + step) % (usable().length + 1)).focus();
  else if (event.key === "Enter" && event.target === box && !event.isComposing) enter();
  else if (event.key === "Escape") finder.close(); // A search box would only empty itself.
  else return;
  event.preventDefault();
}

if (finder) {
  document.addEventListener("click", ({ target }) => target.closest("[data-opens-finder]") && open());
  box.addEventListener("input", narrow);
  finder.addEventListener("keydown", steer);
  finder.addEventListener("click", ({ target }) => (target === finder || target.closest(".finder-list :is(button, a)")) && finder.close());
  finder.addEventListener("htmx:afterSettle", narrow);
  rest.addEventListener("htmx:afterRequest", ({ target }) => {
    if (target !== rest) return;
    fetching = false;
    narrow();
    if (entered) enter();
  });
}
