// What every request carries, and what happens when one fails.
import { unansweredKey } from "../forms/drafts.js";
import { say } from "./toast.js";

const DOUBLE_CLICK_MS = 700;
const keys = new Map();
let writing = 0;
let reloadWanted = false;

// crypto.randomUUID needs HTTPS, which a home network doesn't have.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");
const signature = ({ path, formData }) => JSON.stringify([path, [...formData]]);

// The cookie follows a fresh sign-in in another tab; the page's own copy doesn't.
export const csrfToken = () => document.cookie.match(/bellpull_csrf=(\w+)/)?.[1] ?? document.body.dataset.csrf;

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["X-Time-Zone"] = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (detail.verb !== "post") return;
  detail.headers["X-CSRFToken"] = csrfToken();
  // The same request keeps its key until it is known to have landed, so a retry is not a reroll.
  const same = signature(detail);
  if (!keys.has(same)) keys.set(same, unansweredKey(detail) ?? newKey());
  detail.headers["Idempotency-Key"] ??= keys.get(same);
});

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig, elt } }) => {
  const key = requestConfig.headers["Idempotency-Key"];
  const writes = requestConfig.verb === "post";
  writing += writes;
  const background = elt.matches("[data-watch], [data-preview]");
  // On the request itself: the element that sent it may be gone by the time it ends.
  xhr.addEventListener("loadend", () => {
    // After a redirect the count stays up, as the page is already on its way elsewhere.
    if (!xhr.getResponseHeader("HX-Redirect")) writing -= writes;
    if (reloadWanted) reloadUnlessWriting();
    if (xhr.status > 0 && xhr.status < 500) setTimeout(() => forget(key), DOUBLE_CLICK_MS);
  });
  xhr.addEventListener("error", () => background || say(document.body.dataset.unreachable, { failed: true }));
  xhr.addEventListener("load", () => {
    if (xhr.status < 400 || xhr.status === 422) return;
    // The campaign or the sheet has gone, or is no longer ours: let the server say so.
    if (elt.matches("[data-watch]") && [403, 404].includes(xhr.status)) {
      reloadUnlessWriting();
    } else if (!background || xhr.status === 401) say(cause(xhr), { failed: true });
  });
});

// Our own request may be why the page is out of date, and it knows where to go.
export function reloadUnlessWriting() {
  if (writing) reloadWanted = true;
  else location.reload();
}

function forget(key) {
  for (const [request, its] of keys) if (its === key) keys.delete(request);
}

function cause(xhr) {
  const type = xhr.getResponseHeader("Content-Type") ?? "";
  if (type.startsWith("text/plain")) return xhr.responseText;
  if (type.startsWith("application/json")) return JSON.parse(xhr.responseText).detail;
  return document.body.dataset.unreachable;
}
