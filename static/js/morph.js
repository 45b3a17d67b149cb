// hx-swap="morph": update an element's content in place, never touching what someone is typing.
import { readValues, TYPED, writeValues } from "./values.js";

const callbacks = {
  beforeNodeMorphed: (node) => !node.matches?.("[data-dirty], form[data-upload]"),
  beforeAttributeUpdated: (name) => name !== "open" && name !== "tabindex",
};

htmx.defineExtension("morph", {
  isInlineSwap: () => false,
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const keepAll = target.matches("[data-preview], [data-keep-values]");
    const kept = readValues(target, keepAll ? TYPED : "[data-keep]");
    const options = { morphStyle: "innerHTML", ignoreActiveValue: keepAll, callbacks };
    Idiomorph.morph(target, [...fragment.childNodes], options);
    writeValues(target, kept);
    return [...target.children];
  },
});
