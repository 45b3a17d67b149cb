// A stream is for members, so an overlay keeps asking. What hasn't changed costs no bytes.
const EVERY_MS = 2000;
const main = document.querySelector("main");
let shown;

async function refresh() {
  try {
    const response = await fetch("?part=cards");
    // If the link is revoked, or the character is hidden, it clears. Otherwise the last cards stay.
    const cards = response.ok ? await response.text() : response.status === 404 ? "" : shown;
    if (cards !== shown) main.innerHTML = shown = cards;
  } catch {
    // The server is away.
  }
  setTimeout(refresh, EVERY_MS);
}

setTimeout(refresh, EVERY_MS);
