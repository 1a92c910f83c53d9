// Dragging a room, or a stretch of corridor.

import { fill, svg } from "../common/dom.js";
import { boxBetween, covers, spotOf, stripsPath } from "../map/grid.js";

/** @import {Area} from "board-api" */
/** @import {Editor} from "../editor.js" */
/** @import {Touch} from "../map/grid.js" */
/** @import {Drag} from "../map/input.js" */

/** @param {Editor} editor @param {Area} area @param {Touch} from @returns {Drag} */
export function slide({ dungeon, layers }, area, from) {
  const { path, box } = area;
  return {
    move: (to) => fill(layers.sketch, (area.slides ? movedStretch : movedRoom)(area, from, to)),
    drop(to) {
      if (area.slides)
        return dungeon.edit({ do: "slide", path, start: spotOf(from), to: spotOf(to) });
      const corner = { x: box.x + to.x - from.x, y: box.y + to.y - from.y };
      return dungeon.edit({ do: "reshape", path, box: { ...box, ...corner } });
    },
    end: () => fill(layers.sketch),
  };
}

/** @param {Area} room @param {Touch} from @param {Touch} to */
function movedRoom({ strips }, from, to) {
  const transform = `translate(${to.x - from.x} ${to.y - from.y})`;
  return svg("path", { d: stripsPath(strips), transform });
}

/** Sketches the straight stretch under the pointer, where it would go. @param {Area} corridor @param {Touch} from @param {Touch} to */
function movedStretch({ strips }, from, to) {
  const isSideways = Math.abs(to.x - from.x) > Math.abs(to.y - from.y);
  const [along, across] = /** @type {("x" | "y")[]} */ (isSideways ? ["y", "x"] : ["x", "y"]);
  const [first, last] = [-1, 1].map((step) => {
    const end = spotOf(from);
    while (covers(strips, { ...end, [along]: end[along] + step })) end[along] += step;
    return { ...end, [across]: to[across] };
  });
  return svg("rect", boxBetween(first, last));
}
