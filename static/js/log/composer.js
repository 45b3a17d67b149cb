// The box beneath the log.
import { sayWhatIsGone } from "../forms/choices.js";
import { dropDraft, keepDraft, offerDraft } from "../forms/drafts.js";
import { fetchEntry, goToOwnPost } from "./log.js";
import { say } from "../page/toast.js";

const composer = document.getElementById("composer");

// A post stays in the scene where it was begun. An empty box moves on with the page.
function followThePage() {
  const { text, scene } = composer.elements;
  if (!text.value) scene.selectedIndex = Math.max(0, [...scene.options].findIndex((each) => each.defaultSelected));
  sayWhatIsGone(composer);
}

// Whatever was typed while the post was on its way is kept.
function clear(sent) {
  const { text } = composer.elements;
  if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
  dropDraft(composer);
  if (text.value) keepDraft(composer);
  followThePage();
}

async function showBeneath(seq) {
  const receipt = document.getElementById("posted").content.firstElementChild.cloneNode(true);
  composer.querySelector(".slot").replaceChildren(receipt);
  receipt.insertAdjacentHTML("beforeend", (await fetchEntry(seq)) ?? "");
  htmx.process(receipt);
  htmx.trigger(receipt, "htmx:load");
  receipt.scrollIntoView({ block: "nearest" });
}

if (composer) {
  let sent;
  sayWhatIsGone(composer);
  composer.addEventListener("htmx:beforeSend", ({ target }) => target === composer && (sent = composer.elements.text.value));
  composer.addEventListener("htmx:afterSwap", ({ target }) => target.matches("[data-region]") && followThePage());
  composer.addEventListener("done", ({ target, detail: { seq, scene } }) => {
    if (target !== composer) return;
    composer.querySelector(".slot").replaceChildren();
    clear(sent);
    if (!goToOwnPost(seq, scene)) showBeneath(seq).catch(() => {});
  });
  composer.addEventListener("restored", ({ detail: { draft } }) => {
    followThePage();
    if (!draft.key) return;
    offerDraft(composer, draft, composer.querySelector(".slot"), (xhr, alreadySent) => {
      if (!alreadySent) return;
      clear(draft.values.text);
      say(xhr.responseText);
    });
  });
}
