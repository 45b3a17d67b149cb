// BBCode that is pasted in is offered as Markdown. Nothing changes unless the writer says so.
import { box, composer, slot, type } from "./box.js";
import { isRefusal } from "../forms/refusals.js";
import { csrfToken } from "../page/requests.js";

const TAG = /\[(\/[a-z]+\]|(private|secret|hide|hidden)\b)/i;

const note = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const secretsIn = (text) => text.split(":::secret").length - 1;

async function offer(text, ...beside) {
  if (!TAG.test(text)) return;
  const line = note("bbcode-offer");
  const request = { method: "POST", body: new URLSearchParams({ text }), headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" } };
  const response = await fetch(line.dataset.address, request);
  const { markdown, changed } = await response.json();
  if (!changed) return;
  slot.replaceChildren(...beside, line);
  line.querySelector("button").addEventListener("click", () => {
    const start = box.value.indexOf(text);
    if (start >= 0) type(markdown, start, start + text.length);
    slot.replaceChildren();
    if (secretsIn(markdown) > secretsIn(text)) slot.append(note("secrets-converted"));
  });
}

if (composer) {
  box.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
    offer(text).catch(() => {});
  });
  slot.addEventListener("htmx:afterSettle", ({ detail }) => isRefusal(detail) && offer(box.value, ...slot.children).catch(() => {}));
}
