// The search box. Its button or the / key opens it, and the arrows walk what it finds.
import { withStorage } from "./storage.js";

const dialog = document.getElementById("search");
const box = dialog?.querySelector("input");
const TAKES_LETTERS = "textarea, select, input:not([type=checkbox], [type=radio])";

function open() {
  dialog.showModal();
  box.focus();
  box.select();
  // What it found last time may be out of date.
  if (box.value) box.form.requestSubmit();
}

function openBySlash(event) {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(TAKES_LETTERS) || document.querySelector("dialog[open]")) return;
  if (withStorage((storage) => storage.getItem("bellpull:shortcuts-off"))) return;
  event.preventDefault();
  open();
}

function walk(event) {
  if (event.isComposing) return; // The keys are choosing among an input method's words.
  if (event.key === "Escape") {
    event.preventDefault(); // The first press would only empty the box.
    dialog.close();
  }
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [box, ...dialog.querySelectorAll(".results a")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
}

if (dialog) {
  document.querySelector(".opens-search").addEventListener("click", open);
  document.addEventListener("keydown", openBySlash);
  dialog.addEventListener("keydown", walk);
  // A link may lead to a place on this very page.
  dialog.addEventListener("click", ({ target }) => (target === dialog || target.closest("a")) && dialog.close());
}
