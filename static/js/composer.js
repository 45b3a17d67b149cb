// The box beneath the log.
import { dropDraft, keepDraft } from "./drafts.js";
import { scrollToEnd } from "./log.js";

const composer = document.getElementById("composer");

if (composer) {
  const { text } = composer.elements;
  let sent;
  composer.addEventListener("htmx:beforeSend", ({ target }) => target === composer && (sent = text.value));
  composer.addEventListener("done", ({ target }) => {
    if (target !== composer) return;
    // Keep whatever was typed while the post was on its way.
    if (text.value.startsWith(sent)) text.value = text.value.slice(sent.length);
    (text.value ? keepDraft : dropDraft)(composer);
    scrollToEnd();
  });
}
