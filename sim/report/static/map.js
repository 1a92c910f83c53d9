// The map: its layers, and what it says of the place that is pointed at, pinned or in focus.

import { edgePath } from "../../drawing/static/edges.js";
import { all, choices, data, element, onClick, one, remember } from "./page.js";
import { zoomable } from "./zoom.js";

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {[number, number]} middle On the page.
 * @property {[string, string][]} facts
 * @property {number[]} grounds Their places in `data.grounds`.
 * @property {Record<string, string>} figures By layer.
 */

/** @type {Place[]} */
const places = data.areas;
/** @type {{words: string, sneakers: [string, string][]}[]} */
const grounds = data.grounds;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In the order of the list, which misses none. @type {Record<string, number>} */
const TURNS = { PageUp: -1, PageDown: 1 };
const CLOSE_UP = 22; // pixels to a square, when a name in a table leads to its place

/** @param {Place} place */
function describe(place) {
  const terms = place.facts.flatMap(([name, text]) => [
    element("dt", [name]),
    element("dd", [text]),
  ]);
  const modifiers = place.grounds.flatMap((number) => {
    const { words, sneakers } = grounds[number];
    const lines = sneakers.map(([name, text]) => element("p", [element("b", [name]), `: ${text}`]));
    return [element("h4", [words]), ...lines];
  });
  return [element("h3", [place.name]), element("dl", terms), ...modifiers];
}

/** @param {Element} shape A floor, drawn as strips of squares. */
function outlineOf(shape) {
  const strips = (shape.getAttribute("d") ?? "").matchAll(/M(\S+) (-?\d+)h(\d+)/g);
  return edgePath([...strips].map((strip) => strip.slice(1).map(Number)));
}

/**
 * The nearest place in a direction, where straying to one side counts double.
 * @param {number} from @param {[number, number]} direction
 */
function neighbour(from, [across, down]) {
  let best = { number: from, cost: Infinity };
  places.forEach(({ middle }, number) => {
    const [x, y] = [middle[0] - places[from].middle[0], middle[1] - places[from].middle[1]];
    const ahead = x * across + y * down;
    const cost = ahead + 2 * Math.abs(x * down + y * across);
    if (ahead > 0 && cost < best.cost) best = { number, cost };
  });
  return best.number;
}

/** @param {string} key */
function showLayer(key) {
  one(`input[name=layer][value=${key}]`, HTMLInputElement).checked = true;
  for (const part of all("[data-layer]")) {
    part.classList.toggle("off", part.getAttribute("data-layer") !== key);
  }
  const hasFigures = places.some((place) => key in place.figures);
  one("#map .viewport", HTMLElement).classList.toggle("plain-names", !hasFigures);
  const figures = new Map(places.map((place) => [`area:${place.name}`, place.figures[key]]));
  for (const text of all("#map .viewport .figure")) {
    text.textContent = figures.get(text.parentElement?.getAttribute("data-for") ?? "") ?? "";
  }
}

class PlaceChooser {
  shapes = all("#map .areas path").filter((shape) => shape instanceof SVGElement);
  chosen = 0;
  pinned = false;
  viewport = zoomable("#map", () => this.middle);

  constructor() {
    this.shapes.forEach((shape, number) => {
      shape.tabIndex = -1;
      shape.setAttribute("role", "button");
      shape.setAttribute("aria-label", places[number].name);
      shape.addEventListener("pointerenter", () => this.pinned || this.choose(number, false));
      shape.addEventListener("click", () => this.pinOrLetGo(number));
    });
    one("#map .areas", SVGGElement).addEventListener("keydown", (event) => this.onKey(event));
    onClick("#unpin", () => this.pin(null));
    onClick("[data-place]", (link) => {
      this.pin(Number(link.getAttribute("data-place")));
      this.viewport.zoomBy(Math.max(CLOSE_UP / this.viewport.square, 1));
      this.viewport.lookAt(this.middle);
    });
    const pinned = places[choices.pinned] ? choices.pinned : null;
    this.choose(pinned ?? data.worst_area, pinned !== null);
  }

  get middle() {
    const [x, y] = places[this.chosen].middle;
    return { x, y };
  }

  /**
   * Only the chosen place is a tab stop, so that Tab can get past a map of hundreds.
   * @param {number} number @param {boolean} pinned
   */
  choose(number, pinned) {
    this.shapes[this.chosen].tabIndex = -1;
    this.shapes[number].tabIndex = 0;
    this.chosen = number;
    this.pinned = pinned;
    one("#outline", SVGPathElement).setAttribute("d", outlineOf(this.shapes[number]));
    one("#place", HTMLElement).replaceChildren(...describe(places[number]));
    one("#map", HTMLElement).classList.toggle("pinned", pinned);
  }

  /** @param {number | null} number */
  pin(number) {
    this.choose(number ?? this.chosen, number !== null);
    remember({ pinned: number });
  }

  /** @param {number} number */
  pinOrLetGo(number) {
    this.pin(this.pinned && number === this.chosen ? null : number);
  }

  /** @param {number} number */
  goTo(number) {
    this.choose(number, this.pinned);
    this.shapes[number].focus({ preventScroll: true });
    if (!this.viewport.shows(this.middle)) this.viewport.lookAt(this.middle);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;
    if (key in ARROWS) this.goTo(neighbour(this.chosen, ARROWS[key]));
    else if (key in TURNS) this.goTo((this.chosen + TURNS[key] + places.length) % places.length);
    else if (key === "Enter" || key === " ") this.pinOrLetGo(this.chosen);
    else if (key === "Escape") this.pin(null);
    else return;
    event.preventDefault();
  }
}

for (const input of all("input[name=layer]")) {
  input.addEventListener("change", () => {
    const layer = input.getAttribute("value") ?? "";
    showLayer(layer);
    remember({ layer });
  });
}
showLayer(choices.layer ?? "found");
new PlaceChooser();
