// A form's picture: the file is sent as it is chosen, and its id becomes the field's value.
import { uploadPicture } from "./upload.js";

const CONTROL = "[data-picture-control]";

function setValue(control, id) {
  const field = control.querySelector("[data-picture-id]");
  field.value = id;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

async function send(control, file) {
  const status = control.querySelector("[data-picture-status]");
  const tell = (textContent, className) => Object.assign(status, { textContent, className });
  tell(control.dataset.sending, "hint");
  control.toggleAttribute("data-dirty", true); // so that no redrawing of the form replaces it
  control.ariaBusy = "true";
  try {
    const { id } = await uploadPicture(control.dataset.pictureControl, file, control.dataset.tooLarge);
    tell("", "hint");
    setValue(control, id);
  } catch (refusal) {
    tell(refusal.message, "fault");
  }
  control.removeAttribute("data-dirty");
  control.ariaBusy = null;
}

// Choosing the file is not yet an edit, so the form doesn't hear of it.
function chosen(event) {
  const { target, type } = event;
  if (!target.matches(`${CONTROL} [type=file]`)) return;
  event.stopPropagation();
  if (type !== "change" || !target.files.length) return;
  send(target.closest(CONTROL), target.files[0]);
  target.value = "";
}
addEventListener("input", chosen, true);
addEventListener("change", chosen, true);

// A form that was sent now would go without its picture.
addEventListener("submit", (event) => {
  if (!event.target.querySelector(`${CONTROL}[data-dirty]`)) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-picture-remove]")?.closest(CONTROL);
  if (!control) return;
  control.querySelector("[type=file]").focus();
  setValue(control, "");
});
