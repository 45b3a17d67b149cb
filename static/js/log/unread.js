// Tells the server how far down the log its reader has got.
import { lastOnScreen } from "./log.js";

const SETTLE_MS = 1000;
const log = document.querySelector("#log[data-read]");
let reported = 0;
let timer;

function report() {
  if (document.hidden) return;
  const seq = lastOnScreen();
  if (seq <= reported) return;
  reported = seq;
  const values = { seq, scene: log.dataset.scene };
  htmx.ajax("post", log.dataset.read, { source: log, swap: "none", values }).catch(() => (reported = 0));
}

function soon() {
  clearTimeout(timer);
  timer = setTimeout(report, SETTLE_MS);
}

if (log) {
  soon();
  for (const event of ["scroll", "htmx:load"]) log.addEventListener(event, soon);
  document.addEventListener("visibilitychange", soon);
}
