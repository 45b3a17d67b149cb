// Writing a page: the marks above its text, its pictures, and its draft.
import { draftOf, dropDraft, keepDraft } from "../forms/drafts.js";
import { say } from "../page/toast.js";
import { uploadPicture } from "../pictures/upload.js";

const REFUSED = 422;

function wrap(box, before, after = "", example = "") {
  const { selectionStart: start, selectionEnd: end } = box;
  const words = box.value.slice(start, end) || example;
  box.setRangeText(before + words + after, start, end);
  box.focus({ preventScroll: true });
  box.setSelectionRange(start + before.length, start + before.length + words.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

async function addPictures(form, files) {
  const save = form.querySelector("[type=submit]");
  save.disabled = true;
  for (const file of files) {
    try {
      const { id } = await uploadPicture(form.dataset.pictures, file, form.dataset.tooLarge);
      form.elements.text.selectionStart = form.elements.text.selectionEnd;
      wrap(form.elements.text, `\n![](picture:${id})\n`);
    } catch (refusal) {
      say(refusal.message, { failed: true });
    }
  }
  save.disabled = false;
}

document.addEventListener("click", (event) => {
  const mark = event.target.closest(".editor [data-around]");
  if (mark) wrap(mark.form.elements.text, ...mark.dataset.around.split("|"), mark.dataset.example);
  const cancel = event.target.closest("[data-gives-up]");
  const form = cancel?.closest("form");
  if (!(form && draftOf(form))) return;
  if (confirm(cancel.dataset.givesUp)) dropDraft(form);
  else event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".editor [type=file]")) return;
  addPictures(target.form, [...target.files]);
  target.value = "";
});

for (const type of ["paste", "drop"]) {
  document.addEventListener(type, (event) => {
    const { files, types } = event.clipboardData ?? event.dataTransfer;
    // Words that are copied from a document come with a picture of themselves.
    if (!(files.length && event.target.matches?.(".editor [name=text]")) || types.includes("text/plain")) return;
    event.preventDefault();
    addPictures(event.target.form, [...files]);
  });
}

// Once the server has answered, its form is the draft: after a clash, that holds both people's words.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (elt.matches("[data-writes-page]") && (xhr.status === 200 || xhr.status === REFUSED)) dropDraft(elt);
});

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  const form = target.closest("[data-writes-page]") ?? target.querySelector(".editor");
  if (form && detail.xhr?.status === REFUSED) keepDraft(form);
  else if (form?.matches(".editor")) form.elements.text.focus({ preventScroll: true });
});

document.addEventListener("restored", ({ target }) => target.querySelector("[data-restored]")?.removeAttribute("hidden"));
