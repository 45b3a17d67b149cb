// data-countdown holds the milliseconds left when the server drew it, so this device's clock may
// be wrong. Each time that a data-step has passed, the page fetches what the time has changed.
import { redraw } from "./regions.js";

const timers = new WeakMap();
const twoDigits = (number) => String(number).padStart(2, "0");

function clockFace(ms) {
  const seconds = Math.ceil(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor(seconds / 60) % 60;
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds % 60)}`;
}

function tick() {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const { countdown, step } = element.dataset;
    let timer = timers.get(element);
    if (timer?.drawnAs !== countdown) {
      timer = { drawnAs: countdown, ends: Date.now() + Number(countdown), steps: Math.ceil(countdown / step) };
      timers.set(element, timer);
    }
    const left = Math.max(0, timer.ends - Date.now());
    element.textContent = clockFace(left);
    if (Math.ceil(left / step) < timer.steps && !document.hidden) {
      timer.steps = Math.ceil(left / step);
      redraw(element);
    }
  }
}

tick();
setInterval(tick, 250);
document.addEventListener("htmx:afterSwap", tick);
