// "(2) Table · …": what waits on the reader, in all of their campaigns. A hidden tab keeps asking.
const EVERY_MS = 60000;
const SETTLE_MS = 500;
const title = document.title;
let timer;

async function count() {
  try {
    const response = await fetch(document.body.dataset.waiting, { headers: { "HX-Request": "true" } });
    const { count } = await response.json();
    document.title = count ? `(${count}) ${title}` : title;
  } catch {
    // Offline or signed out: the last count stands.
  }
}

export function recount() {
  clearTimeout(timer);
  timer = setTimeout(count, SETTLE_MS);
}

if (document.body.dataset.account) {
  count();
  setInterval(count, EVERY_MS);
}
