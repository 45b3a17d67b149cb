// The log at the table: new entries, amended ones, and never a jump under the reader.
import { enliven, parse, seqOf } from "./entries.js";
import { fold, shown } from "./folding.js";
import { labelScenes } from "./scene-labels.js";

const NEAR_THE_END_PX = 80;
const BURST_MS = 400;
const log = document.getElementById("log");
const toNewest = document.getElementById("to-newest");
const held = []; // entries that arrived while the page had not been paged to the end
let following = true;
let furthestSeen = 0;
let burst, burstEnds; // the first of some entries that came all at once, as they do after a sleep

const atTheEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

function arrange() {
  labelScenes();
  fold();
}

// Nothing is, behind the full-screen editor.
export function lastOnScreen() {
  if (getComputedStyle(log).visibility === "hidden") return 0;
  const bottom = log.scrollTop + log.clientHeight;
  const last = [...log.querySelectorAll(".entry, .fold[aria-expanded=false]")].findLast((each) => !each.hidden && each.offsetTop < bottom);
  return Number(last?.dataset.entry ?? last?.dataset.last ?? 0);
}

// Not if that would pass over what is unread, or if this view leaves the post out.
export function goToOwnPost(seq, scene) {
  const wanted = log.dataset;
  const leftOut = wanted.search || wanted.show || wanted.following || (wanted.scene && wanted.scene !== scene);
  const seen = Math.max(furthestSeen, lastOnScreen());
  const unread = [...log.querySelectorAll(".entry")].some((entry) => seqOf(entry) > seen && seqOf(entry) !== seq);
  if (leftOut || unread || log.querySelector(".later")) return false;
  following = true;
  scrollToEnd();
  return true;
}

// The log follows new entries only while the first of them stays on the screen.
function follow(entry) {
  burst ??= entry;
  clearTimeout(burstEnds);
  burstEnds = setTimeout(() => (burst = null), BURST_MS);
  if (following) {
    log.scrollTop = shown(burst).offsetTop - NEAR_THE_END_PX / 2;
    following = atTheEnd();
  }
  if (following) scrollToEnd();
  else toNewest.hidden = false;
}

function belongs(entry, { scene, followed }) {
  const wanted = log.dataset;
  return (
    !wanted.search &&
    (!wanted.scene || wanted.scene === scene) &&
    (!wanted.show || entry.dataset.topics.split(" ").includes(wanted.show)) &&
    (!wanted.following || followed) &&
    !log.querySelector(`[data-entry="${seqOf(entry)}"]`)
  );
}

function append(event) {
  const entry = parse(event.html);
  if (!belongs(entry, event)) return;
  entry.classList.add("fresh");
  log.querySelector(".empty")?.remove();
  log.append(entry);
  arrange();
  enliven(entry);
  follow(entry);
}

export function show(event) {
  const { by, text } = parse(event.html).dataset;
  document.getElementById("announcer").textContent = by ? `${by}: ${text}` : text;
  if (log?.querySelector(".later")) held.push(event);
  else if (log) append(event);
}

// Null if it isn't the reader's to see, and undefined if the server couldn't say.
export async function fetchEntry(seq) {
  const address = document.querySelector("[data-entries]").dataset.entries;
  const response = await fetch(`${address}${seq}/`, { headers: { "HX-Request": "true" } });
  if (response.status === 404) return null;
  return response.ok ? response.text() : undefined;
}

// An entry that a later one has edited, moved, revealed or undone. With no HTML, it is a secret now.
export function amend(event) {
  const moved = log?.dataset.scene && log.dataset.scene !== event.scene;
  for (const old of document.querySelectorAll(`main [data-entry="${event.seq}"]`)) {
    const entry = event.html && !(moved && log.contains(old)) ? [parse(event.html)] : [];
    old.replaceWith(...entry);
    entry.forEach(enliven);
  }
  const waiting = held.findIndex(({ seq }) => seq === event.seq);
  if (waiting >= 0) held.splice(waiting, 1, ...(event.html ? [event] : []));
  if (event.html && log) insertInPlace(parse(event.html), event);
  if (log) arrange();
  if (log && following) scrollToEnd();
}

// A secret that has been revealed takes its place among the entries that are loaded.
function insertInPlace(entry, event) {
  const entries = [...log.querySelectorAll(".entry")];
  const next = entries.find((each) => seqOf(each) > seqOf(entry));
  const isLoaded = next ? next !== entries[0] || !log.querySelector(".earlier") : !log.querySelector(".later");
  if (!isLoaded || !belongs(entry, event)) return;
  log.insertBefore(entry, next ?? null);
  enliven(entry);
}

function open() {
  const first = log.querySelector(`[data-entry="${log.dataset.opensAt}"]`);
  const above = first?.previousElementSibling;
  const leftOff = above?.matches(".left-off");
  first?.classList.toggle("linked", !leftOff);
  arrange();
  if (!first) return scrollToEnd();
  log.scrollTop = (leftOff ? above : first).offsetTop - NEAR_THE_END_PX / 2;
  following = atTheEnd() && !log.querySelector(".later");
}

if (log) {
  open();
  // A draft makes the box taller, which could cover the entry that the page opened at.
  document.getElementById("composer")?.addEventListener("restored", () => queueMicrotask(open), { once: true });
  furthestSeen = Number(log.dataset.readTo);
  toNewest.addEventListener("click", scrollToEnd);
  log.addEventListener("scroll", () => {
    following = atTheEnd() && !log.querySelector(".later");
    furthestSeen = Math.max(furthestSeen, lastOnScreen());
    if (following) toNewest.hidden = true;
  });
  new ResizeObserver(() => following && scrollToEnd()).observe(log);
  log.addEventListener("htmx:beforeSwap", ({ target }) => {
    const fromTheEnd = log.scrollHeight - log.scrollTop;
    queueMicrotask(() => {
      arrange();
      if (target.matches(".earlier")) log.scrollTop = log.scrollHeight - fromTheEnd;
      else if (!log.querySelector(".later")) held.splice(0).forEach(append);
    });
  });
}
