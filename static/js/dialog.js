// One dialog serves every form and every roll's outcome.
import { say } from "./toast.js";

const dialog = document.getElementById("dialog");
const body = document.getElementById("dialog-body");

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== body) return;
  document.getElementById("dialog-fault").textContent = "";
  if (!dialog.open) dialog.showModal();
  const wanted = ["[aria-invalid]", "[autofocus]", ".dialog-form > [data-preview] > .fields > :first-child > :is([type=text], textarea)", ".end > .primary"];
  wanted.map((selector) => body.querySelector(selector)).find(Boolean)?.focus();
});

document.addEventListener("done", ({ detail }) => {
  dialog.close();
  if (detail.message) say(detail.message);
});

dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
