// Fields edited in place. While one is data-dirty, live updates leave it alone.
import { dropDraft, keepDraft } from "./drafts.js";
import { isRefusal } from "./refusals.js";
import { redraw } from "../live/regions.js";
import { differing, readValues } from "./values.js";

const sent = new WeakMap();
const unsent = new WeakSet();
const typedIn = (form) => JSON.stringify(readValues(form));

function settle(form) {
  form.removeAttribute("data-dirty");
  form.elements.value.removeAttribute("aria-invalid");
  form.querySelector(".slot").replaceChildren();
  dropDraft(form);
  redraw(form);
}

export function discard(form) {
  form.reset();
  settle(form);
}

// An edit that isn't saved covers the true value, so that is shown beneath it, with a way back.
function showUnsaved(form) {
  const slot = form.querySelector(".slot");
  if (!slot.querySelector("[data-discard]")) slot.append(document.getElementById("unsaved").content.cloneNode(true));
  showSaved(form);
}

function showSaved(form) {
  form.querySelector("[data-saved-value]")?.replaceChildren(form.dataset.saved);
}

document.addEventListener("passed-over", ({ target: form, detail: { fresh } }) => {
  form.dataset.saved = fresh.dataset.saved;
  showSaved(form);
});

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  const form = target.closest("[data-in-place]");
  if (!form || !isRefusal(detail)) return;
  form.toggleAttribute("data-dirty", true);
  form.elements.value.setAttribute("aria-invalid", "true");
  keepDraft(form, { causes: [...target.querySelectorAll(".fault")].map((each) => each.textContent) });
  showUnsaved(form);
});

document.addEventListener("restored", ({ target: form, detail: { draft, drawn } }) => {
  if (!form.matches("[data-in-place]")) return;
  // The page was left before the answer came, but the edit had landed.
  if (!differing(form, drawn).length) return settle(form);
  form.toggleAttribute("data-dirty", true);
  const faults = (draft.causes ?? []).map((textContent) => Object.assign(document.createElement("p"), { className: "fault", textContent }));
  form.querySelector(".slot").replaceChildren(...faults);
  showUnsaved(form);
});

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
  if (sent.get(form) !== typedIn(form)) return keepDraft(form, { causes: [] }); // They have typed on since.
  settle(form);
  form.classList.add("saved");
  setTimeout(() => form.classList.remove("saved"), 400);
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-discard]")?.form;
  if (form) discard(form);
});

// What was wrong with the last file is not wrong with this one.
document.addEventListener("htmx:beforeSend", ({ target }) => {
  if (target.matches("[data-upload]")) target.querySelector(".slot").textContent = target.dataset.upload;
});

// So that the same file can be chosen again.
document.addEventListener("htmx:afterRequest", ({ target }) => {
  if (target.matches("[data-upload]")) target.reset();
});
document.addEventListener("done", ({ target }) => target.matches?.("[data-upload]") && target.querySelector(".slot").replaceChildren());
