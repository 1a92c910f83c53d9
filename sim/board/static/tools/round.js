// Clicking out a guard's round.

import { button } from "../common/dom.js";
import { isSameSpot, spotOf } from "../map/grid.js";
import { isSamePath } from "../paths.js";
import { sketchSquare } from "./sketches.js";

/** @import {Touch} from "../map/grid.js" */
/** @import {Path} from "../paths.js" */
/** @import {Editor, Tool} from "../editor.js" */

/** @param {Editor} editor @param {Path} path @returns {Tool} */
export function roundTool(editor, path) {
  const patrol = [...path, "patrol"];
  const finish = () => editor.tool.set(null);
  /** @type {Touch | null} */
  let last = null;
  /** A double click, or Enter after a click, ends the round. @param {Touch} touch */
  async function tap(touch) {
    const isRepeat = last && isSameSpot(last, touch);
    last = touch;
    if (isRepeat) {
      await editor.dungeon.settled(); // the first may have been refused, or undone
      const { tokens } = editor.dungeon.state.value;
      const end = tokens.filter((it) => isSamePath(it.path.slice(0, -1), patrol)).at(-1);
      if (end && isSameSpot(end.at, touch)) return finish();
    }
    await editor.make({ do: "stop", path, at: spotOf(touch) });
  }
  return {
    name: "round",
    isForSelection: true,
    hint: "Click each stop in turn. The guard walks them as a loop.",
    options: [button("Done", finish, { class: "primary" })],
    hover: (touch) => sketchSquare(editor, touch),
    tap,
  };
}
