// An import can take a while, so its form shows how far the upload is, and then how far the work is.
const EVERY_MS = 700;

function show(progress, stage, share) {
  const [label, bar] = progress.children;
  if (label.textContent !== label.dataset[stage]) label.textContent = label.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

async function follow(progress, xhr) {
  show(progress, "working");
  while (progress.dataset.progress && ![XMLHttpRequest.DONE, XMLHttpRequest.UNSENT].includes(xhr.readyState)) {
    const { done, total } = await fetch(progress.dataset.progress).then((reply) => reply.json()).catch(() => ({}));
    if (total) show(progress, "working", done / total);
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  }
}

document.addEventListener("htmx:beforeSend", ({ target, detail: { xhr } }) => {
  const form = target.closest("[data-importer]");
  if (!form) return;
  const progress = form.querySelector("[data-progress]");
  form.querySelector(".slot")?.replaceChildren();
  progress.hidden = false;
  show(progress, "sending", 0);
  xhr.upload.addEventListener("progress", ({ loaded, total }) => show(progress, "sending", loaded / total));
  xhr.upload.addEventListener("load", () => follow(progress, xhr));
  xhr.addEventListener("loadend", () => (progress.hidden = !xhr.getResponseHeader("HX-Redirect")));
});

// A table copied from a web page loses its shape as plain text, so its HTML is loaded as a file.
document.addEventListener("paste", (event) => {
  const box = event.target;
  const html = box.dataset?.pastesInto && event.clipboardData.getData("text/html");
  const replacesAll = box.value?.trim().length <= box.selectionEnd - box.selectionStart;
  if (!html || !replacesAll || !/<(table|ol)\b/i.test(html)) return;
  event.preventDefault();
  const input = document.getElementById(box.dataset.pastesInto);
  const files = new DataTransfer();
  files.items.add(new File([`\ufeff${html}`], "Pasted table.html"));
  input.files = files.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
});
