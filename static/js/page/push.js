// The switch for notices on this device, or why there can be none.
import { csrfToken } from "./requests.js";

const box = document.querySelector("[data-push]");
const { push: address, key, endpoint } = box.dataset;

function show(state) {
  for (const each of box.querySelectorAll("[data-state]")) each.hidden = each.dataset.state !== state;
}

async function state() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window)) return "standalone" in navigator ? "install" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  const subscription = await (await navigator.serviceWorker.ready).pushManager.getSubscription();
  return subscription?.endpoint === endpoint ? "on" : "off";
}

async function subscribe() {
  // First, while it still counts as the reader's own tap.
  if ((await Notification.requestPermission()) !== "granted") return show(await state());
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe(); // It may be for another server's key.
  const given = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  const body = new URLSearchParams({ endpoint: given.endpoint, ...given.keys });
  const response = await fetch(address, { method: "POST", body, headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" } });
  if (!response.ok) throw new Error((await response.json()).detail);
  show("on");
}

box.querySelector("[data-subscribe]").addEventListener("click", () => {
  const fault = box.querySelector(".fault");
  fault.textContent = "";
  subscribe().catch((error) => (fault.textContent = `${fault.dataset.failed} ${error.message}`));
});
state().then(show);
