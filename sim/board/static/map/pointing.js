// Shows on the map what a row of the panel is about.

import { fill, svg } from "../common/dom.js";
import { pinned } from "./canvas.js";
import { centreOf, walkPath } from "./grid.js";

/** @import {Editor} from "../editor.js" */
/** @import {Spot} from "./grid.js" */
/** @typedef {{spots?: Spot[], walk?: Spot[], arrow?: boolean}} Pointed */

const MOST_RINGS = 6;

/** @param {Editor} editor @param {Pointed} pointed */
function draw({ canvas, layers }, { spots = [], walk = [], arrow = false }) {
  const level = canvas.level.value;
  const here = spots.filter((spot) => spot.level === level);
  const marks =
    here.length > MOST_RINGS
      ? here.map(({ x, y }) => svg("rect", { x, y, width: 1, height: 1 }))
      : here.map((spot) => pinned(centreOf(spot), "token", {}, svg("circle", { r: 22 })));
  const tip = { id: "tip", viewBox: "0 0 4 4", refX: 3, refY: 2, orient: "auto" };
  fill(
    layers.pointed,
    svg("marker", tip, svg("path", { d: "M0 0 4 2 0 4z" })),
    svg("path", { class: "walk", d: walkPath(walk, level) }),
    arrow && svg("path", { class: "arrow", d: walkPath(spots, level) }),
    ...marks,
  );
}

/** Attributes for a row, which point while it is under the pointer or has the focus. @param {Editor} editor @param {Pointed} pointed */
export function pointsAt(editor, pointed) {
  const clear = () => fill(editor.layers.pointed);
  return {
    tabindex: 0,
    pointerenter: () => draw(editor, pointed),
    pointerleave: (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && clear(),
    focusin() {
      const first = pointed.spots?.[0];
      if (first) editor.canvas.reveal(first);
      draw(editor, pointed);
    },
    focusout: clear,
  };
}
