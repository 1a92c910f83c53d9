// The tools' buttons, and the strip that says what the one in hand does.

import { button, fill, html } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { corridorTool } from "./corridor.js";
import { doorTool } from "./door.js";
import { paintTool } from "./paint.js";
import { guardTool, markTool } from "./place.js";
import { roomTool } from "./room.js";
import { rulerTool } from "./ruler.js";
import { stairsTool } from "./stairs.js";

/** @import {Editor, Tool} from "../editor.js" */
/** @import {IconName} from "../common/icons.js" */
/** @import {Words} from "board-api" */

/** @type {[IconName, label: string, key: string, (editor: Editor, words: Words) => Tool | null][]} */
const TOOLS = [
  ["select", "Move", "v", () => null],
  ["room", "Room", "r", roomTool],
  ["corridor", "Corridor", "c", corridorTool],
  ["door", "Door", "d", doorTool],
  ["stairs", "Stairs", "s", stairsTool],
  ["paint", "Paint", "b", paintTool],
  ["guard", "Guard", "g", guardTool],
  ["place", "Place", "p", markTool],
  ["ruler", "Ruler", "m", rulerTool],
];

const KEYS = "Arrows move. Enter picks up, and puts down. Esc lets go. [ and ] change level.";

/** Adds the toolbar, and returns what each tool's key does. @param {Editor} editor @param {Words} words */
export function setUpToolbar(editor, words) {
  const { canvas, dungeon } = editor;
  /** @param {Tool | null} tool */
  function take(tool) {
    if (tool) editor.select(null);
    editor.tool.set(tool);
  }
  const tools = TOOLS.map(([, , , make]) => make(editor, words)); // once, so that each keeps its options
  const buttons = TOOLS.map(([name, label, key], number) =>
    button([icon(name), label], () => take(tools[number]), {
      "data-tool": name,
      "aria-keyshortcuts": key,
      title: `${label} (${key.toUpperCase()})`,
    }),
  );
  const rail = html("div", { class: "floating tools", role: "group", "aria-label": "Tools" });
  const [hint, options] = [html("p", { role: "status" }), html("div", { class: "options" })];
  const whatIf = html("p", { class: "while-asking" });
  dungeon.state.watch(({ aim }) =>
    fill(whatIf, `The chance of ${aim.doing}, with the guard in each room`),
  );
  const keys = html("p", { class: "while-keying" }, KEYS);
  rail.append(...buttons);
  canvas.root.prepend(rail, html("div", { class: "strip" }, hint, whatIf, keys, options));

  const showHint = () => fill(hint, editor.tool.value?.hint ?? nextStep(editor));
  dungeon.state.watch(showHint);
  editor.selected.watch(showHint);
  editor.tool.watch((tool) => {
    const name = tool?.name ?? "select";
    canvas.root.dataset.tool = name;
    for (const it of buttons) it.setAttribute("aria-pressed", String(it.dataset.tool === name));
    fill(options, ...(tool?.options ?? []));
    showHint();
  });
  return new Map(TOOLS.map(([, , key], number) => [key, () => buttons[number].click()]));
}

/** What a newcomer would want to do now. @param {Editor} editor */
function nextStep({ dungeon, selected, selectedArea, selectedDoor, selectedToken }) {
  const { tokens, canUndo } = dungeon.state.value;
  if (selectedToken?.figure.kind === "guard") {
    return `Drag the guard to move it, or ${selectedToken.round.length ? "a numbered stop" : "its knob to turn it"}.`;
  }
  if (selectedDoor) return "Drag it to another part of a wall.";
  if (selectedToken) return "";
  if (selectedArea?.resizable) return "Drag the room to move it, or a corner to resize it.";
  if (selectedArea) return `Drag it ${selectedArea.slides ? "sideways " : ""}to move it.`;
  if (selected.value) return "";
  if (!dungeon.floor.value.areas.length) return "Choose Room, and draw the first one.";
  const isGuarded = tokens.some(({ figure }) => figure.kind === "guard");
  if (!isGuarded) return "Choose Guard, and post the first one.";
  return canUndo ? "" : "Drag a guard, and watch the odds move.";
}
