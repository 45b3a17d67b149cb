// An import can take minutes, so its page shows how far the upload is, and then that work goes on.
const form = document.querySelector("[data-importer]");
const progress = form.querySelector("[data-progress]");
const [label, bar] = progress.children;

function show(stage, share) {
  if (label.textContent !== label.dataset[stage]) label.textContent = label.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  form.querySelector(".slot").replaceChildren();
  progress.hidden = false;
  show("sending", 0);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show("sending", loaded / total));
  xhr.upload.addEventListener("load", () => show("working"));
  xhr.addEventListener("loadend", () => (progress.hidden = xhr.status !== 200));
});
