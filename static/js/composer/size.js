// One line at rest, with its tools once someone writes, and the whole screen for a long post.
import { box, composer } from "./box.js";

const button = document.getElementById("full-screen");

export function fillTheScreen(full) {
  composer.classList.toggle("full", full);
  button.setAttribute("aria-pressed", full);
}

if (composer) {
  // It stays open when the focus leaves, or the page would shift under the tap that took it.
  box.addEventListener("focus", () => composer.classList.add("writing"));
  composer.addEventListener("restored", () => composer.classList.toggle("writing", box.value !== ""));
  composer.addEventListener("cleared", () => {
    fillTheScreen(false);
    composer.classList.toggle("writing", box.value !== "" || document.activeElement === box);
  });
  button.addEventListener("click", () => {
    fillTheScreen(!composer.matches(".full"));
    box.focus();
  });
  composer.addEventListener("keydown", ({ key, defaultPrevented }) => key === "Escape" && !defaultPrevented && fillTheScreen(false));
}
