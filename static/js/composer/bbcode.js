// BBCode that is pasted in is offered as Markdown. Nothing changes unless the writer says so.
import { box, composer, slot, type } from "./box.js";
import { csrfToken } from "../page/requests.js";

const CLOSING_TAG = /\[\/[a-z]+\]/i;

async function offer(text) {
  const line = document.getElementById("bbcode-offer").content.firstElementChild.cloneNode(true);
  const request = { method: "POST", body: new URLSearchParams({ text }), headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" } };
  const response = await fetch(line.dataset.address, request);
  const { markdown, changed } = await response.json();
  if (!changed) return;
  slot.replaceChildren(line);
  line.querySelector("button").addEventListener("click", () => {
    const start = box.value.indexOf(text);
    if (start >= 0) type(markdown, start, start + text.length);
    line.remove();
  });
}

if (composer) {
  box.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
    if (CLOSING_TAG.test(text)) offer(text).catch(() => {});
  });
}
