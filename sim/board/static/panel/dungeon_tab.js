// Everything in the dungeon, as lists that lead to its forms.

import { button, fill, html } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { partyPicker } from "./party_picker.js";

/** @import {Entry, Gesture} from "board-api" */
/** @import {Editor} from "../editor.js" */

const TITLES = {
  sneakers: "The party",
  plan: "The plan and the rules",
  sentries: "Guards",
  props: "Lamps, bells and hazards",
  rooms: "Rooms",
  ways: "Stairs, doors and corridors",
  levels: "Levels",
  own: "Your own gear and words",
};
const OPEN_AT_FIRST = ["sneakers", "plan", "sentries"];

/** A row that leads to a thing's form. @param {Editor} editor @param {Entry} entry */
export function entryRow(editor, { path, name, note, letter }) {
  const parts = [
    letter && html("b", { class: "letter" }, letter),
    html("span", {}, name, html("small", {}, note)),
    icon("next"),
  ];
  return button(parts, () => editor.show(path), { class: "entry" });
}

/** @param {Editor} editor */
export function dungeonTab(editor) {
  const { dungeon } = editor;
  /** @param {string} words @param {Gesture} gesture */
  const adder = (words, gesture) =>
    button([icon("plus"), words], () => editor.make(gesture), { class: "add" });
  /** @type {Record<string, HTMLElement>} */
  const adders = {
    sneakers: html(
      "div",
      { class: "beside" },
      adder("Add a sneaker", { do: "recruit" }),
      partyPicker(dungeon),
    ),
    levels: adder("Add a level below", { do: "level", below: true }),
    own: html(
      "div",
      { class: "beside" },
      adder("Add gear", { do: "define", section: "traits" }),
      adder("Add a word", { do: "define", section: "words" }),
    ),
  };

  const groups = Object.entries(TITLES).map(([key, title]) => {
    const [rows, count] = [html("div"), html("span", { class: "count" })];
    const settings = { open: OPEN_AT_FIRST.includes(key), toggle: () => draw() };
    const heading = html("summary", {}, title, count);
    const group = html("details", settings, heading, rows, adders[key]);
    function draw() {
      const entries = dungeon.state.value.entries[key] ?? [];
      group.hidden = !entries.length && !adders[key];
      count.textContent = key === "plan" || !entries.length ? "" : String(entries.length);
      fill(rows, ...(group.open ? entries.map((it) => entryRow(editor, it)) : []));
    }
    dungeon.watchContent(draw);
    return group;
  });
  return html("div", {}, ...groups);
}
