// An import can take minutes, so its page shows how far the upload is, and then how far the work is.
const EVERY_MS = 700;
const form = document.querySelector("[data-importer]");
const progress = form.querySelector("[data-progress]");
const [label, bar] = progress.children;

function show(stage, share) {
  if (label.textContent !== label.dataset[stage]) label.textContent = label.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

async function follow(xhr) {
  show("working");
  while (![XMLHttpRequest.DONE, XMLHttpRequest.UNSENT].includes(xhr.readyState)) {
    const { done, total } = await fetch(progress.dataset.progress).then((reply) => reply.json()).catch(() => ({}));
    if (total) show("working", done / total);
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
}

form.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  form.querySelector(".slot").replaceChildren();
  progress.hidden = false;
  show("sending", 0);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show("sending", loaded / total));
  xhr.upload.addEventListener("load", () => follow(xhr));
  xhr.addEventListener("loadend", () => (progress.hidden = xhr.status !== 200));
});
