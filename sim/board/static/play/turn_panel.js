// One turn, beside the map: what is sensed, the ways on, and what can be done.

import { button, html } from "../common/dom.js";
import { capitalised } from "../common/figures.js";

/** @import {Spot} from "../map/grid.js" */
/** @typedef {{heading: string, text: string, signs: string[], risk: string, at: Spot}} Way */
/** @typedef {{heading: string, text: string, glow: boolean, near: boolean}} Sound */
/**
 * @typedef {object} Turn
 * @property {number} minute
 * @property {number} minutesLeft
 * @property {string} place
 * @property {string[]} warnings
 * @property {string} standing
 * @property {string} task
 * @property {boolean} isFound
 * @property {Sound[]} sounds
 * @property {Way[]} ways
 * @property {{command: string, text: string, help: string}[]} choices
 */

/**
 * @param {Turn} turn
 * @param {(command: string) => unknown} send
 * @param {(way: string) => unknown} pointAt is given "" when no way is pointed at
 */
export function turnPanel(turn, send, pointAt) {
  /** @param {Way} way @param {number} position */
  function wayRow(way, position) {
    const number = String(position + 1);
    const words = html(
      "span",
      {},
      `${capitalised(way.heading)}: ${way.text}`,
      html("small", {}, way.signs.join("; ")),
      way.risk && html("small", { class: "risk" }, way.risk),
    );
    const go = button([html("b", {}, number), words], () => send(number), { class: "entry" });
    const isFresh = way.signs.includes("unexplored");
    const verbs = turn.isFound ? [] : isFresh ? ["listen", "peek", "hurry"] : ["hurry"];
    const others = verbs.map((verb) =>
      button(verb, () => send(`${verb} ${number}`), { "aria-label": `${verb} ${number}` }),
    );
    const pointing = { pointerenter: () => pointAt(number), pointerleave: () => pointAt("") };
    return html("li", pointing, go, html("div", { class: "verbs" }, ...others));
  }

  /** @param {{command: string, text: string}} choice */
  function deedButton({ command, text }) {
    const words = html("span", {}, html("b", {}, capitalised(command)), `: ${text}`);
    const style = command === "goal" ? "deed primary" : "deed";
    return button(words, () => send(command), { class: style });
  }

  const spelt = turn.choices.filter((choice) => choice.text);
  const bare = turn.choices.filter((choice) => !choice.text);
  return [
    html("h2", {}, turn.place),
    ...turn.warnings.map((text) => html("p", { class: "warning" }, text)),
    html("p", { class: "standing" }, html("b", {}, turn.standing), ` ${turn.task}`),
    html("ul", { class: "ways" }, ...turn.ways.map(wayRow)),
    ...spelt.map(deedButton),
    html(
      "div",
      { class: "verbs" },
      ...bare.map(({ command, help }) => button(command, () => send(command), { title: help })),
    ),
  ];
}
