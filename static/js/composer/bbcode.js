// BBCode that is pasted in is offered as Markdown. Nothing changes unless the writer says so.
import { box, composer, slot, type } from "./box.js";
import { isRefusal } from "../forms/refusals.js";
import { csrfToken } from "../page/requests.js";

const END_TAG = /\[\/[a-z]+\]/i;
const SECRET_TAG = /\[(private|secret|hide|hidden)\b/i;

const note = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const secretsIn = (text) => text.split(":::secret").length - 1;

async function conversionOf(text) {
  const request = { method: "POST", body: new URLSearchParams({ text }), headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" } };
  const response = await fetch(note("bbcode-offer").dataset.address, request);
  return { text, ...(await response.json()) };
}

async function convert({ text, markdown, changed }) {
  const start = box.value.indexOf(text);
  // What was pasted may have been edited since, and a secret may run on beyond it.
  if (text !== box.value && (start < 0 || SECRET_TAG.test(box.value))) return convert(await conversionOf(box.value));
  if (changed) type(markdown, start, start + text.length);
  slot.replaceChildren();
  if (secretsIn(markdown) > secretsIn(text)) slot.append(note("secrets-converted"));
}

async function offer(text, ...beside) {
  const conversion = (END_TAG.test(text) || SECRET_TAG.test(text)) && (await conversionOf(text));
  if (!conversion.changed) return;
  const line = note("bbcode-offer");
  slot.replaceChildren(...beside, line);
  line.querySelector("button").addEventListener("click", () => convert(conversion).catch(() => {}));
}

if (composer) {
  box.addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
    offer(text).catch(() => {});
  });
  slot.addEventListener("htmx:afterSettle", ({ detail }) => isRefusal(detail) && offer(box.value, ...slot.children).catch(() => {}));
}
