// A dialog's rows and controls depend on its values, so the server draws its draft afresh.
import { keepChoices } from "./choices.js";
import { draftOf, dropDraft, keepDraft, offerDraft } from "./drafts.js";
import { unfold } from "./folds.js";
import { say } from "../page/toast.js";
import { differing, readValues } from "./values.js";

const body = document.getElementById("dialog-body");
const formIn = (root) => root.querySelector("form[data-draft]");
const draw = (html) => htmx.swap(body, html, { swapStyle: "innerHTML" });
let blank;

// Closing a form in which nothing was written is a change of mind: its taps aren't kept.
function leave() {
  const form = formIn(body);
  const draft = form && draftOf(form);
  if (draft && !draft.written && !draft.key) dropDraft(form);
}

// A button such as Secret roll keeps its word, whatever was tried in its form before.
function asSecretAs(form, draft) {
  const audience = new FormData(form).get("audience") ?? "everyone";
  const fields = draft.fields.map(([name, value]) => [name, name === "audience" && value === "everyone" ? audience : value]);
  return { ...draft, fields };
}

function reopen(form, draft) {
  offerDraft(form, asSecretAs(form, draft), body, (xhr, alreadySent) => {
    // A draft that the server can't read would otherwise keep its form from ever opening.
    if (alreadySent || [400, 413].includes(xhr.status)) {
      dropDraft(form);
      draw(blank);
    }
    if (alreadySent) say(xhr.responseText);
    if (xhr.status !== 200) return;
    draw(xhr.responseText);
    // A draft that came back out of sight would be sent unread.
    differing(body, readValues(form)).forEach(unfold);
  });
}

body.addEventListener("htmx:beforeSwap", ({ target, detail }) => {
  if (target !== body || detail.requestConfig.verb !== "get" || !detail.shouldSwap) return;
  leave();
  const form = formIn(new DOMParser().parseFromString(detail.serverResponse, "text/html"));
  const draft = form && draftOf(form);
  if (!draft) return;
  detail.shouldSwap = false;
  blank = detail.serverResponse;
  reopen(form, draft);
});

body.addEventListener("htmx:afterSwap", ({ target }) => {
  const form = formIn(body);
  const draft = form && draftOf(form);
  if (!draft) return;
  if (target === body) keepChoices(form, draft.choices);
  keepDraft(form);
});

body.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-start-afresh]")) return;
  dropDraft(formIn(body));
  draw(blank);
});

document.getElementById("dialog").addEventListener("close", leave, { capture: true });
