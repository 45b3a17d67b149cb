// The form that sends a request, and shows the reply.
import { stamp } from "./templates.js";

const lastIds = new Map(); // so that a campaign's id is typed once

export function prepare(form, { verb, address, parameters = [], requestBody }, schemas) {
  const json = requestBody?.content["application/json"];
  const upload = json ? {} : (requestBody?.content["multipart/form-data"].schema ?? {});
  const parts = Object.entries(upload.properties ?? {}).map(([name, schema]) => ({ ...schema, name, in: "form", schema }));
  for (const parameter of [...parameters, ...parts]) form.querySelector(".fields").append(field(parameter));
  if (json) form.querySelector(".json textarea").value = JSON.stringify(schemas.example(json.schema), null, 2);
  else form.querySelector(".json").remove();

  let sending;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    sending?.abort(); // A stream never ends by itself.
    sending = new AbortController();
    form.querySelector("output").value = "…";
    try {
      await show(form, await fetch(request(form, verb, address), { signal: sending.signal, cache: "no-store" }));
    } catch (fault) {
      if (fault.name !== "AbortError") form.querySelector("output").value = fault.message;
    }
  });
}

function field({ name, in: place, required = false, description, schema }) {
  const label = stamp("input", { ".label": name, small: description });
  const input = label.querySelector("input");
  Object.assign(input, { name, required, type: schema.format === "binary" ? "file" : "text" });
  input.dataset.place = place;
  input.placeholder = schema.enum?.join(" | ") ?? "";
  if (place === "path") input.value = lastIds.get(name) ?? "";
  return label;
}

function request(form, verb, address) {
  const token = document.getElementById("token").value.trim();
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const places = { query: new URLSearchParams(), header: headers, form: new FormData() };
  for (const { name, value, files, dataset } of form.querySelectorAll("[data-place]")) {
    if (dataset.place === "path") {
      lastIds.set(name, value);
      address = address.replace(`{${name}}`, encodeURIComponent(value.trim()));
    } else if (value) places[dataset.place].append(name, files?.[0] ?? value);
  }
  const json = form.querySelector(".json textarea");
  if (json) headers.set("Content-Type", "application/json");
  const body = json?.value ?? (form.querySelector("[data-place=form]") && places.form);
  return new Request(`${address}?${places.query}`, { method: verb, headers, body });
}

async function show(form, response) {
  const [reply, link] = [form.querySelector(".reply textarea"), form.querySelector("[download]")];
  const type = response.headers.get("Content-Type") ?? "";
  const tag = response.headers.get("ETag");
  const empty = [204, 304].includes(response.status);
  const readable = /json|event-stream/.test(type);
  form.querySelector("output").value = `${response.status} ${response.statusText}${tag ? `, ETag: ${tag}` : ""}`;
  reply.value = "";
  reply.parentElement.hidden = empty || !readable;
  link.hidden = empty || readable;
  if (empty) return;
  if (!readable) {
    link.download = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
  } else if (type.includes("json")) {
    reply.value = JSON.stringify(await response.json(), null, 2);
  } else {
    const events = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let read; !(read = await events.read()).done; ) reply.value += read.value;
  }
}
