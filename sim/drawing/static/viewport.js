// Pans and zooms an <svg class="map">, and keeps its lettering, signs and ruler legible.

/** @typedef {{x: number, y: number}} Point In squares, unless it is said to be in pixels. */
/** @typedef {{x: number, y: number, width: number, height: number}} Frame */

const SMALLEST_TYPE = 12; // pixels
const LARGEST_TYPE = 17;
const SIGN_SIZE = 1.6; // times the type, on a map whose squares are smaller than that
const LARGEST_SIGN = 2.4; // squares; these two are as in labels.py
const LARGEST_SQUARE = 120; // pixels
const SLACK = 4; // pixels that a pointer may stray, and still be clicking
const MIDDLE_BUTTON = 1;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** @type {(text: string | null | undefined) => Frame} */
export function frameOf(text) {
  const [x, y, width, height] = (text ?? "0 0 16 12").split(" ").map(Number);
  return { x, y, width, height };
}

/** The middle of some fingers and how far they are spread, in pixels. @param {PointerEvent[]} down */
function gripOf([one, other = one]) {
  return {
    clientX: (one.clientX + other.clientX) / 2,
    clientY: (one.clientY + other.clientY) / 2,
    spread: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) || 1,
  };
}

/**
 * The middle button always pans, and two fingers always pinch. It sends "change" when it moves.
 * The page must give the <svg> a size that does not depend on its viewBox.
 */
export class Viewport extends EventTarget {
  /** @type {Map<number, PointerEvent>} */
  #pointers = new Map();
  #pans = false;
  #strayed = 0;
  #fitted = true;
  #type = 0;
  #glide = 0;

  /**
   * @param {SVGSVGElement} svg
   * @param {object} [options]
   * @param {boolean} [options.wheel] Whether the wheel zooms without Ctrl.
   * @param {boolean} [options.bounded] Whether the view stays on the map.
   * @param {(event: PointerEvent) => boolean} [options.pans] Whether this press drags the map.
   */
  constructor(svg, { wheel = false, bounded = true, pans = () => true } = {}) {
    super();
    this.svg = svg;
    this.bounded = bounded;
    /** All of the map, which is what `fit` shows. */
    this.frame = frameOf(svg.getAttribute("viewBox"));
    this.middle = { x: 0, y: 0 };
    /** The side of a square, in pixels. */
    this.square = 1;

    svg.addEventListener("pointerdown", (event) => this.#press(event, pans), true);
    addEventListener("pointermove", (event) => this.#drag(event));
    addEventListener("pointerup", (event) => this.#pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.#pointers.delete(event.pointerId));
    svg.addEventListener(
      "click",
      (event) => this.#strayed > SLACK && event.stopPropagation(),
      true,
    );
    svg.addEventListener("wheel", (event) => (wheel || event.ctrlKey) && this.#roll(event), {
      passive: false,
    });
    // Otherwise the browser takes two fingers for scrolling, on a map where one finger scrolls.
    svg.addEventListener(
      "touchmove",
      (event) => event.touches.length > 1 && event.preventDefault(),
      {
        passive: false,
      },
    );
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#draw())).observe(svg);
    this.fit();
  }

  /** Whether any of the map is out of sight. */
  get zoomed() {
    return this.square > 1.01 * this.#squareToFit(this.frame);
  }

  /** Where a pointer is on the map. @param {{clientX: number, clientY: number}} pointer */
  pointAt({ clientX, clientY }) {
    const { x, y, width, height } = this.svg.getBoundingClientRect();
    return {
      x: this.middle.x + (clientX - x - width / 2) / this.square,
      y: this.middle.y + (clientY - y - height / 2) / this.square,
    };
  }

  /** Whether a point is in sight. @param {Point} point */
  shows({ x, y }) {
    const { width, height } = this.svg.getBoundingClientRect();
    const [across, down] = [Math.abs(x - this.middle.x), Math.abs(y - this.middle.y)];
    return 2 * across * this.square < width && 2 * down * this.square < height;
  }

  /** @param {Frame} frame */
  fit(frame = this.frame) {
    const middle = { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    this.#moveTo(middle, this.#squareToFit(frame));
    this.#fitted = frame === this.frame;
  }

  /** @param {number} factor @param {Point} about The point that stays where it is. */
  zoomBy(factor, about = this.middle) {
    const square = this.#allowed(this.square * factor);
    const kept = this.square / square;
    const { x, y } = this.middle;
    this.#moveTo({ x: about.x + (x - about.x) * kept, y: about.y + (y - about.y) * kept }, square);
  }

  /** Brings a point to the middle. @param {Point} point @param {number} milliseconds */
  lookAt(point, milliseconds = 0) {
    const [from, start] = [this.middle, performance.now()];
    const step = () => {
      const done = milliseconds ? Math.min((performance.now() - start) / milliseconds, 1) : 1;
      const at = { x: from.x + (point.x - from.x) * done, y: from.y + (point.y - from.y) * done };
      this.#moveTo(at, this.square);
      if (done < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  /** To be called when the markup inside the <svg> has been replaced. */
  refresh() {
    this.#type = 0;
    this.#draw();
  }

  /** @param {Frame} frame */
  #squareToFit(frame) {
    const { width, height } = this.svg.getBoundingClientRect();
    return Math.min(width / frame.width, height / frame.height) || this.square;
  }

  /** @param {number} square */
  #allowed(square) {
    const fitted = this.#squareToFit(this.frame);
    return clamp(square, this.bounded ? fitted : fitted / 4, LARGEST_SQUARE);
  }

  /** @param {Point} middle @param {number} square */
  #moveTo(middle, square) {
    cancelAnimationFrame(this.#glide);
    this.square = this.#allowed(square);
    this.middle = middle;
    this.#fitted = this.bounded && !this.zoomed;
    this.#draw();
  }

  #draw() {
    const box = this.svg.getBoundingClientRect();
    if (!box.width || !box.height) return;
    const [width, height] = [box.width / this.square, box.height / this.square];
    if (this.bounded) this.#keepOnMap(width, height);
    const [left, top] = [this.middle.x - width / 2, this.middle.y - height / 2];
    this.svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    this.svg.style.touchAction = this.bounded && !this.zoomed ? "pan-y" : "none";
    this.#setType(clamp(0.4 * this.square, SMALLEST_TYPE, LARGEST_TYPE) / this.square);
    this.#keepRulersInSight(left, top);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {number} width @param {number} height Of what is in sight. */
  #keepOnMap(width, height) {
    /** @type {(at: number, start: number, length: number, seen: number) => number} */
    const kept = (at, start, length, seen) => {
      const [middle, play] = [start + length / 2, Math.max(length - seen, 0) / 2];
      return clamp(at, middle - play, middle + play);
    };
    const { frame, middle } = this;
    this.middle = {
      x: kept(middle.x, frame.x, frame.width, width),
      y: kept(middle.y, frame.y, frame.height, height),
    };
  }

  /** @param {number} type */
  #setType(type) {
    if (type === this.#type) return;
    this.#type = type;
    this.svg.style.setProperty("--type", `${type}`);
    const sign = Math.min(SIGN_SIZE * type, LARGEST_SIGN);
    this.svg.style.setProperty("--sign", `${Math.max(sign, 0.6 * type, 0.8)}`);
    this.svg.style.setProperty("--letters", sign < LARGEST_SIGN ? "inline" : "none");
    for (const label of this.svg.querySelectorAll("[data-largest]")) {
      label.classList.toggle("crowded", type > Number(label.getAttribute("data-largest")));
    }
  }

  /**
   * A ruler stays at the edge of the view for as long as its level does.
   * @param {number} left @param {number} top
   */
  #keepRulersInSight(left, top) {
    for (const ruler of this.svg.querySelectorAll(".ruler")) {
      const { x, y, width, height } = frameOf(ruler.getAttribute("data-bounds"));
      const headroom = (ruler.querySelector(".title") ? 3 : 1.6) * this.#type;
      const move =
        ruler.getAttribute("data-axis") === "x"
          ? `0 ${clamp(top + headroom - y, 0, height)}`
          : `${clamp(left + 2.4 * this.#type - x, 0, width)} 0`;
      ruler.setAttribute("transform", `translate(${move})`);
    }
  }

  /** @param {PointerEvent} event @param {(event: PointerEvent) => boolean} pans */
  #press(event, pans) {
    this.#pointers.set(event.pointerId, event);
    this.#strayed = 0;
    this.#pans = event.button === MIDDLE_BUTTON || (event.button === 0 && pans(event));
    if (event.button === MIDDLE_BUTTON) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const before = gripOf([...this.#pointers.values()]);
    this.#pointers.set(event.pointerId, event);
    if (!this.#pans && this.#pointers.size < 2) return;
    const after = gripOf([...this.#pointers.values()]);
    this.#strayed += Math.hypot(after.clientX - before.clientX, after.clientY - before.clientY);
    const [from, to] = [this.pointAt(before), this.pointAt(after)];
    this.middle = { x: this.middle.x + from.x - to.x, y: this.middle.y + from.y - to.y };
    this.zoomBy(after.spread / before.spread, from);
  }

  /** @param {WheelEvent} event */
  #roll(event) {
    event.preventDefault();
    const pixels =
      event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : 30 * event.deltaY;
    this.zoomBy(Math.exp(-clamp(pixels, -25, 25) / 100), this.pointAt(event));
  }
}
