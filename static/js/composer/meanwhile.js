// Says when others have posted since this post was begun, even days ago.
import { box, composer, setField } from "./box.js";
import { fillTheScreen } from "./size.js";
import { seqOf } from "../log/entries.js";

const note = document.getElementById("meanwhile");
const newest = () => document.querySelector("[data-stream]").dataset.seq;

function postedSince() {
  const begun = Number(composer.elements.begun_at.value || Infinity);
  const told = document.querySelectorAll("#log .entry:not(.bookkeeping)");
  return [...told].filter((entry) => seqOf(entry) > begun && entry.dataset.by !== composer.dataset.writer);
}

function count() {
  const { length } = box.value ? postedSince() : [];
  const words = note.firstElementChild;
  words.textContent = length ? words.dataset.label.replace("{count}", length) : "";
  note.hidden = !length;
}

if (composer) {
  box.addEventListener("beforeinput", () => box.value || (composer.elements.begun_at.value = newest()));
  composer.addEventListener("cleared", () => (composer.elements.begun_at.value = box.value && newest()));
  for (const event of ["restored", "cleared"]) composer.addEventListener(event, count);
  document.getElementById("log").addEventListener("htmx:load", count);
  note.querySelector("button").addEventListener("click", () => {
    fillTheScreen(false);
    postedSince()[0]?.scrollIntoView();
    setField("begun_at", newest());
    count();
  });
}
