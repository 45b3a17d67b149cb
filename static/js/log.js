// The log at the table, and the box beneath it.
import { dropDraft, keepDraft } from "./drafts.js";

const NEAR_THE_END_PX = 80;
const log = document.getElementById("log");
const toNewest = document.getElementById("to-newest");
const composer = document.getElementById("composer");

let following = true;

const atTheEnd = () => log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
const scrollToEnd = () => (log.scrollTop = log.scrollHeight);

export function show({ html, scene, touched }) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const entry = template.content.firstElementChild;
  document.getElementById("announcer").textContent = entry.dataset.said;
  if (!log || log.querySelector(`[data-entry="${entry.dataset.entry}"]`)) return;
  if (log.dataset.scene && log.dataset.scene !== scene) return;
  if (log.dataset.character && !touched.includes(`character:${log.dataset.character}`)) return;

  entry.classList.add("fresh");
  log.append(entry);
  htmx.process(entry);
  htmx.trigger(entry, "htmx:load");
  if (following) scrollToEnd();
  else toNewest.hidden = false;
}

// An entry that a later one has changed, by undoing it for one, is fetched again.
export function amend(touched) {
  for (const name of touched.filter((each) => each.startsWith("entry:"))) {
    for (const entry of document.querySelectorAll(`[data-entry="${name.slice(6)}"]`)) {
      if (entry.closest("[data-watch]")) continue;
      htmx.ajax("get", entry.dataset.url, { source: entry, target: entry, swap: "outerHTML" });
    }
  }
}

if (log) {
  scrollToEnd();
  toNewest.addEventListener("click", scrollToEnd);
  log.addEventListener("scroll", () => {
    following = atTheEnd();
    if (following) toNewest.hidden = true;
  });
  new ResizeObserver(() => following && scrollToEnd()).observe(log);
  // Earlier entries arrive above without moving what is being read.
  log.addEventListener("htmx:beforeSwap", ({ target }) => {
    if (!target.matches(".earlier")) return;
    const fromTheEnd = log.scrollHeight - log.scrollTop;
    queueMicrotask(() => (log.scrollTop = log.scrollHeight - fromTheEnd));
  });
}

if (composer) {
  const { text } = composer.elements;
  let sent;
  composer.addEventListener("htmx:beforeSend", ({ target }) => target === composer && (sent = text.value));
  composer.addEventListener("done", ({ target }) => {
    if (target !== composer) return;
    // Keep whatever was typed while the post was on its way.
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
    (text.value ? keepDraft : dropDraft)(composer);
    scrollToEnd();
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) composer.requestSubmit();
  });
}
