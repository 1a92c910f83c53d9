// A map that pans and zooms, a level at a time. It knows nothing of editing.

import { Viewport } from "../../../drawing/static/viewport.js";
import { button, choices, fill, html, svg } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { Observable } from "../common/observable.js";
import { boxAround } from "./grid.js";

/** @import {Point, Spot, Touch} from "./grid.js" */
/** @import {Picture} from "board-api" */
/** @typedef {import("board-api").Level} Level */

const ZOOM_STEP = 1.5;
const BLANK = { x: 0, y: 0, width: 24, height: 16 };
const FAR = { x: -5000, y: -5000, width: 10000, height: 10000 };
// In pixels, for the floating controls. On a phone they run along the top and the bottom.
const MARGINS = { left: 96, right: 52, top: 76, bottom: 76 };
const PHONE_MARGINS = { left: 12, right: 12, top: 64, bottom: 56 };
const LARGEST_FITTED_SQUARE = 56; // pixels
const TOKEN_PIXELS = { drawn: 28, least: 15, most: 40 };

export class MapCanvas {
  /** @type {Level[]} */
  levels = [];
  level = new Observable(0);
  /** Whether a press is to pan the map. @type {(event: PointerEvent) => boolean} */
  pans = () => true;

  #home = ".";
  #picture = svg("g", { class: "picture" });
  #floor = svg("g");
  #lettering = svg("g");
  #levelButtons = html("div");

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    // The floor has an element of its own, so that what moves over it never repaints it.
    this.ground = svg("svg", { class: "map underlay", "aria-hidden": "true" });
    this.ground.append(this.#picture, ...graphPaper(), this.#floor);
    this.surface = svg("svg", { class: "map surface", tabindex: 0, "aria-label": "The map" });
    this.surface.setAttribute("role", "application"); // so that a screen reader passes keys on
    this.surface.append(this.#lettering);
    this.levelBar = html("div", { class: "floating levels" }, this.#levelButtons);
    this.controls = html("div", { class: "map-controls" }, this.levelBar, this.#zoomButtons());
    root.append(this.ground, this.controls, this.surface);

    /** @param {PointerEvent} event */
    const pans = (event) => this.pans(event);
    this.viewport = new Viewport(this.surface, { wheel: true, bounded: false, pans });
    this.viewport.addEventListener("change", () => this.#follow());
    this.level.watch(() => this.#draw());
  }

  /** A new group to draw in, over all the earlier ones. @param {string} name */
  layer(name) {
    return this.surface.appendChild(svg("g", { class: name }));
  }

  /** A new group to draw in, under the names of the rooms. @param {string} name */
  floorLayer(name) {
    return this.surface.insertBefore(svg("g", { class: name }), this.#lettering);
  }

  /** @param {Level[]} levels @param {string} home from which their pictures are named */
  show(levels, home = ".") {
    this.#home = home;
    this.levels = levels;
    this.level.set(Math.min(this.level.value, levels.length - 1));
  }

  /** The squares that a token's unit takes, so that tokens stay legible at any zoom. */
  get tokenScale() {
    const { square } = this.viewport;
    const pixels = Math.max(TOKEN_PIXELS.least, Math.min(1.1 * square, TOKEN_PIXELS.most));
    return pixels / TOKEN_PIXELS.drawn / square;
  }

  /** The box of each name that shows on the map, in squares. */
  nameBoxes() {
    const toMap = this.surface.getScreenCTM()?.inverse();
    const { square } = this.viewport;
    return [...this.#lettering.querySelectorAll("text")]
      .map((name) => name.getBoundingClientRect())
      .filter(({ width }) => width)
      .map((box) => {
        const { x, y } = new DOMPoint(box.x, box.y).matrixTransform(toMap);
        return new DOMRect(x, y, box.width / square, box.height / square);
      });
  }

  /** @param {PointerEvent} event @returns {Touch} */
  touchAt(event) {
    const { x, y } = this.viewport.pointAt(event);
    return { level: this.level.value, x: Math.floor(x), y: Math.floor(y), exact: { x, y } };
  }

  /** Fits all the levels in view, so that the view can stay as it is from one to the next. */
  fit() {
    const boxes = this.levels.flatMap((level) => level.picture?.box ?? level.box ?? []);
    const box = boxes.length ? boxAround(boxes) : BLANK;
    const { width, height } = this.root.getBoundingClientRect();
    const { left, right, top, bottom } = margins();
    const fits = [(width - left - right) / box.width, (height - top - bottom) / box.height];
    const square = Math.max(0.1, Math.min(...fits, LARGEST_FITTED_SQUARE));
    this.viewport.frame = { ...box, width: Math.max(box.width, BLANK.width) };
    this.viewport.fit({
      x: box.x + box.width / 2 - (width + left - right) / 2 / square,
      y: box.y + box.height / 2 - (height + top - bottom) / 2 / square,
      width: width / square,
      height: height / square,
    });
  }

  /** Brings a square into view, moving no further than that takes. @param {Spot} spot */
  reveal(spot) {
    if (spot.level !== this.level.value) this.level.set(spot.level);
    const { x, y, width, height } = this.surface.viewBox.baseVal;
    const { square, middle } = this.viewport;
    const { left, right, top, bottom } = margins();
    /** @type {(at: number, least: number, most: number) => number} */
    const beyond = (at, least, most) => at - Math.max(least, Math.min(at, most));
    const across = beyond(spot.x + 0.5, x + left / square, x + width - right / square);
    const down = beyond(spot.y + 0.5, y + top / square, y + height - bottom / square);
    if (across || down) this.viewport.lookAt({ x: middle.x + across, y: middle.y + down });
  }

  #draw() {
    const level = this.levels[this.level.value];
    this.#floor.innerHTML = level?.markup ?? ""; // drawn, and escaped, by the server
    this.#lettering.innerHTML = level?.lettering ?? "";
    this.viewport.refresh();
    this.#showPicture(level?.picture ?? null);
    const names = this.levels.map(
      ({ name }, number) => /** @type {[string, string]} */ ([String(number), name]),
    );
    const hadFocus = this.#levelButtons.contains(document.activeElement);
    const row = choices("Level", names, String(this.level.value), (it) => this.level.set(+it));
    fill(this.#levelButtons, names.length > 1 && row);
    if (hadFocus) /** @type {HTMLElement | null} */ (row.querySelector(":checked"))?.focus();
  }

  /** @param {Picture | null} picture */
  #showPicture(picture) {
    this.root.classList.toggle("pictured", picture !== null);
    if (!picture) return fill(this.#picture);
    const { address, own, box } = picture;
    this.root.classList.toggle("own-art", own); // a battle map's, which is lit already
    const href = `${this.#home}/${address}`;
    fill(this.#picture, svg("image", { href, preserveAspectRatio: "none", ...box }));
  }

  #follow() {
    for (const name of ["viewBox", "style"]) {
      this.ground.setAttribute(name, this.surface.getAttribute(name) ?? "");
    }
    this.root.style.setProperty("--token", String(this.tokenScale));
    this.root.style.setProperty("--pixel", String(1 / this.viewport.square));
    this.root.classList.toggle("far", this.viewport.square < 10);
  }

  #zoomButtons() {
    /** @param {"plus" | "minus" | "fit"} name @param {string} label @param {() => void} act */
    const make = (name, label, act) =>
      button(icon(name), act, { "aria-label": label, title: label });
    return html(
      "div",
      { class: "floating zoom" },
      make("minus", "Zoom out", () => this.viewport.zoomBy(1 / ZOOM_STEP)),
      make("plus", "Zoom in", () => this.viewport.zoomBy(ZOOM_STEP)),
      make("fit", "Show the whole map", () => this.fit()),
    );
  }
}

const margins = () => (matchMedia("(width < 36rem)").matches ? PHONE_MARGINS : MARGINS);

function graphPaper() {
  const tile = { id: "graph-paper", width: 1, height: 1, patternUnits: "userSpaceOnUse" };
  return [
    svg("pattern", tile, svg("path", { d: "M0 0H1V1H0z" })),
    svg("rect", { class: "graph-paper", ...FAR }),
  ];
}

/**
 * A group at a point of the map, whose contents are measured in a token's units, or in pixels.
 * @param {Point} point
 * @param {"token" | "pixel"} unit
 * @param {import("../common/dom.js").Attributes} attributes
 * @param {import("../common/dom.js").Child[]} children
 */
export function pinned(point, unit, attributes, ...children) {
  const group = svg("g", attributes, ...children);
  group.style.scale = `var(--${unit})`;
  movePinned(group, point);
  return group;
}

/** @param {SVGElement} group @param {Point} point */
export function movePinned(group, { x, y }) {
  group.style.translate = `${x}px ${y}px`;
}

/** A few words on a small plate. @param {Point} point @param {string} words @param {string} kind */
export function plate(point, words, kind = "") {
  const width = 13.6 + 7.4 * words.length;
  const shape = svg("rect", { x: -width / 2, y: -10.5, width, height: 21, rx: 10.5 });
  const contents = svg("g", {}, shape, svg("text", {}, words));
  return pinned(point, "pixel", { class: `plate ${kind}` }, contents);
}
