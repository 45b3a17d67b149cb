// Leaving a page with no connection shouldn't end at the browser's own error.
import { say } from "./toast.js";

const { account, worker, unreachable } = document.body.dataset;

if (navigator.serviceWorker) {
  if (account) navigator.serviceWorker.register(worker).catch(() => {});
} else {
  // Plain HTTP allows no service worker, so stay on the page that is still readable.
  document.addEventListener("click", (event) => {
    if (navigator.onLine || !event.target.closest("a[href]:not([href^='#'])")) return;
    event.preventDefault();
    say(unreachable, { failed: true });
  });
}
