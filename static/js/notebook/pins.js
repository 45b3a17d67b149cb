// Placing a pin: press the button, then tap the map. By keyboard, the dialog asks where.
import { say } from "../page/toast.js";

function ask(chart, given) {
  const values = { "form-given": JSON.stringify(given) };
  htmx.ajax("get", chart.dataset.addsPin, { source: chart, target: "#dialog-body", values });
}

// Captured, or the picture would be enlarged as well.
addEventListener("click", (event) => {
  const map = event.target.closest(".pinned-map");
  const button = map?.querySelector("[data-places-pin]");
  if (!button) return;
  const chart = map.querySelector(".chart");
  const placing = button.getAttribute("aria-pressed") === "true";
  if (button.contains(event.target)) {
    if (event.detail === 0) return ask(chart, {});
    button.setAttribute("aria-pressed", !placing);
    if (!placing) say(button.dataset.placesPin);
  } else if (placing && chart.contains(event.target)) {
    event.preventDefault();
    event.stopPropagation();
    button.setAttribute("aria-pressed", false);
    const { left, top, width, height } = chart.getBoundingClientRect();
    const percent = (part, whole) => Math.round((100 * part) / whole);
    ask(chart, { across: percent(event.clientX - left, width), down: percent(event.clientY - top, height) });
  }
}, true);
