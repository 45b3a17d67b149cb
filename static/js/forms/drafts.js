// A form with data-draft is kept whole until the server has it. Once sent, the draft also holds its
// idempotency `key` until the answer comes, so that not even a reload can have it done twice.
import { keepChoices, readChoices } from "./choices.js";
import { withStorage } from "../page/storage.js";
import { readValues, TYPED, writeValues } from "./values.js";

const ALREADY_SENT = 208;
const ONLY_REDRAWS = ["preview", "form-add", "form-remove", "form-raise", "form-random"];
const restored = new WeakSet();

const nameOf = (form) => `bellpull:${document.body.dataset.account}:${form.dataset.draft}`;
const isSending = ({ elt, formData }) => elt.matches("form[data-draft]") && !ONLY_REDRAWS.some((name) => formData.has(name));

export function draftOf(form) {
  const draft = withStorage((storage) => JSON.parse(storage.getItem(nameOf(form))));
  if (!draft || draft.values) return draft;
  // The first release kept only the values.
  const whisper = draft.audience?.startsWith("to:") ? [{ name: "audience", value: draft.audience, label: "…" }] : [];
  return { values: draft, choices: whisper };
}

function store(form, draft) {
  withStorage((storage) => storage.setItem(nameOf(form), JSON.stringify(draft)));
}

export function keepDraft(form, notes = {}) {
  const values = readValues(form, `${TYPED}, [name=was]`);
  const fields = form.closest("dialog") ? [...new FormData(form)] : undefined;
  store(form, { ...draftOf(form), values, fields, choices: readChoices(form), ...notes });
}

export const dropDraft = (form) => withStorage((storage) => storage.removeItem(nameOf(form)));

export const unansweredKey = (request) => (isSending(request) ? draftOf(request.elt)?.key : undefined);

// Shows the server a draft, without sending it. It says if it has had that one already.
export function offerDraft(form, { fields = [], key, changed }, source, answered) {
  const values = new FormData();
  for (const [name, value] of [...fields, ["form-preview", "draft"]]) values.append(name, value);
  const headers = key && !changed ? { "Idempotency-Key": key } : {};
  const handler = (_source, { xhr }) => answered(xhr, xhr.status === ALREADY_SENT);
  htmx.ajax("post", form.getAttribute("hx-post"), { source, target: source, values, headers, handler }).catch(() => {});
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.draft) return;
  const written = target.matches("textarea, [type=text], [type=number]");
  keepDraft(target.form, { changed: true, ...(written && { written }) });
});

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig } }) => {
  if (!form.matches("form[data-draft]:not([data-in-place])")) return;
  if (!isSending(requestConfig)) return keepDraft(form);
  const key = requestConfig.headers["Idempotency-Key"];
  keepDraft(form, key === draftOf(form)?.key ? {} : { key, changed: false });
  // On the request itself, as its dialog may be closed by then; and before htmx acts on the answer.
  xhr.addEventListener("readystatechange", () => {
    const draft = xhr.readyState === XMLHttpRequest.DONE && draftOf(form);
    const accepted = xhr.status >= 200 && xhr.status < 300;
    if (accepted && draft && form.matches(".dialog-form")) dropDraft(form);
    // Any other answer, such as "signed out", doesn't say what became of an earlier try.
    else if ((accepted || xhr.status === 422) && draft) store(form, { ...draft, key: undefined });
  });
});

export function restoreDrafts() {
  for (const form of document.querySelectorAll("main form[data-draft]")) {
    if (restored.has(form)) continue;
    restored.add(form);
    const draft = draftOf(form);
    if (!draft) continue;
    const drawn = readValues(form);
    writeValues(form, draft.values);
    keepChoices(form, draft.choices);
    htmx.trigger(form, "restored", { draft, drawn });
  }
}

document.addEventListener("htmx:afterSwap", restoreDrafts);
