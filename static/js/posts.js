// What a post does on the page: spoilers, pictures, reactions and the line that a reply quotes.
import { fetchEntry } from "./log/log.js";

const account = document.body.dataset.account;
const drawn = new WeakSet();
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

// An entry that is drawn afresh may have been edited or deleted, and its replies quote it.
async function requote(seq) {
  for (const line of document.querySelectorAll(`main .in-reply[data-reply-to="${seq}"]`)) {
    const template = document.createElement("template");
    const html = await fetchEntry(line.closest(".entry").dataset.entry);
    template.innerHTML = html ?? "";
    if (html !== undefined) line.replaceWith(...template.content.querySelectorAll(".in-reply"));
  }
}

document.addEventListener("htmx:load", ({ target }) => {
  markOwnReactions(target);
  if (!target.matches("main .entry") || drawn.has(target)) return;
  drawn.add(target);
  const seq = target.dataset.entry;
  if (target.matches("[data-amended]")) requote(seq);
  if (reactedTo?.seq === seq && document.activeElement === document.body) {
    const same = target.querySelector(`[data-emoji="${reactedTo.emoji}"]`);
    (same ?? target.querySelector(".options"))?.focus({ preventScroll: true });
    reactedTo = null;
  }
});

markOwnReactions(document);
