// When the control that had the focus is swapped away, the keyboard goes on from near it.
const main = document.getElementById("main");
let around = [];

main.addEventListener("focusin", (event) => (around = event.composedPath()));

function recover() {
  if (document.activeElement !== document.body && !document.activeElement.closest("dialog:not([open])")) return;
  if (!around.length || around[0].isConnected) return;
  const nearest = around.find((element) => element.isConnected && element.offsetParent);
  if (!nearest.hasAttribute("tabindex")) nearest.tabIndex = -1;
  nearest.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSettle", recover);
document.getElementById("dialog").addEventListener("close", recover);
