// Short lists of the latest entries, newest first. data-feed says how many each keeps.
import { enliven, parse, seqOf } from "./entries.js";

export function addToFeeds({ seq, html, followed }) {
  for (const feed of document.querySelectorAll("[data-feed]")) {
    const newest = feed.querySelector("[data-entry]");
    if ((feed.dataset.following && !followed) || (newest && seqOf(newest) >= seq)) continue;
    const entry = parse(html);
    entry.classList.add("fresh");
    feed.prepend(entry);
    while (feed.childElementCount > Number(feed.dataset.feed)) feed.lastElementChild.remove();
    enliven(entry);
  }
}
