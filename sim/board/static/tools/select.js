// The usual tool: click a thing to see it, and drag it to move it.

import { fill, svg } from "../common/dom.js";
import { centreOf, distance, isSameSpot, spotOf } from "../map/grid.js";
import { isSamePath } from "../paths.js";
import { Handles } from "./handles.js";
import { sketchWall } from "./sketches.js";
import { slide } from "./sliding.js";
import { WhatIf } from "./what_if.js";

/** @import {DoorLeaf, Token} from "board-api" */
/** @import {Editor, Tool} from "../editor.js" */
/** @import {Touch} from "../map/grid.js" */
/** @import {Drag} from "../map/input.js" */
/** @import {TokenLayer} from "../map/token_layer.js" */
/** @import {Odds} from "../odds.js" */

const DOOR_DEPTH = 0.3; // squares to either side of its wall, so that a square's middle is its room's

/** @param {Editor} editor @param {TokenLayer} tokens @param {Odds} odds @returns {Tool} */
export function selectTool(editor, tokens, odds) {
  const { dungeon, canvas, layers } = editor;
  const handles = new Handles(editor);

  /** The token or the door under the pointer, whichever is nearer. @param {Touch} touch */
  function itemAt(touch) {
    const { level, exact } = touch;
    const doors = dungeon.floor.value.doors.filter(({ centre, upright, level: own }) => {
      const offsets = [Math.abs(exact.x - centre.x), Math.abs(exact.y - centre.y)];
      const [across, along] = upright ? offsets : offsets.reverse();
      return own === level && across <= DOOR_DEPTH && along <= 0.5;
    });
    const near = doors.map((item) => ({ item, away: distance(item.centre, exact) }));
    const found = [...near, tokens.at(touch) ?? []].flat();
    return found.sort((a, b) => a.away - b.away).at(0)?.item;
  }

  /** The selected area, if the pointer is on it. A drag across any other pans the map. @param {Touch} touch */
  function movableAreaAt(touch) {
    const area = editor.selectedArea;
    return area && area === dungeon.areaAt(touch) ? area : null;
  }

  /** @param {Token | DoorLeaf} item */
  function pickUp(item) {
    const path = dungeon.renames.follow(item.path);
    if (!isSamePath(editor.selected.value, path)) editor.select(path);
    canvas.root.classList.add("carrying");
  }

  /** @param {Token} item @returns {Drag} */
  function carryToken(item) {
    const { path, end, figure } = item;
    /** @type {WhatIf | null} */
    let whatIf = null;
    let dropped = false;
    return {
      move(touch) {
        pickUp(item);
        tokens.carry(item, touch.exact);
        const square = { x: touch.x, y: touch.y, width: 1, height: 1 };
        fill(layers.sketch, dungeon.areaAt(touch) && svg("rect", square));
        if (figure.kind === "guard" && dungeon.state.value.ready && !dungeon.changing.value) {
          const chance = odds.reading.value.figures?.chance;
          whatIf ??= new WhatIf(editor, dungeon.renames.follow(path), chance);
        }
        whatIf?.hover(touch);
      },
      async drop(touch) {
        if (isSameSpot(touch, item.at)) return;
        dropped = true;
        tokens.carry(item, centreOf(touch));
        await editor
          .make({ do: "move", path, end, to: spotOf(touch) })
          .finally(() => tokens.draw());
      },
      end() {
        whatIf?.end();
        canvas.root.classList.remove("carrying");
        fill(layers.sketch);
        if (!dropped) tokens.draw();
      },
    };
  }

  /** @param {DoorLeaf} door @returns {Drag} */
  function carryDoor(door) {
    return {
      move(touch) {
        pickUp(door);
        sketchWall(editor, touch);
      },
      drop: (touch) =>
        editor.make({ do: "move door", path: door.path, at: spotOf(touch), exact: touch.exact }),
      end() {
        canvas.root.classList.remove("carrying");
        fill(layers.sketch);
      },
    };
  }

  return {
    name: "select",
    hint: "",
    grab(touch) {
      const [handle, item, area] = [handles.at(touch), itemAt(touch), movableAreaAt(touch)];
      if (handle) return handle.grab();
      if (item) return "figure" in item ? carryToken(item) : carryDoor(item);
      return area && slide(editor, area, touch);
    },
    tap(touch) {
      const item = itemAt(touch);
      if (item || !handles.at(touch)) editor.select((item ?? dungeon.areaAt(touch))?.path ?? null);
    },
    hover(touch) {
      const grips = handles.at(touch) || itemAt(touch) || movableAreaAt(touch);
      canvas.root.dataset.over = grips ? "grip" : dungeon.areaAt(touch) ? "floor" : "";
    },
    nudge(across, down) {
      if (!editor.selectedToken) return false;
      // It is worked out in its turn, so that a key held down goes on from square to square.
      dungeon.send("edit", () => {
        const { tokens: all, revision } = dungeon.state.value;
        const own = all.filter(({ path }) => isSamePath(path, editor.selected.value));
        const item = own.find(({ at }) => at.level === canvas.level.value) ?? own.at(0);
        const { level, x, y } = item?.at ?? { level: 0, x: 0, y: 0 };
        const to = { level, x: x + across, y: y + down };
        if (dungeon.areaAt(to)) editor.input.pointAt(to);
        return { revision, gesture: { do: "move", path: item?.path ?? [], end: item?.end, to } };
      });
      return true;
    },
  };
}
