// What is drawn, less what depends on when the page was opened or what its reader has done.
() => {
  const passing = ".left-off, .earlier, .later, [role=timer], #to-newest, [data-passing]";
  const outline = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? [node.data.trim().replace(/\s+/g, " ")] : [];
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(passing)) return [];
    if (node.id === "log") return [];
    const kept = ["href", "hx-get", "hx-post", "hx-vals", "value", "disabled"].filter((name) => node.hasAttribute(name));
    const value = node.matches("input:not([type=checkbox]), textarea") ? [node.value] : [];
    return [node.tagName, ...kept.map((name) => node.getAttribute(name)), ...value, ...[...node.childNodes].flatMap(outline)];
  };
  const entries = [...document.querySelectorAll("#log [data-entry]")];
  return { page: [...document.querySelectorAll("header, main")].flatMap(outline), log: entries.map(outline) };
}
