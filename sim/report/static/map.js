// The map: its layers, and what it says of the place that is pointed at or has the focus.

function describePlace(area) {
  const facts = [
    ["First found here", `${area.found} of runs`],
    ["Risk per visit", area.risk],
    ["Visits in a run", area.visits],
    ["Most at fault", area.cause],
    ["On guard", area.present],
  ].filter(([, value]) => value);
  const terms = facts.flatMap(([name, value]) => [element("dt", [name]), element("dd", [value])]);
  const modifiers = area.grounds.flatMap((number) => {
    const { words, sneakers } = data.grounds[number];
    const lines = sneakers.map(([name, text]) => element("p", [element("b", [name]), `: ${text}`]));
    return [element("h4", [words]), ...lines];
  });
  one("#place").replaceChildren(element("h3", [area.name]), element("dl", terms), ...modifiers);
}

/** The edge of a floor that is drawn as strips: every side of a cell that has no other beside it. */
function outlineOf(shape) {
  const sides = new Set();
  for (const [, ...strip] of shape.getAttribute("d").matchAll(/M(\S+) (-?\d+)h(\d+)/g)) {
    const [left, y, length] = strip.map(Number);
    const own = [`M${left} ${y}v1`, `M${left + length} ${y}v1`];
    for (let x = left; x < left + length; x++) own.push(`M${x} ${y}h1`, `M${x} ${y + 1}h1`);
    for (const side of own) if (!sides.delete(side)) sides.add(side);
  }
  return [...sides].join("");
}

function middleOf(shape) {
  const { x, y, width, height } = shape.getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** The nearest place in a direction, where straying to one side counts double. */
function neighbour(shapes, from, [across, down]) {
  const origin = middleOf(from);
  let best = { shape: from, cost: Infinity };
  for (const shape of shapes) {
    const { x, y } = middleOf(shape);
    const ahead = (x - origin.x) * across + (y - origin.y) * down;
    const cost = ahead + 2 * Math.abs((x - origin.x) * down + (y - origin.y) * across);
    if (ahead > 0 && cost < best.cost) best = { shape, cost };
  }
  return best.shape;
}

function setUpMap() {
  const HEADINGS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const TURNS = { PageUp: -1, PageDown: 1 }; // in the order of the list, which misses none
  const group = one("#map .areas");
  const shapes = [...group.children];
  let chosen = shapes[group.dataset.first];

  // Only the chosen place is a tab stop, so that Tab can get past a map of hundreds.
  function choose(shape) {
    chosen.tabIndex = -1;
    chosen = shape;
    chosen.tabIndex = 0;
    one("#outline").setAttribute("d", outlineOf(shape));
    describePlace(data.areas[shapes.indexOf(shape)]);
  }

  shapes.forEach((shape, number) => {
    shape.tabIndex = -1;
    shape.setAttribute("role", "img");
    shape.setAttribute("aria-label", data.areas[number].name);
    for (const type of ["pointerenter", "focus"]) shape.addEventListener(type, () => choose(shape));
  });
  group.addEventListener("keydown", (event) => {
    if (event.key in HEADINGS) {
      neighbour(shapes, chosen, HEADINGS[event.key]).focus();
    } else if (event.key in TURNS) {
      shapes.at((shapes.indexOf(chosen) + TURNS[event.key]) % shapes.length).focus();
    } else return;
    event.preventDefault();
  });
  onChoice("layer", (key) => {
    for (const part of all("[data-layer]")) part.classList.toggle("off", part.dataset.layer !== key);
  });
  choose(chosen);
  new Viewport(one("#map .viewport"));
}

setUpMap();
