// The cards that the GM has ticked. They are let go once used, so they can't catch the next award.
const BOXES = "#selection [name=characters]";
const boxes = (which = "") => [...document.querySelectorAll(BOXES + which)];
const players = () => (boxes("[data-played]").length ? boxes("[data-played]") : boxes());
let inUse = false;

function show() {
  const all = document.getElementById("all-players");
  if (!all) return;
  const names = boxes(":checked").map((box) => box.closest(".person").querySelector(".name").textContent);
  for (const line of document.querySelectorAll("[data-selected-names]")) line.textContent = names.join(", ");
  document.querySelector(".finder-for").hidden = !names.length;
  all.checked = players().every((box) => box.checked);
  all.indeterminate = !all.checked && names.length > 0;
}

function select(chosen) {
  for (const box of boxes()) box.checked = chosen.includes(box);
  show();
}

document.addEventListener("click", ({ target }) => {
  if (target.id === "all-players") select(boxes(":checked").length ? [] : players());
  if (!target.matches("[data-clear-selection]")) return;
  const [first] = boxes(":checked");
  select([]);
  first?.focus({ preventScroll: true }); // The toolbar has gone, and this button with it.
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches("main button")) inUse = target.getAttribute("hx-include") === BOXES;
});

for (const event of ["done", "changed"]) document.addEventListener(event, () => inUse && select([]));
for (const event of ["change", "htmx:afterSwap"]) document.addEventListener(event, show);
