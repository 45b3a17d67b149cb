// Sending a post, and what becomes of the box afterwards.
import { box, composer, slot } from "./box.js";
import { dropDraft, keepDraft, offerDraft } from "../forms/drafts.js";
import { fetchEntry, goToOwnPost } from "../log/log.js";
import { say } from "../page/toast.js";

// Whatever was typed while the post was on its way is kept.
function clear(sent) {
  if (box.value.startsWith(sent)) box.value = box.value.slice(sent.length);
  htmx.trigger(composer, "cleared");
  dropDraft(composer);
  if (box.value) keepDraft(composer);
}

async function showBeneath(seq) {
  const receipt = document.getElementById("posted").content.firstElementChild.cloneNode(true);
  receipt.querySelector("a").search = `at=${seq}`;
  slot.replaceChildren(receipt);
  receipt.insertAdjacentHTML("beforeend", (await fetchEntry(seq)) ?? "");
  htmx.process(receipt);
  htmx.trigger(receipt, "htmx:load");
  receipt.scrollIntoView({ block: "nearest" });
}

if (composer) {
  let sent;
  composer.addEventListener("htmx:beforeSend", ({ target }) => target === composer && (sent = box.value));
  composer.addEventListener("done", ({ target, detail: { seq, scene } }) => {
    if (target !== composer) return;
    slot.replaceChildren();
    clear(sent);
    if (!goToOwnPost(seq, scene)) showBeneath(seq).catch(() => {});
  });
  composer.addEventListener("restored", ({ detail: { draft } }) => {
    if (!draft.key) return;
    offerDraft(composer, draft, slot, (xhr, alreadySent) => {
      if (!alreadySent) return;
      clear(draft.values.text);
      say(xhr.responseText);
    });
  });
}
