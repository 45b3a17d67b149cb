// What can't be undone asks first. hx-confirm does that for a button of htmx's; data-confirm does it
// for a plain form's button, and for a field within it that is saved in place.
import { discard } from "./in-place.js";

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// With data-confirm-for, only that value is asked about.
document.addEventListener("htmx:confirm", (event) => {
  const form = event.target;
  if (!form.matches("[data-confirm] [data-in-place]")) return;
  const { confirm: question, confirmFor } = form.closest("[data-confirm]").dataset;
  if ((confirmFor && confirmFor !== form.elements.value.value) || confirm(question)) return;
  event.preventDefault();
  discard(form);
});
