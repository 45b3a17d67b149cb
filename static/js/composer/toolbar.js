// Buttons that type a post's marks.
import { box, breaksAround, composer, type } from "./box.js";

const selected = () => box.value.slice(box.selectionStart, box.selectionEnd);

function surround(opening, closing) {
  const words = selected();
  const start = box.selectionStart + opening.length;
  type(opening + words + closing);
  box.setSelectionRange(start, start + words.length);
}

// A mark beside a space would be no mark, and a double click selects the space too.
function mark(signs) {
  const words = selected();
  if (words.trim()) box.setSelectionRange(box.selectionStart + words.search(/\S/), box.selectionStart + words.trimEnd().length);
  surround(signs, signs);
}

function use({ dataset }) {
  const [before, after] = breaksAround();
  if (dataset.around) mark(dataset.around);
  else if ("secret" in dataset) surround(`${before}:::secret\n`, `\n:::${after}`);
  else if ("quote" in dataset) type(before + selected().replace(/^/gm, "> ") + (selected() && after));
  else if ("check" in dataset) {
    const space = /\S/.test(box.value.charAt(box.selectionStart - 1)) ? " " : "";
    surround(`${space}[[check: `, "]]");
    htmx.trigger(box, "suggest");
  }
}

composer?.querySelector(".composer-tools").addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (button) use(button);
});
