// In the view of all scenes, each entry says where it is, unless the title does. An entry's HTML is shared
// among its readers and outlives a scene's name, so the names come from this reader's list.
const log = document.getElementById("log");

export function labelScenes() {
  if (log.dataset.scene) return;
  const links = document.querySelectorAll("#scene-list [data-scene]:not([data-titled])");
  const scenes = new Map([...links].map((link) => [link.dataset.scene, link]));
  for (const entry of log.querySelectorAll(".entry:not(.bookkeeping)")) {
    const scene = !entry.querySelector(".scene-break") && scenes.get(entry.dataset.scene);
    const old = entry.querySelector(".in-scene");
    if (!scene) {
      old?.remove();
      continue;
    }
    const label = old ?? entry.querySelector(".byline").appendChild(document.createElement("a"));
    const textContent = scene.firstElementChild.textContent;
    if (label.textContent !== textContent) Object.assign(label, { className: "tag in-scene", dir: "auto", href: scene.href, textContent });
  }
}

document.getElementById("table-top")?.addEventListener("htmx:afterSwap", labelScenes);
