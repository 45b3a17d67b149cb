// Live regions: elements with data-watch fetch their own content when something they show changes.
const COALESCE_MS = 40;
const stale = new Set();
let timer = null;

// `touched` holds names such as "character:abc". With none given, everything is fetched.
export function refresh(touched = ["*"]) {
  const names = new Set(touched.flatMap((name) => [name, name.split(":")[0]]));
  for (const region of document.querySelectorAll("[data-watch]")) {
    const watched = region.dataset.watch.split(" ");
    if (names.has("*") || watched.some((name) => name === "*" || names.has(name))) stale.add(region);
  }
  timer ??= setTimeout(() => {
    timer = null;
    for (const region of stale) htmx.trigger(region, "refresh");
    stale.clear();
  }, COALESCE_MS);
}

// htmx events bubble, and an inner region's must not set off an outer one.
document.addEventListener("htmx:afterProcessNode", ({ target }) => {
  if (target.matches("[data-watch]")) target.addEventListener("refresh", (event) => event.stopPropagation());
});

// The stream brings these too, but it may be down.
for (const event of ["done", "changed"]) document.addEventListener(event, () => refresh());
