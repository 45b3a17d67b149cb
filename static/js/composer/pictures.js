// A picture that is picked, pasted or dropped is sent at once, and the post gets a line that shows it.
import { box, breaksAround, composer, slot, type } from "./box.js";
import { uploadPicture } from "../pictures/upload.js";

const picker = document.getElementById("say-picture");
let sending = 0;

const titleOf = (file) => file.name.replace(/\.\w+$/, "").replace(/[[\]\\_*|`]+/g, " ").trim();

async function add(files) {
  sending += 1;
  if (sending === 1) slot.replaceChildren();
  for (const file of files) {
    const status = slot.appendChild(Object.assign(document.createElement("p"), { className: "hint" }));
    status.textContent = picker.dataset.sending.replace("{name}", () => file.name);
    try {
      const { id } = await uploadPicture(picker.dataset.address, file, picker.dataset.tooLarge);
      box.selectionStart = box.selectionEnd; // Whatever has been selected meanwhile stays.
      const [before, after] = breaksAround();
      type(`${before}![${titleOf(file)}](picture:${id})${after}`);
      status.remove();
    } catch (refusal) {
      Object.assign(status, { className: "fault", textContent: refusal.message });
    }
  }
  sending -= 1;
}

function take(event, { files, types }) {
  // Words copied from a document can come with a picture of themselves.
  if (!files.length || (event.type === "paste" && types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  add([...files]);
}

if (composer) {
  picker.addEventListener("change", () => {
    add([...picker.files]);
    picker.value = "";
  });
  box.addEventListener("paste", (event) => take(event, event.clipboardData));
  const table = composer.closest("main");
  table.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  table.addEventListener("drop", (event) => take(event, event.dataTransfer));
  // The post would go without its picture.
  composer.addEventListener("htmx:confirm", (event) => sending && event.target === composer && event.preventDefault());
}
