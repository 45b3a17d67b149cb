// A run of bookkeeping folds into one line, which holds the last of it.
const log = document.getElementById("log");

function runs() {
  const found = [[]];
  for (const each of log.children) {
    if (each.matches(".bookkeeping")) found.at(-1).push(each);
    else if (!each.matches(".fold, span[hidden]") && found.at(-1).length) found.push([]);
  }
  return found;
}

function newLine() {
  const line = Object.assign(document.createElement("button"), { type: "button", className: "fold" });
  line.append(document.createElement("b"), Object.assign(document.createElement("span"), { dir: "auto" }));
  return line;
}

const wordsIn = (node) => (node.nodeType === Node.TEXT_NODE ? node.data : [...node.childNodes].map(wordsIn).join(" "));

// Its line is kept from one time to the next, as it may have the focus.
export function fold() {
  if (log.dataset.search || log.dataset.following) return;
  const unused = new Set(log.querySelectorAll(".fold"));
  for (const run of runs()) {
    const isOpen = run.length < 2 || run.some((entry) => entry.matches(".unfolded, .linked"));
    for (const entry of run) entry.hidden = !isOpen;
    if (run.length < 2) continue;
    const above = run[0].previousElementSibling;
    const line = unused.delete(above) ? above : log.insertBefore(newLine(), run[0]);
    line.firstChild.textContent = log.dataset.foldLabel.replace("{count}", run.length);
    line.lastChild.textContent = isOpen ? "" : wordsIn(run.at(-1).querySelector(".entry-body"));
    line.dataset.last = run.at(-1).dataset.entry;
    line.setAttribute("aria-expanded", isOpen);
  }
  for (const line of unused) line.remove();
}

// What stands for an entry on the screen.
export function shown(entry) {
  let element = entry;
  while (element.hidden && element.previousElementSibling) element = element.previousElementSibling;
  return element;
}

log?.addEventListener("click", ({ target }) => {
  const line = target.closest(".fold");
  if (!line) return;
  const opening = line.getAttribute("aria-expanded") === "false";
  for (const entry of runs().find((run) => run[0] === line.nextElementSibling)) {
    entry.classList.toggle("unfolded", opening);
    entry.classList.remove("linked");
  }
  fold();
});
