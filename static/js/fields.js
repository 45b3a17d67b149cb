// Fields edited in place. While one is data-dirty, live updates leave it alone.
import { dropDraft, keepDraft } from "./drafts.js";
import { refresh } from "./regions.js";
import { readValues } from "./values.js";

const sent = new WeakMap();
const unsent = new WeakSet();
const typedIn = (form) => JSON.stringify(readValues(form));

function settle(form) {
  form.removeAttribute("data-dirty");
  form.querySelector(".slot").replaceChildren();
  dropDraft(form);
  refresh();
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("[data-in-place]");
  if (!form) return;
  form.toggleAttribute("data-dirty", true);
  unsent.add(form);
});

// Leaving a box after Enter has sent it counts as a change, but there is nothing new to send.
document.addEventListener("htmx:beforeRequest", (event) => {
  const { target, detail } = event;
  if (!target.matches("[data-in-place]")) return;
  if (!unsent.delete(target) && detail.requestConfig.triggeringEvent?.type === "change") event.preventDefault();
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
