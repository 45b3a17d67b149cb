// Tells the server how far its reader has got. An entry's arrival alone sends nothing: the mark goes
// when the reader does something, or leaves, and otherwise once a minute.
import { seqOf } from "./entries.js";
import { lastOnScreen } from "./log.js";
import { csrfToken } from "../page/requests.js";

const SETTLE_MS = 1000;
const EVERY_MS = 60000;
const holder = document.querySelector("[data-read]");
let reported = Number(holder?.dataset.readTo);
let seen = reported;
let timer;

// The dashboard's feed is read at a glance, unless something unread has already left it.
function inTheFeed() {
  const seqs = [...holder.querySelectorAll("[data-feed] [data-entry]")].map(seqOf);
  const hasRoom = seqs.length < Number(holder.querySelector("[data-feed]").dataset.feed);
  return hasRoom || seqs.at(-1) <= seen + 1 ? seqs[0] : 0;
}

function look() {
  if (!document.hidden) seen = Math.max(seen, holder.id === "log" ? lastOnScreen() : inTheFeed());
}

function report() {
  look();
  if (seen <= reported) return;
  const before = reported;
  reported = seen;
  const body = new URLSearchParams({ seq: seen, scene: holder.dataset.scene ?? "" });
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  fetch(holder.dataset.read, { method: "POST", body, headers, keepalive: true }).catch(() => (reported = before));
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(report, SETTLE_MS);
}

if (holder) {
  soon();
  setInterval(report, EVERY_MS);
  holder.addEventListener("scroll", look, { capture: true });
  // After the log has moved to show it.
  holder.addEventListener("htmx:load", () => queueMicrotask(look));
  // Before the click that may lead to a page which counts what is unread.
  addEventListener("pointerdown", report);
  for (const event of ["wheel", "touchmove", "keydown", "click"]) addEventListener(event, soon, { passive: true });
  addEventListener("pagehide", report);
  document.addEventListener("visibilitychange", () => (document.hidden ? report() : soon()));
}
