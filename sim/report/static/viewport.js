// Zooming and panning. The chart grows inside a box that scrolls, so touch needs no code.

const ZOOM_STEP = 1.6;
const LARGEST_SQUARE = 90; // pixels

class Viewport {
  constructor(root) {
    this.root = root;
    this.scroller = one(".scroller", root);
    this.chart = one(".chart", root);
    this.zoom = 1;
    one("[data-zoom=in]", root).addEventListener("click", () => this.zoomBy(ZOOM_STEP));
    one("[data-zoom=out]", root).addEventListener("click", () => this.zoomBy(1 / ZOOM_STEP));
    this.scroller.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) {
        this.scroller.scrollBy(-event.movementX, -event.movementY);
      }
    });
  }

  /** The side of a square when the whole map shows, in pixels. */
  get fittedSquare() {
    const { width, height } = this.chart.viewBox.baseVal;
    return Math.min(this.scroller.offsetWidth / width, this.scroller.offsetHeight / height);
  }

  get middle() {
    const { x, y, width, height } = this.scroller.getBoundingClientRect();
    const onScreen = new DOMPoint(x + width / 2, y + height / 2);
    return onScreen.matrixTransform(this.chart.getScreenCTM().inverse());
  }

  zoomBy(factor) {
    const { middle, fittedSquare } = this;
    this.zoom = Math.max(1, Math.min(this.zoom * factor, LARGEST_SQUARE / fittedSquare));
    const zoomed = this.zoom > 1.01;
    const room = { width: this.scroller.offsetWidth, height: this.scroller.offsetHeight };
    for (const side of ["width", "height"]) {
      // As a share of the box, so that the zoom survives a phone being turned.
      const pixels = this.chart.viewBox.baseVal[side] * fittedSquare * this.zoom;
      this.chart.style[side] = zoomed ? `${(100 * pixels) / room[side]}%` : "";
    }
    this.root.classList.toggle("zoomed", zoomed);
    this.lookAt(middle.x, middle.y);
  }

  lookAt(x, y, behavior = "instant") {
    const { middle } = this;
    const square = this.chart.getScreenCTM().a;
    this.scroller.scrollBy({ left: (x - middle.x) * square, top: (y - middle.y) * square, behavior });
  }
}
