// The counters that stand on the map. Each kind has a shape or a sign of its own, besides a colour.

import { svg } from "../common/dom.js";
import { drawing } from "../common/icons.js";
import { pinned } from "./canvas.js";

/** @import {Point, Spot} from "./grid.js" */
/** @typedef {"guard" | "sneaker" | "start" | "goal" | "exit" | "lamp" | "bell" | "hazard"} TokenKind */
/** @typedef {{kind: TokenKind, name: string, letter?: string, badge?: string, facing?: number | null}} Look */

export const TOKEN_RADIUS = 13;
const SHIELD = "M0-14 12.5-10V0C12.5 7 7 12 0 15-7 12-12.5 7-12.5 0V-10z";

/** @param {Look} look @param {Point} point @param {Point} [shift] in a token's units */
export function token({ kind, name, letter, badge, facing }, point, shift = { x: 0, y: 0 }) {
  const body = kind === "guard" ? svg("path", { d: SHIELD }) : svg("circle", { r: TOKEN_RADIUS });
  body.classList.add("body");
  const sign =
    kind === "guard" || kind === "sneaker"
      ? svg("text", {}, letter)
      : svg("g", { class: "emblem", transform: "scale(.78) translate(-12 -12)" }, drawing(kind));
  const parts = svg(
    "g",
    { transform: `translate(${shift.x} ${shift.y})` },
    svg("circle", { class: "halo", r: TOKEN_RADIUS + 7 }),
    typeof facing === "number" && nose(facing),
    body,
    sign,
    badge && corner(badge),
  );
  return pinned(point, "token", { class: `counter is-${kind}` }, svg("title", {}, name), parts);
}

/** @param {number} degrees clockwise from north */
function nose(degrees) {
  return svg("path", { class: "nose", d: "M-7-15 0-24 7-15z", transform: `rotate(${degrees})` });
}

/** @param {string} words */
function corner(words) {
  const place = { class: "corner", transform: "translate(11 -11)" };
  return svg("g", place, svg("circle", { r: 7 }), svg("text", {}, words));
}

/** How far each token stands from the middle of its square, so that none hides another. @param {Spot[]} spots */
export function elbowRoom(spots) {
  const keys = spots.map(({ level, x, y }) => `${level} ${x} ${y}`);
  /** @type {Map<string, number[]>} */
  const crowds = new Map();
  for (const [number, key] of keys.entries()) crowds.set(key, [...(crowds.get(key) ?? []), number]);
  return keys.map((key, number) => {
    const crowd = crowds.get(key) ?? [];
    const angle = Math.PI + (2 * Math.PI * crowd.indexOf(number)) / crowd.length;
    const radius = crowd.length > 1 ? Math.min(8 + 2.5 * crowd.length, 26) : 0;
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
}
