// An entry's element, from the HTML that the server drew.
export const seqOf = (entry) => Number(entry.dataset.entry);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

export function enliven(entry) {
  htmx.process(entry);
  htmx.trigger(entry, "htmx:load");
}
