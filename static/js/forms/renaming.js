// Some rows are chosen by name elsewhere in their form. Those choices follow a change of name.
let was = ""; // the name in the field that has the focus, as the rest of the form knows it

const isRowName = (field) => field.matches("[data-row-name]");

function follow(field) {
  const now = field.value.trim();
  const taken = [...field.form.querySelectorAll("[data-row-name]")].filter((each) => each !== field).map((each) => each.value.trim());
  if (!now || taken.includes(was) || taken.includes(now)) return;
  for (const choice of field.form.querySelectorAll("option, [type=checkbox], [type=radio]")) {
    const control = choice.closest("select") ?? choice;
    if (choice.value === was) choice.value = now;
    if (control.name.endsWith(`.${was}`)) control.name = control.name.slice(0, -was.length) + now;
  }
}

document.addEventListener("focusin", ({ target }) => (was = isRowName(target) ? target.value.trim() : ""));

// A redraw in mid-word would drop the choices that still have the old name.
document.addEventListener("htmx:confirm", (event) => {
  const field = document.activeElement;
  if (was && isRowName(field) && field.value.trim() !== was && event.target.matches("[data-preview]")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (!was || !isRowName(target)) return;
  follow(target);
  was = "";
  target.dispatchEvent(new Event("input", { bubbles: true }));
});
