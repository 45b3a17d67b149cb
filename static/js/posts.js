// What a post does on the page: spoilers, pictures and reactions.
import "./notebook/clipping.js";

const account = document.body.dataset.account;
let reactedTo; // its entry is about to be drawn afresh, which would lose the keyboard's place

function uncover(spoiler) {
  spoiler.classList.add("open");
  spoiler.tabIndex = -1;
  spoiler.removeAttribute("role");
  spoiler.removeAttribute("aria-label");
}

function enlarge(link) {
  const viewer = document.createElement("dialog");
  const picture = link.querySelector("img").cloneNode();
  viewer.className = "picture-viewer";
  viewer.setAttribute("aria-label", picture.alt);
  viewer.append(picture, document.querySelector("#dialog > form").cloneNode(true));
  viewer.addEventListener("click", () => viewer.close());
  viewer.addEventListener("close", () => viewer.remove());
  document.body.append(viewer);
  viewer.showModal();
}

document.addEventListener("click", (event) => {
  const spoiler = event.target.closest(".spoiler:not(.open)");
  const picture = event.target.closest("a.picture");
  const reaction = event.target.closest(".entry .reaction");
  if (reaction) reactedTo = { seq: reaction.closest(".entry").dataset.entry, emoji: reaction.dataset.emoji };
  if (!(spoiler || picture) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (spoiler) uncover(spoiler);
  else enlarge(picture);
});

document.addEventListener("keydown", (event) => {
  if (!(["Enter", " "].includes(event.key) && event.target.matches(".spoiler:not(.open)"))) return;
  event.preventDefault();
  uncover(event.target);
});

function markOwnReactions(root) {
  for (const reaction of root.querySelectorAll(".reaction[data-accounts]")) {
    reaction.setAttribute("aria-pressed", reaction.dataset.accounts.split(" ").includes(account));
  }
}

document.addEventListener("htmx:load", ({ target }) => {
  markOwnReactions(target);
  if (!reactedTo || target.dataset.entry !== reactedTo.seq) return;
  const same = target.querySelector(`[data-emoji="${reactedTo.emoji}"]`) ?? target.querySelector(".options");
  if (document.activeElement === document.body) same?.focus({ preventScroll: true });
  reactedTo = null;
});

markOwnReactions(document);
