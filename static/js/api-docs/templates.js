// A copy of one of the page's templates, with text set by selector.
export function stamp(id, texts = {}) {
  const copy = document.getElementById(id).content.firstElementChild.cloneNode(true);
  for (const [selector, text] of Object.entries(texts)) write(copy.querySelector(selector), text);
  return copy;
}

// The document's descriptions put names in backticks.
function write(element, text = "") {
  element.append(...text.split("`").map((part, index) => (index % 2 ? make("code", part) : part)));
}

export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

// Filled when it is first opened, since there are thousands of fields.
export function lazily(details, draw) {
  details.addEventListener("toggle", () => details.append(draw()), { once: true });
  return details;
}
