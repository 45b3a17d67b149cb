// A sheet's tabs. The server draws them all alike; which is open is kept in the address.
import { unfold } from "../forms/folds.js";

const tabs = () => [...document.querySelectorAll("#sheet-tabs [role=tab]")];
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));
const tabOver = (element) => tabs().find((tab) => tab === element || panelOf(tab).contains(element));
let openId = null;

function draw() {
  const all = tabs();
  const open = all.find((tab) => tab.id === openId) ?? all[0];
  for (const tab of all) {
    tab.setAttribute("aria-selected", tab === open);
    tab.tabIndex = tab === open ? 0 : -1;
    tab.toggleAttribute("data-refused", Boolean(panelOf(tab).querySelector(".slot .fault")));
    panelOf(tab).toggleAttribute("data-shut", tab !== open);
  }
}

function show(tab) {
  openId = tab.id;
  history.replaceState(history.state, "", `#open-${tab.id}`);
  draw();
  panelOf(tab).dispatchEvent(new Event("shown", { bubbles: true }));
}

// The address names a tab, which scrolls nothing, or else any element in one.
function followAddress() {
  const id = location.hash.slice(1);
  const target = document.getElementById(id.replace(/^open-/, ""));
  const tab = target && tabOver(target);
  if (!tab) return;
  show(tab);
  if (target !== tab) target.scrollIntoView({ block: "center" });
}

document.addEventListener("click", ({ target }) => {
  const tab = target.closest("#sheet-tabs [role=tab]");
  if (tab) show(tab);
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("#sheet-tabs [role=tab]") || event.altKey || event.metaKey) return;
  const all = tabs();
  const here = all.indexOf(event.target);
  const next = { ArrowLeft: here - 1, ArrowRight: (here + 1) % all.length, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  show(all.at(next));
  all.at(next).focus();
});

// Someone who is typing elsewhere is left there, and the tab is marked instead.
document.addEventListener("unfold", ({ target }) => {
  const tab = tabOver(target);
  if (tab && !document.activeElement.closest("[data-dirty]")) show(tab);
});

document.addEventListener("restored", ({ target }) => target.matches("[data-dirty]") && unfold(target));
document.addEventListener("htmx:afterSwap", draw);
document.addEventListener("saved", () => queueMicrotask(draw));
addEventListener("hashchange", followAddress);

draw();
followAddress();
