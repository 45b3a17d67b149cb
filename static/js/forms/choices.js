// Who speaks, to whom and where is never chosen for the writer. If their choice goes from its list,
// it stays, marked data-gone, and the form can't be sent until they choose again.
import { unfold } from "./folds.js";
import { showRefusal } from "./refusals.js";

const NAMES = ["audience", "to", "character", "scene"];
const GONE = "[data-gone]:checked";

const offered = (root, name) => [...root.querySelectorAll(`select[name=${name}] option, input[name=${name}]`)];
const isChosen = (each) => each.selected || each.checked || each.matches("[data-carried]");
const labelOf = (each) => each.dataset.gone ?? (each.labels?.[0] ?? each).textContent.trim();

// data-terms tells apart two options of one value, such as a speaker who is hidden and later isn't.
export function readChoices(root) {
  const describe = (name) => (each) => ({ name, value: each.value, label: labelOf(each), terms: each.dataset.terms });
  const chosen = NAMES.flatMap((name) => offered(root, name).filter(isChosen).map(describe(name)));
  // A form that stops offering Everyone has only become more private.
  return chosen.filter(({ value, terms }) => value && (value !== "everyone" || terms));
}

export function keepChoices(root, choices) {
  for (const choice of choices) {
    const list = offered(root, choice.name);
    const same = list.find((each) => each.value === choice.value && each.dataset.terms === choice.terms);
    if (same) choose(same);
    else if (list.some((each) => each.type !== "hidden")) choose(addGone(list.at(-1), choice));
    else if (choice.name === "audience" && !list.length) carry(root, choice);
  }
  sayWhatIsGone(root);
}

function choose(each) {
  each[each.matches("option") ? "selected" : "checked"] = true;
}

function addGone(last, { name, value, label, terms }) {
  const text = document.body.dataset.goneLabel.replace("{choice}", () => label);
  let gone;
  if (last.matches("option")) {
    gone = last.closest("select").appendChild(new Option(text, value));
  } else {
    const chip = document.getElementById("gone-chip").content.firstElementChild.cloneNode(true);
    gone = Object.assign(chip.querySelector("input"), { type: last.type, name, value });
    chip.querySelector("span").textContent = text;
    (last.closest("label") ?? last).after(chip);
  }
  Object.assign(gone.dataset, { gone: label }, terms && { terms });
  return gone;
}

// The form doesn't ask just now, but the answer is still sent, and is there when it asks again.
function carry(root, { name, value, label }) {
  const input = Object.assign(document.createElement("input"), { type: "hidden", name, value });
  Object.assign(input.dataset, { carried: "", gone: label });
  (root.querySelector("[data-preview]") ?? root).append(input);
}

export function sayWhatIsGone(root) {
  for (const old of root.querySelectorAll(".fault.gone")) old.remove();
  for (const gone of root.querySelectorAll(GONE)) {
    const fault = Object.assign(document.createElement("p"), { className: "fault gone" });
    fault.setAttribute("role", "alert");
    fault.textContent = document.body.dataset.goneFault.replace("{choice}", () => gone.dataset.gone);
    (gone.closest(".control") ?? root).append(fault);
    unfold(gone);
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form && NAMES.includes(target.name)) sayWhatIsGone(target.form);
});

document.addEventListener("htmx:confirm", (event) => {
  const form = event.target.closest("form");
  if (!form?.querySelector(GONE) || !event.target.matches("form, button")) return;
  event.preventDefault();
  showRefusal(form, ".fault.gone");
});
