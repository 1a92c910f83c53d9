// Everything in the dungeon, as lists that lead to its forms.

import { button, fill, html } from "../common/dom.js";
import { icon } from "../common/icons.js";

/** @import {Entry, Gesture} from "../dungeon.js" */
/** @import {Editor} from "../editor.js" */

const TITLES = {
  sneakers: "The party",
  plan: "The plan and the rules",
  sentries: "Guards",
  fixtures: "Lamps, bells and hazards",
  rooms: "Rooms",
  ways: "Corridors and doors",
  levels: "Levels",
};
const OPEN_AT_FIRST = ["sneakers", "plan", "sentries"];

/** @param {Editor} editor */
export function dungeonTab(editor) {
  const { dungeon } = editor;
  /** @param {Entry} entry */
  const row = ({ path, name, note, letter }) =>
    button(
      [
        letter && html("b", { class: "letter" }, letter),
        html("span", {}, name, html("small", {}, note)),
        icon("next"),
      ],
      () => editor.show(path),
      {
        class: "entry",
      },
    );
  /** @param {string} words @param {Gesture} gesture */
  const adder = (words, gesture) =>
    button([icon("plus"), words], () => editor.make(gesture), { class: "add" });
  /** @type {Record<string, HTMLElement>} */
  const adders = {
    sneakers: adder("Add to the party", { do: "recruit" }),
    levels: adder("Add a level below", { do: "level", below: true }),
  };

  const groups = Object.entries(TITLES).map(([key, title]) => {
    const [rows, count] = [html("div"), html("span", { class: "count" })];
    const settings = { open: OPEN_AT_FIRST.includes(key), toggle: () => draw() };
    const heading = html("summary", {}, title, count);
    const group = html("details", settings, heading, rows, adders[key]);
    function draw() {
      const entries = dungeon.state.value.entries[key] ?? [];
      group.hidden = !entries.length && key !== "sneakers";
      count.textContent = key === "plan" ? "" : String(entries.length);
      fill(rows, ...(group.open ? entries.map(row) : []));
    }
    dungeon.watchContent(draw);
    return group;
  });
  return html("div", {}, ...groups);
}
