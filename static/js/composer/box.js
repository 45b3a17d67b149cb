// The composer and its text, for the modules beside this one.
export const composer = document.getElementById("composer");
export const box = composer?.elements.text;
export const slot = composer?.querySelector(".slot");

// As if typed, so that the browser's own undo takes it back.
export function type(text, start = box.selectionStart, end = box.selectionEnd) {
  box.focus();
  box.setSelectionRange(start, end);
  document.execCommand("insertText", false, text);
}

// The line breaks that put something on lines of its own, in place of what is selected.
export function breaksAround() {
  const before = box.value.slice(0, box.selectionStart);
  const after = box.value.slice(box.selectionEnd);
  return [/(^|\n)$/.test(before) ? "" : "\n", after.startsWith("\n") ? "" : "\n"];
}

// A field that the page fills in belongs to the draft too.
export function setField(name, value) {
  const field = composer.elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
