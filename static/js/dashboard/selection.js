// The cards that the GM has ticked. They are let go once used, so they can't catch the next award.
const BOXES = "#selection [name=characters]";
const boxes = (which = "") => [...document.querySelectorAll(BOXES + which)];
let inUse = false;

function showCount() {
  const button = document.querySelector("[data-select-players]");
  const count = boxes(":checked").length;
  if (button) button.textContent = count ? `${button.dataset.clear} (${count})` : button.dataset.select;
}

function select(chosen) {
  for (const box of boxes()) box.checked = chosen.includes(box);
  showCount();
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-select-players]")) return;
  const played = boxes("[data-played]");
  if (boxes(":checked").length) select([]);
  else select(played.length ? played : boxes());
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches("main button")) inUse = target.getAttribute("hx-include") === BOXES;
});

for (const event of ["done", "changed"]) document.addEventListener(event, () => inUse && select([]));
for (const event of ["change", "htmx:afterSwap"]) document.addEventListener(event, showCount);
