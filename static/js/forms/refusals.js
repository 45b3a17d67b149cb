// A refusal is brought into view, with the keyboard at its field, or on the reason if it has none.
import { unfold } from "./folds.js";

const REASONS = ".errorlist, .slot .fault, .fault[role=alert], .notice[role=alert]";
const CONTROLS = "textarea, select, input:not([type=hidden], :disabled)";

export const isRefusal = ({ xhr }) => xhr?.status === 422;

function fieldOf(reason) {
  const holder = reason.closest(".control, fieldset") ?? reason.closest(".slot")?.closest("form");
  // What is wrong with a whole list or group is not the fault of its first field.
  if (!holder || (holder.matches("fieldset") && holder.querySelector(".control, [role=radiogroup]"))) return null;
  return holder.querySelector("input[data-gone]:checked") ?? holder.querySelector(".chip :checked") ?? holder.querySelector(CONTROLS);
}

function isCovered(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return !element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}

export function showRefusal(root, reasons = REASONS) {
  const all = [...root.querySelectorAll(reasons)];
  all.forEach(unfold);
  const reason = all.find((each) => each.offsetParent);
  if (!reason) return;
  // They have gone on to another field: their next keys belong to that one.
  const typingIn = document.activeElement.closest("[data-dirty]");
  if (typingIn && !typingIn.contains(reason)) return;

  const field = fieldOf(reason);
  // Bars stick to the top and the bottom, so the middle is always clear.
  if (isCovered(reason) || (field && isCovered(field))) reason.scrollIntoView({ block: "center" });
  const focused = field && !isCovered(field) ? field : Object.assign(reason, { tabIndex: -1 });
  focused.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (isRefusal(detail)) showRefusal(target);
});

// A plain form's refusal is a whole new page.
for (const form of document.querySelectorAll("main form[method=post]")) showRefusal(form);
