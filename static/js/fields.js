// Fields edited in place. While one is data-dirty, live updates leave it alone.
import { dropDraft, keepDraft } from "./drafts.js";
import { refresh } from "./regions.js";
import { readValues } from "./values.js";

const sent = new WeakMap();
const typedIn = (form) => JSON.stringify(readValues(form));

function settle(form) {
  form.removeAttribute("data-dirty");
  form.querySelector(".slot").replaceChildren();
  dropDraft(form);
  refresh();
}

document.addEventListener("input", ({ target }) => {
  target.closest("[data-in-place]")?.toggleAttribute("data-dirty", true);
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches("[data-in-place]")) sent.set(target, typedIn(target));
});

document.addEventListener("saved", ({ target: form, detail }) => {
  form.elements.was.value = detail.was;
  if (sent.get(form) !== typedIn(form)) return keepDraft(form); // They have typed on since.
  settle(form);
  form.classList.add("saved");
  setTimeout(() => form.classList.remove("saved"), 400);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-discard]")?.form;
  if (form) settle(form);
});

// So that the same file can be chosen again.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches("[data-upload]")) target.reset();
});
document.addEventListener("done", ({ target }) => target.querySelector?.(".slot")?.replaceChildren());
