// Measuring, as the rules do: a diagonal step counts as one square.

import { fill, svg } from "../common/dom.js";
import { centreOf, walkPath } from "../map/grid.js";
import { lengthPlate } from "./sketches.js";

/** @import {Editor, Tool} from "../editor.js" */

/** @param {Editor} editor @returns {Tool} */
export function rulerTool(editor) {
  return {
    name: "ruler",
    hint: "Drag to measure.",
    grab: (from) => ({
      move(to) {
        const squares = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
        const line = svg("path", { class: "measure", d: walkPath([from, to], to.level) });
        fill(editor.layers.sketch, line, lengthPlate(editor, centreOf(to), squares));
      },
      drop() {},
    }),
  };
}
