// Putting down a guard, the start, a goal, the exit, a lamp, a bell or a hazard.

import { button, choices, fill, html } from "../common/dom.js";
import { capitalised } from "../common/figures.js";
import { icon } from "../common/icons.js";
import { say } from "../common/notices.js";
import { centreOf, isSameSpot, spotOf } from "../map/grid.js";
import { token } from "../map/token.js";

/** @import {PlaceToken, Words} from "board-api" */
/** @import {Editor, Tool} from "../editor.js" */
/** @import {Actions} from "../map/input.js" */

const MARKS = /** @type {const} */ (["start", "goal", "exit", "lamp", "bell", "hazard"]);

/**
 * @param {Editor} editor
 * @param {() => Omit<PlaceToken, "do" | "at">} what
 * @param {boolean} once Whether the tool is put away as soon as it has placed something.
 * @returns {Actions}
 */
function placing(editor, what, once) {
  return {
    hover(touch) {
      const ghost = token({ kind: what().kind, name: "", letter: "+" }, centreOf(touch));
      fill(editor.layers.sketch, editor.dungeon.areaAt(touch) && ghost);
    },
    tap(touch) {
      if (!editor.dungeon.areaAt(touch)) return say("Click a square of a room or a corridor.");
      if (once) editor.tool.set(null);
      // A second click, as to leave a field of its form, is not meant to make another.
      const { selectedToken: last } = editor;
      if (!once && last?.figure.kind === what().kind && isSameSpot(last.at, touch)) return;
      return editor.make({ do: "place", at: spotOf(touch), ...what() });
    },
  };
}

/** Posts one guard, since the next wish is to drag or turn it. @param {Editor} editor @param {Words} words @returns {Tool} */
export function guardTool(editor, words) {
  const options = words.creatures.map((value) => html("option", { value }));
  const list = html("datalist", { id: "creatures" }, ...options);
  const creature = html("input", { list: list.id, placeholder: "guard", autocomplete: "off" });
  return {
    name: "guard",
    hint: "Click where the guard stands.",
    options: [html("label", { class: "wide" }, "Kind", creature, list)],
    ...placing(editor, () => ({ kind: "guard", called: creature.value }), true),
  };
}

/** @param {Editor} editor @returns {Tool} */
export function markTool(editor) {
  /** @type {PlaceToken["kind"]} */
  let kind = MARKS[0];
  const marks = MARKS.map(
    (it) => /** @type {[string, Node, string]} */ ([it, icon(it), capitalised(it)]),
  );
  const row = choices("What to place", marks, kind, (chosen) => {
    kind = /** @type {PlaceToken["kind"]} */ (chosen);
  });
  const actions = placing(editor, () => ({ kind }), false);
  return { name: "place", hint: "Click a square.", options: [row], ...actions };
}

/** Places a goal that is one sneaker's own. @param {Editor} editor @param {string} sneaker @returns {Tool} */
export function ownGoalTool(editor, sneaker) {
  return {
    name: "own goal",
    isForSelection: true,
    hint: `Click where ${sneaker} is to go, apart from the others.`,
    options: [button("Cancel", () => editor.tool.set(null), { class: "primary" })],
    ...placing(editor, () => ({ kind: "goal", sneaker }), true),
  };
}
