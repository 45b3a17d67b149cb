// The GM's keys. Each presses the control that names it in aria-keyshortcuts.
import { withStorage } from "../page/storage.js";

const OFF = "bellpull:shortcuts-off";
const TAKES_LETTERS = "textarea, select, input:not([type=checkbox], [type=radio])";
const help = document.getElementById("shortcuts");
const inUse = help?.querySelector("input");

let leaving = false;

const controls = () => [...document.querySelectorAll("[aria-keyshortcuts]")];
const keyOf = (control) => control.getAttribute("aria-keyshortcuts");

function controlFor({ key, code }) {
  if (/^[1-9]$/.test(key)) return document.querySelectorAll("#selection [name=characters]")[key - 1];
  // In another alphabet, a key stands for the Latin letter in its place.
  const letter = /^[^ -~]$/.test(key) ? code.replace("Key", "") : key;
  return controls().find((control) => keyOf(control) === letter.toLowerCase());
}

function press(event) {
  const busy = leaving || event.target.matches(TAKES_LETTERS) || document.querySelector("dialog[open]");
  if (busy || !inUse.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  leaving = control.matches("a");
  control.focus();
  control.click();
}

function row(control) {
  const [line, term, key, meaning] = ["div", "dt", "kbd", "dd"].map((tag) => document.createElement(tag));
  key.textContent = keyOf(control).toUpperCase();
  meaning.textContent = control.dataset.meaning ?? (control.labels?.[0] ?? control).textContent;
  term.append(key);
  line.append(term, meaning);
  return line;
}

function showHelp() {
  const firstOfEach = controls().filter((each, at, all) => all.findIndex((c) => keyOf(c) === keyOf(each)) === at);
  help.querySelector("dl").replaceChildren(...firstOfEach.map(row));
  help.showModal();
}

if (help) {
  inUse.checked = !withStorage((storage) => storage.getItem(OFF));
  inUse.addEventListener("change", () => withStorage((storage) => storage.setItem(OFF, inUse.checked ? "" : "1")));
  document.querySelector("[data-opens-shortcuts]").addEventListener("click", showHelp);
  document.addEventListener("keydown", press);
  addEventListener("pageshow", () => (leaving = false));
}
