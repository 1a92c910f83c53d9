// Squares and boxes. A square x,y covers x to x + 1 and y to y + 1.

/** @typedef {import("board-api").Point} Point */
/** @typedef {import("board-api").Spot} Spot a square */
/** @typedef {Spot & {exact: Point}} Touch a square, and where in it the pointer is */
/** @typedef {import("board-api").Frame} Box */
/** @typedef {[x: number, y: number, length: number]} Strip squares side by side */

/** @param {Spot} spot @returns {Spot} */
export const spotOf = ({ level, x, y }) => ({ level, x, y });

/** @param {Spot} one @param {Spot} other */
export const isSameSpot = (one, other) =>
  one.level === other.level && one.x === other.x && one.y === other.y;

/** @param {Point} square */
export const centreOf = ({ x, y }) => ({ x: x + 0.5, y: y + 0.5 });

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** The box that has two squares at its corners. @param {Point} one @param {Point} other */
export function boxBetween(one, other) {
  return {
    x: Math.min(one.x, other.x),
    y: Math.min(one.y, other.y),
    width: Math.abs(one.x - other.x) + 1,
    height: Math.abs(one.y - other.y) + 1,
  };
}

/** @param {Box[]} boxes */
export function boxAround(boxes) {
  const [x, y] = [Math.min(...boxes.map((it) => it.x)), Math.min(...boxes.map((it) => it.y))];
  const width = Math.max(...boxes.map((it) => it.x + it.width)) - x;
  return { x, y, width, height: Math.max(...boxes.map((it) => it.y + it.height)) - y };
}

/** @param {Strip[]} strips @param {Point} square */
export function covers(strips, { x, y }) {
  return strips.some(([left, row, length]) => row === y && left <= x && x < left + length);
}

/** @param {Strip[]} strips */
export function stripsPath(strips) {
  return strips.map(([x, y, length]) => `M${x} ${y}h${length}v1h${-length}z`).join("");
}

/** A line through those of the squares that are on one level. @param {Spot[]} spots @param {number} level */
export function walkPath(spots, level) {
  const steps = spots.map((spot, number) => {
    if (spot.level !== level) return "";
    return `${spots[number - 1]?.level === level ? "L" : "M"}${spot.x + 0.5} ${spot.y + 0.5}`;
  });
  return steps.join("");
}

/** Whether a point is within a margin of a box. @param {Point} point @param {DOMRect} box @param {Point} margin */
export const isNear = ({ x, y }, { left, right, top, bottom }, margin) =>
  left - margin.x < x && x < right + margin.x && top - margin.y < y && y < bottom + margin.y;
