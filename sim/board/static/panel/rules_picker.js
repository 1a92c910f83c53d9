// The rule set, which stands beside the odds since they are true only of it.

import { fill, html } from "../common/dom.js";
import { spelling } from "./fields.js";

/** @param {import("../dungeon.js").Dungeon} dungeon */
export function rulesPicker(dungeon) {
  async function change() {
    const { value } = picker;
    await dungeon.edit({ do: "set", path: ["settings"], key: "rules", value }).finally(show);
  }
  function show() {
    const { value, usual } = dungeon.state.value.rules;
    picker.value = value || usual;
  }
  const picker = html("select", { class: "rules", "aria-label": "The game's rules", change });
  const { choices } = dungeon.state.value.rules;
  fill(picker, ...choices.map((it) => new Option(`${spelling(it)} rules`, it)));
  dungeon.watchContent(show);
  return picker;
}
