// At the table, Reply goes to the composer. Elsewhere, or for a whisper, it opens a form of its own.
import { box, composer, setField } from "./box.js";
import { draftOf } from "../forms/drafts.js";

const note = document.getElementById("replying");

function showNote() {
  note.hidden = !composer.elements.reply_to.value;
  note.querySelector("[data-line]").textContent = composer.elements.reply_line.value;
}

function replyTo({ seq = "", line = "" }) {
  setField("reply_line", line);
  setField("reply_to", seq);
  showNote();
}

// An answer to a whisper has a draft of its own, so that a public one that is waiting stays as it is.
export function chooseDraft() {
  if (!composer) return;
  const { draft, answerFor } = composer.dataset;
  const usual = draftOf(composer)?.values;
  composer.dataset.draft = `${draft} answer`;
  const isBegun = Boolean(draftOf(composer)?.values.text);
  const isAskedFor = isBegun && new URLSearchParams(location.search).has("answer");
  const answers = usual?.text ? isAskedFor || (answerFor && usual.audience === "everyone") : isBegun;
  if (!answers) composer.dataset.draft = draft;
  document.getElementById("draft-kept").hidden = !(answers && usual?.text);
  document.getElementById("answer-kept").hidden = Boolean(answers) || !isBegun;
}

// Whoever follows a link to a whisper answers in one, unless a draft is a secret already.
export function answerInKind() {
  if (!composer || (box.value && composer.elements.audience.value !== "everyone")) return;
  const offered = [...composer.elements.audience.options].map(({ value }) => value);
  const audience = composer.dataset.answerFor.split(" ").find((each) => offered.includes(each));
  if (!audience) return;
  setField("audience", audience);
  composer.elements.audience.dispatchEvent(new Event("change", { bubbles: true }));
}

if (composer) {
  document.addEventListener("htmx:confirm", (event) => {
    const { replyTo: seq, replyLine: line, replyScene: scene } = event.target.dataset;
    if (!seq) return;
    event.preventDefault();
    document.getElementById("dialog").close();
    replyTo({ seq, line });
    if ([...composer.elements.scene.options].some(({ value }) => value === scene)) setField("scene", scene);
    box.focus();
  });
  note.querySelector("button").addEventListener("click", () => (replyTo({}), box.focus()));
  composer.addEventListener("restored", showNote);
  composer.addEventListener("cleared", () => replyTo({}));
}
