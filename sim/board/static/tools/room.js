// Drawing a room, or adding to one.

import { fill } from "../common/dom.js";
import { say } from "../common/notices.js";
import { boxBetween, spotOf } from "../map/grid.js";
import { sketchBox, sketchSquare } from "./sketches.js";

/** @import {Editor, Tool} from "../editor.js" */

/** @param {Editor} editor @returns {Tool} */
export function roomTool(editor) {
  return {
    name: "room",
    hint: "Drag from corner to corner. Start inside a room to add to it.",
    hover: (touch) => sketchSquare(editor, touch),
    tap() {
      fill(editor.layers.sketch);
      say("Hold and drag, from one corner of the room to the other.");
    },
    grab: (from) => ({
      move: (to) => sketchBox(editor, boxBetween(from, to)),
      drop: (to) => editor.make({ do: "room", start: spotOf(from), box: boxBetween(from, to) }),
    }),
  };
}
