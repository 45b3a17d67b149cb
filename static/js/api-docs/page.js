// Lists the OpenAPI document's operations, by tag.
import { Schemas } from "./schemas.js";
import { lazily, make, stamp } from "./templates.js";
import { prepare } from "./trying.js";

const page = document.querySelector("main").dataset;
const progress = document.getElementById("progress");
const search = document.getElementById("search");

function list({ paths, components, tags }) {
  const schemas = new Schemas(components);
  const groups = new Map(tags.map(({ name }) => [name, stamp("group", { h2: name })]));
  for (const [path, verbs] of Object.entries(paths)) {
    const route = path.replace("/api/v1/", "");
    for (const [verb, described] of Object.entries(verbs)) {
      const operation = { ...described, verb: verb.toUpperCase(), address: page.schema.replace(/schema\/$/, route) };
      const title = operation.summary ?? operation.operationId.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
      const row = stamp("operation", { ".verb": operation.verb, code: route.replace("campaigns/{campaign_id}/", "…/"), ".title": title });
      groups.get(operation.tags[0]).append(lazily(row, () => opened(operation, schemas)));
    }
  }
  document.getElementById("groups").append(...groups.values());
}

function opened(operation, schemas) {
  const panel = stamp("opened", { ".about": `\`${operation.verb} ${operation.address}\`\n${operation.description ?? ""}` });
  const [takes] = Object.values(operation.requestBody?.content ?? {});
  if (takes) panel.querySelector(".takes").append(schemas.describe(takes.schema));
  else panel.querySelector(".takes").remove();

  const answers = panel.querySelector(".answers");
  const errors = make("div");
  for (const [status, listed] of Object.entries(operation.responses)) {
    const { description, content = {} } = schemas.follow(listed);
    const line = [make("b", status), " ", description || Object.keys(content).join()];
    const json = content["application/json"];
    const row = json ? lazily(make("details", make("summary", ...line)), () => schemas.describe(json.schema)) : make("p", ...line);
    (status < 400 ? answers : errors).append(row);
  }
  answers.append(lazily(make("details", make("summary", make("b", "4xx"))), () => errors));
  prepare(panel.querySelector("form"), operation, schemas);
  return panel;
}

function narrow() {
  const words = search.value.toLowerCase().split(/\s+/);
  for (const row of document.querySelectorAll(".operation")) {
    const text = row.firstElementChild.textContent.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of document.querySelectorAll("section")) group.hidden = !group.querySelector(".operation:not([hidden])");
  document.getElementById("none").hidden = Boolean(document.querySelector("section:not([hidden])"));
}

try {
  list(await (await fetch(page.schema)).json());
  progress.hidden = true;
  search.addEventListener("input", narrow);
  narrow();
} catch (fault) {
  progress.textContent = page.unreachable;
  throw fault;
}
