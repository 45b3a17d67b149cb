// "(2) Table · …": what waits on the reader, in all of their campaigns. The stream brings this
// campaign's count. For the others, and while the tab is hidden, the page keeps asking.
import { csrfToken } from "../page/requests.js";

const EVERY_MS = 60000;
const title = document.title;
const here = document.getElementById("waiting-count");
let elsewhere = 0;
let getsNotices = false;

function showCount(count) {
  document.title = count ? `(${count}) ${title}` : title;
  navigator.setAppBadge?.(count).catch(() => {});
}

// Notices are held back from someone who has the campaign in view.
function sayIfLooking() {
  const { looking } = document.body.dataset;
  if (!looking || !getsNotices) return;
  const body = new URLSearchParams(document.hidden ? { left: 1 } : {});
  const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  fetch(looking, { method: "POST", body, headers, keepalive: true }).catch(() => {});
}

async function ask() {
  try {
    const response = await fetch(document.body.dataset.waiting, { headers: { "HX-Request": "true" } });
    const { count, campaigns, notified } = await response.json();
    getsNotices = notified;
    if (!document.hidden) sayIfLooking();
    elsewhere = count - (campaigns[here?.dataset.campaign] ?? 0);
    showCount(here && "live" in document.body.dataset ? elsewhere + Number(here.textContent) : count);
  } catch {
    // Offline or signed out: the last count stands.
  }
}

if (document.body.dataset.account) {
  ask();
  setInterval(ask, EVERY_MS);
  document.addEventListener("visibilitychange", sayIfLooking);
  here?.addEventListener("htmx:afterSwap", () => showCount(elsewhere + Number(here.textContent)));
}
