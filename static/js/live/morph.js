// hx-swap="morph": update an element's content in place, never touching what someone is typing.
import { keepChoices, readChoices } from "../forms/choices.js";
import { readValues, TYPED, writeValues } from "../forms/values.js";

const SET_BY_THE_READER = ["open", "tabindex", "aria-selected", "data-shut"];

function mayMorph(node, fresh) {
  if (node.matches?.("[data-dirty]")) htmx.trigger(node, "passed-over", { fresh });
  return !node.matches?.("[data-dirty], form[data-upload], [data-picture-status]");
}

const callbacks = {
  beforeNodeMorphed: mayMorph,
  beforeAttributeUpdated: (name) => !SET_BY_THE_READER.includes(name),
};

htmx.defineExtension("morph", {
  isInlineSwap: () => false,
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const keepAll = target.matches("[data-preview], [data-keep-values]");
    const kept = readValues(target, keepAll ? TYPED : "[data-keep]");
    const choices = keepAll && readChoices(target);
    // Idiomorph would take a list's options for its value, and leave them stale.
    const ignoreActiveValue = keepAll && !document.activeElement.matches("select");
    const options = { morphStyle: "innerHTML", ignoreActiveValue, callbacks };
    Idiomorph.morph(target, [...fragment.childNodes], options);
    writeValues(target, kept);
    if (choices) keepChoices(target, choices);
    return [...target.children];
  },
});
