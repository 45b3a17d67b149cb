// Keys pressed while a form is on its way are meant for the form, not for the page behind it.
const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");
let typedAhead = null;
let awaited;

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, target, requestConfig } }) => {
  // A form with a draft takes a second request.
  const opens = requestConfig.verb === "get" || requestConfig.formData.has("form-preview");
  if (target !== body || !opens || dialog.open) return;
  typedAhead ??= "";
  awaited = xhr;
  xhr.addEventListener("loadend", () => {
    if (xhr !== awaited) return;
    const typed = typedAhead;
    typedAhead = null;
    if (typed && dialog.contains(document.activeElement)) document.execCommand("insertText", false, typed);
  });
});

addEventListener(
  "keydown",
  (event) => {
    if (typedAhead === null || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Backspace") typedAhead = typedAhead.slice(0, -1);
    else if (event.key.length === 1) typedAhead += event.key;
  },
  { capture: true },
);
