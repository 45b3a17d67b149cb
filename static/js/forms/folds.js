// Opens every folded section that an element lies in, and asks for its tab.
export function unfold(element) {
  for (let fold = element; (fold = fold.parentElement.closest("details")); ) fold.open = true;
  element.dispatchEvent(new Event("unfold", { bubbles: true }));
}
