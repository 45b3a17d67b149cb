// The parts of a page that stay up to date: data-region is sent by the stream, and data-watch
// fetches itself.
const COALESCE_MS = 40;
const stale = new Set();
let timer = null;

const named = (address) => document.querySelectorAll(`[data-region="${CSS.escape(address)}"]`);

// What the stream is told of this page, so that it sends only what differs.
export const regionsShown = () => [...document.querySelectorAll("[data-digest]")].map(({ dataset }) => `${dataset.region} ${dataset.digest}`);

export function applyRegions({ html, digests }) {
  for (const [address, content] of Object.entries(html)) {
    for (const region of named(address)) htmx.swap(region, content, { swapStyle: "morph", settleDelay: 0 }, { contextElement: region });
  }
  for (const [address, digest] of Object.entries(digests)) {
    for (const region of named(address)) region.dataset.digest = digest;
  }
}

// `touched` holds names such as "character:abc", or "*" for anything.
export function refetch(touched) {
  const names = new Set(touched.flatMap((name) => [name, name.split(":")[0]]));
  for (const region of names.size ? document.querySelectorAll("[data-watch]") : []) {
    const watched = region.dataset.watch.split(" ");
    if (names.has("*") || watched.some((name) => name === "*" || names.has(name))) stale.add(region);
  }
  timer ??= setTimeout(() => {
    timer = null;
    for (const region of stale) htmx.trigger(region, "refresh");
    stale.clear();
  }, COALESCE_MS);
}

// For what no entry will bring: the clock's work, or the value that an unsaved edit had covered.
export function redraw(element) {
  const region = element.closest("[data-digest]");
  if (!region) return refetch(["*"]);
  region.dataset.digest = "";
  htmx.trigger(document.body, "behind");
}

// htmx events bubble, and an inner region's must not set off an outer one.
document.addEventListener("htmx:afterProcessNode", ({ target }) => {
  if (target.matches("[data-watch]")) target.addEventListener("refresh", (event) => event.stopPropagation());
});

// Not all that these show is in the log: an invite, for one.
for (const event of ["done", "changed"]) document.addEventListener(event, () => refetch(["*"]));
