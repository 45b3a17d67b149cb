// "(2) Table · …": what waits on the reader, in all of their campaigns. The stream brings this
// campaign's count. For the others, and while the tab is hidden, the page keeps asking.
const EVERY_MS = 60000;
const title = document.title;
const here = document.getElementById("waiting-count");
let elsewhere = 0;

function showCount(count) {
  document.title = count ? `(${count}) ${title}` : title;
}

async function ask() {
  try {
    const response = await fetch(document.body.dataset.waiting, { headers: { "HX-Request": "true" } });
    const { count, campaigns } = await response.json();
    elsewhere = count - (campaigns[here?.dataset.campaign] ?? 0);
    showCount(here && "live" in document.body.dataset ? elsewhere + Number(here.textContent) : count);
  } catch {
    // Offline or signed out: the last count stands.
  }
}

if (document.body.dataset.account) {
  ask();
  setInterval(ask, EVERY_MS);
  here?.addEventListener("htmx:afterSwap", () => showCount(elsewhere + Number(here.textContent)));
}
