const toast = document.getElementById("toast");
const dialog = document.getElementById("dialog");
let timer;

// As in campaigns/text/right_to_left.py: a right-to-left name must not reorder the numbers after it.
const LETTER = String.raw`[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]`;
const PHRASE = new RegExp(String.raw`${LETTER}(?:[ ,.!?'"\u200c\u200d-]{0,3}${LETTER})*`, "g");
const inOrder = (text) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "").replace(PHRASE, "$&\u200e");

export function say(message, { failed = false } = {}) {
  message = inOrder(message);
  if (failed && dialog.open) {
    const fault = document.getElementById("dialog-fault");
    fault.textContent = message;
    fault.scrollIntoView({ block: "center" });
    return;
  }
  toast.textContent = message.length > 300 ? `${message.slice(0, 300)}…` : message;
  toast.classList.toggle("failed", failed);
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), failed ? 10000 : 4000 + 30 * toast.textContent.length);
}
