// The speaker and the scene. The server says who would read such a post: the page never guesses.
import { box, composer } from "./box.js";
import { sayWhatIsGone } from "../forms/choices.js";
import { redraw } from "../live/regions.js";

const voices = document.getElementById("voices");
let sceneWasChosen = false;
let speakerWasChosen = false;

function reset(list) {
  list.selectedIndex = Math.max(0, [...list.options].findIndex((each) => each.defaultSelected));
}

// A post stays in the scene where it was begun. An empty box moves on with the page.
function followThePage() {
  if (box.value) return;
  const { scene, audience, character } = composer.elements;
  if (!sceneWasChosen) reset(scene);
  // She may just have been handed her first character.
  if (!speakerWasChosen && !character.value) reset(character);
  audience.querySelector("[data-gone][value=everyone]")?.remove();
}

function askWhoWouldRead() {
  const { character, scene } = composer.elements;
  const chosen = `${character.value}:${scene.value}`;
  const [name, pageScene, asked] = voices.dataset.region.split("/");
  const drawn = voices.querySelector("[data-drawn-for]").dataset.drawnFor;
  voices.ariaBusy = chosen !== drawn;
  if (chosen === (asked || drawn)) return;
  voices.dataset.region = [name, pageScene, chosen].join("/");
  redraw(voices);
}

// A list's own box would cut its words short.
function sayWhatIsChosen() {
  for (const words of voices.querySelectorAll(".chosen")) words.textContent = words.parentElement.querySelector("select").selectedOptions[0].text;
}

function settle() {
  followThePage();
  sayWhatIsGone(composer);
  sayWhatIsChosen();
  askWhoWouldRead();
}

if (composer) {
  sayWhatIsGone(composer);
  sayWhatIsChosen();
  voices.addEventListener("htmx:afterSwap", settle);
  composer.addEventListener("restored", settle);
  voices.addEventListener("input", ({ target }) => {
    sceneWasChosen ||= target.name === "scene";
    speakerWasChosen ||= target.name === "character";
    sayWhatIsChosen();
    askWhoWouldRead();
  });
  composer.addEventListener("cleared", () => {
    sceneWasChosen = false;
    settle();
  });
}
