// The circle over a whole portrait. `x` and `y` run from 0 to 1 over the room that it has to move in.
const STEP = 0.02;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const within = (offset, room) => (room < 1 ? 0.5 : Math.min(1, Math.max(0, offset / room)).toFixed(4));

function setUp(form) {
  const { x, y, size } = form.elements;
  const image = form.querySelector("img");
  const ring = form.querySelector(".crop-ring");
  let side = 0;

  const centre = () => [x.value * (image.width - side) + side / 2, y.value * (image.height - side) + side / 2];

  function draw() {
    side = size.value * Math.min(image.width, image.height);
    const [left, top] = centre().map((at) => `${at - side / 2}px`);
    Object.assign(ring.style, { left, top, width: `${side}px`, height: `${side}px` });
  }

  function moveTo(across, down) {
    side = size.value * Math.min(image.width, image.height);
    x.value = within(across - side / 2, image.width - side);
    y.value = within(down - side / 2, image.height - side);
    draw();
  }

  image.parentElement.addEventListener("pointerdown", (start) => {
    const { left, top } = image.getBoundingClientRect();
    // The circle is picked up where it is touched. Anywhere else, it comes to the pointer.
    const [across, down] = start.target === ring ? centre() : [start.clientX - left, start.clientY - top];
    ring.onpointermove = (now) => moveTo(across + now.clientX - start.clientX, down + now.clientY - start.clientY);
    ring.setPointerCapture(start.pointerId);
    moveTo(across, down);
  });
  ring.addEventListener("lostpointercapture", () => (ring.onpointermove = null));
  ring.addEventListener("keydown", (event) => {
    if (event.key === "Enter") form.requestSubmit();
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const step = STEP * Math.max(image.width, image.height);
    moveTo(...centre().map((at, axis) => at + ARROWS[event.key][axis] * step));
  });
  size.addEventListener("input", () => moveTo(...centre()));
  new ResizeObserver(draw).observe(image);
}

document.addEventListener("htmx:load", ({ target }) => target.querySelectorAll("[data-crop]").forEach(setUp));
