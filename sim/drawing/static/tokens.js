// The figures of a recorded run, on a map. It knows no rules: a frame says who moved where.

import { shape, tokenClass, tokenParts } from "./token.js";

/** @import {Minute, Move, Replay} from "board-api" */
/** @import {Figure} from "./token.js" */
/** @typedef {import("./viewport.js").Point} Point */
/** @typedef {Move["walk"][number]} Square its level, x and y */
/** @typedef {Pick<Replay, "figures" | "frames">} Recording */

export const WALK_MS = 800;
/** @type {Record<string, string>} */
export const BADGES = {
  suspicious: "?",
  found: "!",
  "high alert": "!",
  chasing: "!!",
  asleep: "z",
  caught: "×",
  down: "×",
  captive: "#",
};

/** Whether it is one step, and not a stair. @type {(one: Square, other: Square) => boolean} */
const touch = (one, other) =>
  one[0] === other[0] && Math.abs(one[1] - other[1]) <= 1 && Math.abs(one[2] - other[2]) <= 1;

/** Makes the holder of a figure's token, which moves about. @param {Figure} figure @param {number} number */
function token(figure, number) {
  const values = { class: `token ${tokenClass(figure)}`, "data-token": number };
  return shape("g", values, shape("title", {}, figure.name), shape("g", { class: "face" }));
}

export class Tokens {
  /**
   * @param {SVGGElement} layer It is emptied, and then holds the tokens and their trails.
   * @param {Recording} recording
   * @param {(square: Square) => Point | null} locate A square's middle, if its level is shown.
   */
  constructor(layer, recording, locate) {
    this.recording = recording;
    this.locate = locate;
    this.trail = shape("path", { class: "trail" });
    this.marks = shape("g", {});
    this.tokens = recording.figures.map(token);
    layer.replaceChildren(this.trail, this.marks, ...this.tokens.toReversed());
  }

  /**
   * Puts everyone where they are after this minute, and returns that for each figure.
   * @param {number} minute @param {boolean} walking Whether they are seen to walk there.
   */
  show(minute, walking) {
    const past = this.recording.frames.slice(0, minute + 1);
    /** @type {Move[]} */
    const latest = [];
    let trail = "";
    for (const move of past.flatMap((frame) => frame.moves)) {
      latest[move.figure] = move;
      if (this.recording.figures[move.figure].kind === "sneaker") trail += this.#line(move.walk);
    }
    this.trail.setAttribute("d", trail);
    const found = past.flatMap((frame) => frame.found).flatMap((it) => this.locate(it) ?? []);
    this.marks.replaceChildren(
      ...found.map(({ x, y }) =>
        shape(
          "g",
          { class: "found-here", transform: `translate(${x} ${y})` },
          shape("circle", { r: 0.75 }),
          shape(
            "g",
            { class: "lettering", transform: "translate(0 1.1)" },
            shape("text", {}, "Found"),
          ),
        ),
      ),
    );
    this.marks.append(...this.#sightLines(past[minute]));
    /** @type {Map<string, Move[]>} */
    const crowds = new Map();
    const ends = latest.map((move) => `${move.walk.at(-1)}`);
    for (const move of latest)
      crowds.set(ends[move.figure], [...(crowds.get(ends[move.figure]) ?? []), move]);
    for (const move of latest) {
      const walks = walking && past[minute].moves.includes(move);
      this.#place(move, crowds.get(ends[move.figure]) ?? [], walks);
    }
    return latest;
  }

  /** From each finder to whoever it found in this minute. @param {Minute} frame */
  #sightLines(frame) {
    return frame.found.flatMap((square, at) => {
      const [from, to] = [this.locate(frame.finders[at]), this.locate(square)];
      if (!from || !to) return [];
      return shape("path", { class: "sight-line", d: `M${from.x} ${from.y}L${to.x} ${to.y}` });
    });
  }

  /** @param {Square[]} walk */
  #line(walk) {
    const steps = walk.map((square, at) => {
      const point = this.locate(square);
      return point ? `${at && touch(walk[at - 1], square) ? "L" : "M"}${point.x} ${point.y}` : "";
    });
    return steps.join("");
  }

  /** @param {Move} move @param {Move[]} crowd All on its square. @param {boolean} walks */
  #place(move, crowd, walks) {
    const { walk, state, facing } = move;
    const token = this.tokens[move.figure];
    const points = walk.map(this.locate);
    const end = points.at(-1);
    for (const animation of token.getAnimations()) animation.cancel();
    token.setAttribute("data-state", state);
    token.style.display = end ? "" : "none";
    const figure = { ...this.recording.figures[move.figure], badge: BADGES[state], facing };
    token.lastElementChild?.replaceChildren(...tokenParts(figure));
    if (!end) return;

    // Those who still share a square have no room beside it, so they shrink to fit inside.
    const across = Math.ceil(Math.sqrt(crowd.length));
    const [row, column] = [Math.floor(crowd.indexOf(move) / across), crowd.indexOf(move) % across];
    const [x, y] = [end.x - 0.5 + (column + 0.5) / across, end.y - 0.5 + (row + 0.5) / across];
    token.style.transform = `translate(${x}px, ${y}px) scale(${1 / across})`;
    if (walks && walk.length > 1) {
      const steps = points.map((point, at) => ({
        transform: point ? `translate(${point.x}px, ${point.y}px) scale(1)` : "scale(0)",
        easing: touch(walk[at], walk[at + 1] ?? walk[at]) ? "linear" : "step-end",
      }));
      token.animate([...steps.slice(0, -1), { transform: token.style.transform }], WALK_MS);
    }
  }
}
