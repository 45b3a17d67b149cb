// One stream for the page, resumed from the last entry that the page holds.
import { amend, show } from "../log/log.js";
import { refresh } from "./regions.js";
import { claim, mayStream, release, whenTurnChanges } from "./stream-turns.js";
import { recount } from "./waiting.js";

const RETRY_MS = 1500;
const TICK_MS = 5000;
const holder = document.querySelector("[data-stream]");
const offline = document.getElementById("offline");
let seq = holder?.dataset.seq;
let source, retry;
let missedSome = false;

function disconnect() {
  clearTimeout(retry);
  source?.close();
  delete document.body.dataset.live;
}

function receive({ data, lastEventId }) {
  seq = lastEventId;
  const event = JSON.parse(data);
  if (event.html) show(event);
  amend(event).catch(() => {});
  refresh(event.touched);
  if (event.touched.length) recount();
}

function connect() {
  disconnect();
  if (document.hidden) return;
  // Without a turn at a stream, the tab asks for what is new every so often.
  const polling = !mayStream();
  let opened = false;
  source = new EventSource(`${holder.dataset.stream}?after=${seq}${polling ? "&once=1" : ""}`);
  source.onmessage = receive;
  source.onopen = () => {
    opened = offline.hidden = true;
    document.body.dataset.live = "";
    if (missedSome) refresh(); // The clock may have changed things that left no entry.
    missedSome = false;
  };
  source.onerror = () => {
    const turnedAway = source.readyState === EventSource.CLOSED;
    source.close();
    if (!(polling && opened)) {
      disconnect();
      missedSome = true;
      offline.hidden = false;
    }
    if (turnedAway) refresh(); // A stream can't read the reason, but a region can.
    retry = setTimeout(connect, turnedAway ? 4 * RETRY_MS : RETRY_MS);
  };
}

function resume() {
  missedSome = true;
  (document.hidden ? release : claim)();
  connect();
}

if (holder) {
  claim();
  connect();
  whenTurnChanges(connect);
  document.addEventListener("visibilitychange", resume);
  addEventListener("focus", () => mayStream() || resume());
  addEventListener("online", resume);
  addEventListener("offline", () => (offline.hidden = false));
  addEventListener("pagehide", () => (release(), disconnect()));
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  // After sleep a dead connection can look open. A gap in the ticks gives the sleep away.
  let lastTick = Date.now();
  setInterval(() => {
    if (Date.now() - lastTick > 3 * TICK_MS) resume();
    lastTick = Date.now();
  }, TICK_MS);
}
