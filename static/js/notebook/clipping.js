// Words that are selected in a post can go into the notebook.
const button = document.getElementById("clip");
const TAP_MS = 300; // A tap on the button ends the selection before it is a click.
let clipped, timer;

function offer() {
  const selection = getSelection();
  const [start, end] = [selection.anchorNode, selection.focusNode].map((node) => node?.parentElement?.closest("main .entry"));
  const words = start && start === end && start.querySelector(".prose") ? selection.toString().trim() : "";
  clearTimeout(timer);
  if (!words) return (timer = setTimeout(() => (button.hidden = true), TAP_MS));
  clipped = { seq: start.dataset.entry, words };
  button.hidden = false;
}

if (button) {
  document.addEventListener("selectionchange", offer);
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    const address = button.dataset.address.replace(/0\/$/, `${clipped.seq}/`);
    getSelection().removeAllRanges();
    htmx.ajax("post", address, { source: button, target: "#dialog-body", values: { selected: clipped.words } });
  });
}
