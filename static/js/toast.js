const toast = document.getElementById("toast");
const dialog = document.getElementById("dialog");
let timer;

export function say(message, { failed = false } = {}) {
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
