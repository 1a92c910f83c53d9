// Draws a figure as a token. Each kind has a shape or an emblem of its own, besides a colour.

/** @import {FigureView} from "board-api" */
/** @typedef {Pick<FigureView, "kind" | "name"> & Partial<FigureView>} Figure */

export const TOKEN_RADIUS = 13;
const SHIELD = "M0-14 12.5-10V0C12.5 7 7 12 0 15-7 12-12.5 7-12.5 0V-10z";

/** Line drawings, 24 units square. */
export const EMBLEMS = {
  lamp: "M12 3c1 4 5 6 5 11a5 5 0 0 1-10 0c0-2 1-3 2-4 .5 1 1 2 2 2 0-3 0-6 1-9z",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10.5 20h3",
  hazard: "M12 4 21 19H3zM12 10v4M12 16.5v.1",
  start: "M12 4a3.2 3.2 0 1 0 .01 0M5.5 20c0-4 3-6.5 6.5-6.5s6.5 2.5 6.5 6.5",
  goal: "m12 3.5 2.6 5.5 6 .8-4.4 4.1 1.1 6L12 17l-5.3 2.9 1.1-6-4.4-4.1 6-.8z",
  exit: "M10 5H5v14h5M10 12h10M16 8l4 4-4 4",
  up: "M4 20h5v-5h5v-5h5V5M4 11l6-6M5.5 5H10v4.5",
  down: "M5 5v5h5v5h5v5h5M14 5l6 6M15.5 11H20V6.5",
  climb: "M8 3v18M16 3v18M8 7h8M8 12h8M8 17h8",
  landmark: "M6 20V10a6 6 0 0 1 12 0v10M6 20h12M8 16h8M10 12h4",
  overlook: "M3 12q9-11 18 0-9 11-18 0zM12 10a2 2 0 1 0 .01 0",
};

/** @param {string} tag @param {Record<string, string | number>} values @param {(Node | string)[]} children */
export function shape(tag, values, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(values)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

/** The parts of a token, round the origin. Their holder needs `tokenClass`. @param {Figure} figure */
export function tokenParts({ kind, letter, badge, facing }) {
  const parts = [shape("circle", { class: "halo", r: TOKEN_RADIUS + 7 })];
  if (typeof facing === "number") {
    const transform = `rotate(${facing})`;
    parts.push(shape("path", { class: "nose", d: "M-7-15 0-24 7-15z", transform }));
  }
  if (kind === "guard") parts.push(shape("path", { class: "body", d: SHIELD }));
  else parts.push(shape("circle", { class: "body", r: TOKEN_RADIUS }));
  if (kind === "guard" || kind === "sneaker" || kind === "stop") {
    parts.push(shape("text", { class: "letters" }, letter ?? ""));
  } else {
    const transform = "scale(.78) translate(-12 -12)";
    parts.push(shape("path", { class: "emblem", d: EMBLEMS[kind], transform }));
  }
  if (badge) {
    const corner = { class: "corner", transform: "translate(11 -11)" };
    parts.push(shape("g", corner, shape("circle", { r: 7 }), shape("text", {}, badge)));
  }
  return parts;
}

/** @param {Figure} figure */
export const tokenClass = ({ kind }) => `counter is-${kind}`;
