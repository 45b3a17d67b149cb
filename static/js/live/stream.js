// One stream for the page, resumed from the last entry that the page holds.
import { addToFeeds } from "../log/feeds.js";
import { amend, show } from "../log/log.js";
import { applyRegions, refetch, regionsShown } from "./regions.js";
import { claim, mayStream, release, whenTurnChanges } from "./stream-turns.js";
import { reloadUnlessWriting } from "../page/requests.js";
import { say } from "../page/toast.js";

const RETRY_MS = 1500;
const COALESCE_MS = 40;
const TICK_MS = 5000;
const holder = document.querySelector("[data-stream]");
const offline = document.getElementById("offline");
let source, retry;
let missedSome = false;

function disconnect() {
  clearTimeout(retry);
  source?.close();
  delete document.body.dataset.live;
}

function receive({ data, lastEventId }) {
  holder.dataset.seq = lastEventId;
  const event = JSON.parse(data);
  if (event.html) {
    show(event);
    addToFeeds(event);
  }
  event.amended?.forEach(amend);
  refetch(event.touched);
  if (event.reload) reloadUnlessWriting();
}

function address(polling) {
  const query = new URLSearchParams({ after: holder.dataset.seq });
  for (const region of regionsShown()) query.append("region", region);
  const following = document.querySelector("[data-following]")?.dataset.following;
  if (following) query.set("following", following);
  if (polling) query.set("once", 1);
  return `${holder.dataset.stream}?${query}`;
}

// A stream can't read why it was turned away, but a request can.
async function askWhy() {
  const response = await fetch(address(true), { headers: { "HX-Request": "true" } }).catch(() => null);
  if ([403, 404].includes(response?.status)) reloadUnlessWriting();
  else if (response?.status === 401) say(await response.text(), { failed: true });
}

function connect() {
  disconnect();
  if (document.hidden) return;
  // Without a turn at a stream, the tab asks for what is new every so often.
  const polling = !mayStream();
  let opened = false;
  source = new EventSource(address(polling));
  source.onmessage = receive;
  source.addEventListener("regions", ({ data }) => applyRegions(JSON.parse(data)));
  source.addEventListener("reload", reloadUnlessWriting);
  source.onopen = () => {
    opened = offline.hidden = true;
    document.body.dataset.live = "";
    if (missedSome) refetch(["*"]); // The clock may have changed things that left no entry.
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
    if (turnedAway) askWhy();
    retry = setTimeout(connect, turnedAway ? 4 * RETRY_MS : RETRY_MS);
  };
}

function connectSoon() {
  clearTimeout(retry);
  retry = setTimeout(connect, COALESCE_MS);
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
  document.addEventListener("behind", connectSoon);
  // Whoever has just acted shouldn't wait for the next try.
  for (const event of ["done", "changed"]) document.addEventListener(event, () => source?.readyState === EventSource.OPEN || connectSoon());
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
