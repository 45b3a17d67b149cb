// What a form's controls hold, taken out and put back.
const isTick = (control) => control.type === "checkbox" || control.type === "radio";
const keyOf = (control) => (isTick(control) ? `${control.name}=${control.value}` : control.name);
const valueOf = (control) => (isTick(control) ? control.checked : control.value);

export const TYPED = "textarea, select, input:not([type=hidden], [type=file])";

export const differing = (root, values) => [...root.querySelectorAll(TYPED)].filter((c) => valueOf(c) !== values[keyOf(c)]);

export function readValues(root, selector = TYPED) {
  const controls = [...root.querySelectorAll(selector)];
  return Object.fromEntries(controls.map((c) => [keyOf(c), valueOf(c)]));
}

export function writeValues(root, values) {
  for (const control of root.querySelectorAll("textarea, select, input")) {
    const value = values[keyOf(control)];
    if (value === undefined) continue;
    if (isTick(control)) control.checked = value;
    else if (control.options && ![...control.options].some((o) => o.value === value)) continue;
    else if (control.value !== value) control.value = value;
  }
}
