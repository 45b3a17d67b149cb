// Completes an @name, a [[name]] or a [[check: ]].
import { box, composer, type } from "./box.js";

const MOST = 30;
const KINDS = [
  { opening: /\[\[check: ?([^\]\n]{0,30})$/i, lists: ["say-checks"], closing: "]]" },
  { opening: /\[\[(\p{L}[^\]\n]{1,30})$/u, lists: ["say-names", "say-pages"], closing: "]]" },
  { opening: /(?:^|[^\p{L}\p{N}])@([^@\n]{0,30})$/u, lists: ["say-names", "say-members"], closing: " " },
];
const list = document.getElementById("suggestions");
let begun; // what is being completed

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const offered = (id) => [...document.getElementById(id).options].map((each) => each.value);

// A notebook can hold thousands of titles, so the server is asked for those that fit.
async function fetchTitles(q) {
  const pages = document.getElementById("say-pages");
  pages.dataset.q = q;
  const answer = await fetch(`${pages.dataset.from}?${new URLSearchParams({ q })}`).then((r) => r.json()).catch(() => null);
  if (!answer || pages.dataset.q !== q) return;
  pages.replaceChildren(...answer.titles.map((title) => new Option("", title)));
  if (document.activeElement === box) show(matches(false));
}

function matches(asking = true) {
  const before = box.value.slice(Math.max(0, box.selectionStart - 50), box.selectionStart);
  const kind = KINDS.find(({ opening }) => opening.test(before));
  if (!kind) return [];
  begun = { typed: before.match(kind.opening)[1], closing: kind.closing };
  if (asking && kind.lists.includes("say-pages")) fetchTitles(begun.typed);
  const names = [...new Set(kind.lists.flatMap(offered))];
  return names.filter((name) => ` ${folded(name)}`.includes(` ${folded(begun.typed)}`)).slice(0, MOST);
}

function show(names) {
  const options = names.map((textContent, n) => Object.assign(document.createElement("li"), { textContent, id: `suggestion-${n}`, dir: "auto" }));
  for (const option of options) option.setAttribute("role", "option");
  list.replaceChildren(...options);
  list.hidden = !names.length;
  pointAt(options[0]);
}

function pointAt(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  if (option) box.setAttribute("aria-activedescendant", option.id);
  else box.removeAttribute("aria-activedescendant");
  option?.scrollIntoView({ block: "nearest" });
}

function take(option) {
  const { typed, closing } = begun;
  const end = box.selectionEnd + (box.value.startsWith(closing, box.selectionEnd) ? closing.length : 0);
  type(option.textContent + closing, box.selectionStart - typed.length, end);
  show([]);
}

function steer(event) {
  const current = list.querySelector("[aria-selected=true]");
  if (!current || event.isComposing || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key === "ArrowDown") pointAt(current.nextElementSibling ?? list.firstElementChild);
  else if (event.key === "ArrowUp") pointAt(current.previousElementSibling ?? list.lastElementChild);
  else if (event.key === "Enter" || event.key === "Tab") take(current);
  else if (event.key === "Escape") show([]);
  else return void (/^(Arrow|Home|End)/.test(event.key) && show([]));
  event.preventDefault();
}

if (composer) {
  for (const event of ["input", "suggest"]) box.addEventListener(event, () => show(matches()));
  for (const event of ["blur", "click"]) box.addEventListener(event, () => show([]));
  composer.addEventListener("cleared", () => show([]));
  box.addEventListener("keydown", steer);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  list.addEventListener("click", ({ target }) => target.matches("li") && take(target));
}
