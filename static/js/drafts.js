// A form with data-draft keeps what is typed in it until the server has it.
import { withStorage } from "./storage.js";
import { readValues, TYPED, writeValues } from "./values.js";

const keyOf = (form) => `bellpull:${document.body.dataset.account}:${form.dataset.draft}`;
const restored = new WeakSet();

export function keepDraft(form) {
  const values = readValues(form, form.dataset.draftOnly ?? `${TYPED}, [name=was]`);
  withStorage((storage) => storage.setItem(keyOf(form), JSON.stringify(values)));
}

export const dropDraft = (form) => withStorage((storage) => storage.removeItem(keyOf(form)));

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft) keepDraft(target.form);
});

document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (elt.matches(".dialog-form") && xhr.status < 300) dropDraft(elt);
});

function restore() {
  for (const form of document.querySelectorAll("form[data-draft]")) {
    if (restored.has(form)) continue;
    restored.add(form);
    const draft = withStorage((storage) => JSON.parse(storage.getItem(keyOf(form))));
    if (!draft) continue;
    if (form.matches("[data-in-place]")) {
      // The page was left before the answer came, but the edit had landed.
      const { was, ...typed } = draft;
      if (JSON.stringify(typed) === JSON.stringify(readValues(form))) {
        dropDraft(form);
        continue;
      }
      form.toggleAttribute("data-dirty", true);
    }
    writeValues(form, draft);
    // A draft that came back out of sight would be sent unread.
    for (const box of form.querySelectorAll("details textarea")) box.closest("details").open ||= box.value !== box.defaultValue;
  }
}

restore();
document.addEventListener("htmx:afterSwap", restore);
