// One stream for the page, resumed from the last entry that the page holds.
import { amend, show } from "./log.js";
import { refresh } from "./regions.js";

const RETRY_MS = 1500;
const TICK_MS = 5000;
const holder = document.querySelector("[data-stream]");
const offline = document.getElementById("offline");
let seq = holder?.dataset.seq;
let source, retry;
let everOpened = false;

function disconnect() {
  clearTimeout(retry);
  source?.close();
  delete document.body.dataset.live;
}

function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own back.
  if (document.hidden) return;
  source = new EventSource(`${holder.dataset.stream}?after=${seq}`);
  source.onopen = () => {
    offline.hidden = true;
    document.body.dataset.live = "";
    if (everOpened) refresh();
    everOpened = true;
  };
  source.onmessage = ({ data, lastEventId }) => {
    seq = lastEventId;
    const event = JSON.parse(data);
    if (event.html) show(event);
    amend(event.touched);
    refresh(event.touched);
  };
  source.onerror = () => {
    const turnedAway = source.readyState === EventSource.CLOSED;
    disconnect();
    offline.hidden = false;
    if (turnedAway) refresh(); // A stream can't read the reason, but a region can.
    retry = setTimeout(connect, turnedAway ? 4 * RETRY_MS : RETRY_MS);
  };
}

if (holder) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => (offline.hidden = false));
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  // After sleep a dead connection can look open. A gap in the ticks gives the sleep away.
  let lastTick = Date.now();
  setInterval(() => {
    if (Date.now() - lastTick > 3 * TICK_MS) connect();
    lastTick = Date.now();
  }, TICK_MS);
}
