// Boxes that grow with their text, and the keys that send them.
const TAKEN_BY_IME = 229;

document.addEventListener("keydown", (event) => {
  const { key, keyCode, ctrlKey, metaKey, isComposing, target } = event;
  // Safari ends a composition before the Enter that confirms it, which only its keyCode gives away.
  if (key !== "Enter" || isComposing || keyCode === TAKEN_BY_IME || !target.matches("textarea")) return;
  if (!(ctrlKey || metaKey || target.matches("[data-one-line]"))) return;
  event.preventDefault();
  target.form?.requestSubmit();
});

// Captured, so that a pasted line break has gone before a draft keeps it.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches("[data-one-line]") && target.value.includes("\n")) target.value = target.value.replace(/\n+/g, " ");
  },
  { capture: true },
);

function fit() {
  for (const box of document.querySelectorAll(".field textarea, [data-one-line]")) {
    box.style.height = "0";
    box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
  }
}

if (!CSS.supports("field-sizing", "content")) {
  fit();
  for (const event of ["input", "htmx:afterSwap", "shown", "resize", "beforeprint"]) addEventListener(event, fit);
}
