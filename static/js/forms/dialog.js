// One dialog serves every form and every roll's outcome.
import { isRefusal } from "./refusals.js";
import { say } from "../page/toast.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
const FOCUS_FIRST = [
  "[autofocus]",
  ".dialog-form > [data-preview] > .fields > :first-child > :is([type=text], textarea)",
  '[aria-required][value=""]:not(.pair *)',
  ".end > .primary",
];

// Beside the dashboard's grid, the feed shows an outcome with nothing to dismiss.
function feedShowsOutcome() {
  const feed = document.querySelector(".dashboard .feed");
  return feed?.getBoundingClientRect().left > innerWidth / 2 && body.querySelector(".outcome") && !body.querySelector(".prompt:not(.theirs)");
}

// After a row is added, raised or removed, a long form stays where it was.
function besideTheRow({ "form-add": added, "form-raise": raised, "form-remove": removed }) {
  const addButton = (list) => body.querySelector(`[name=form-add][value="${CSS.escape(list)}"]`);
  const firstIn = (row) => body.querySelector(`[name^="${row}."]:not([type=hidden])`);
  if (raised) return firstIn(raised.replace(/\d+$/, (place) => place - 1));
  if (removed) return firstIn(removed) ?? addButton(removed.replace(/\.\d+$/, ""));
  const button = added && addButton(added);
  return button?.previousElementSibling?.querySelector("input:not([type=hidden]), select, textarea") ?? button;
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (target !== body) return;
  document.getElementById("dialog-fault").textContent = "";
  if (feedShowsOutcome()) {
    say(body.querySelector(".entry").dataset.text);
    body.replaceChildren();
    dialog.close();
    return;
  }
  if (!dialog.open) dialog.showModal();
  if (isRefusal(detail)) return;
  const beside = besideTheRow(detail.requestConfig?.parameters ?? {});
  if (beside) return beside.focus();
  const first = FOCUS_FIRST.map((selector) => body.querySelector(selector)).find(Boolean);
  // The last button is always in sight, and a long form should still open at its top.
  first?.focus({ preventScroll: first.matches(".primary") });
});

document.addEventListener("done", ({ detail }) => {
  dialog.close();
  if (detail.message) say(detail.message);
});

dialog.addEventListener("close", () => dialog.open || body.replaceChildren());

// What is unfolded must not open beneath the odds, which stay in sight.
dialog.addEventListener("click", ({ target }) => {
  const details = target.closest("summary")?.parentElement;
  if (details && !details.open) setTimeout(() => details.scrollIntoView({ block: "nearest" }));
});
