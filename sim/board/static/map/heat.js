// What is shown over the floor: where things go wrong, where the party walks, or just the light.

import { fill, html, svg } from "../common/dom.js";
import { percent } from "../common/figures.js";
import { plate } from "./canvas.js";
import { centreOf, covers, distance, isNear, walkPath } from "./grid.js";

/** @import {Area, Figures, Heat, Point} from "board-api" */
/** @import {Editor} from "../editor.js" */
/** @import {Odds} from "../odds.js" */

const LEAST_SHOWN = 0.01;
const MOST_PLATES = 8;
const PLATE_CLEARANCE = { x: 34, y: 25 }; // pixels, from its middle to that of a token, a door or a plate
const HALF_A_PLATE = { x: 18, y: 10 }; // pixels, as are the next two
const PLATE_STEP = 9; // between the places that are tried
const OVERHANG = 30; // how far a plate moves to get one more corner on its floor
const PLATE_STEPS = 8; // each way
const LAYERS = {
  found: "First Found",
  alarm: "First alarm",
  plan: "The party's plan",
  trodden: "Footsteps",
  light: "Light",
};

/** @param {Editor} editor @param {Odds} odds */
export function setUpHeat({ dungeon, canvas, layers }, odds) {
  const key = html("p", { class: "map-key" });
  const picker = html("select", { "aria-label": "Show on the map", change: draw });
  picker.append(...Object.entries(LAYERS).map(([value, label]) => new Option(label, value)));

  /** A share for each of the worst areas, where it hides no token, door or name. @param {Heat} heat */
  function plates({ areas, squares }) {
    const level = canvas.level.value;
    const { square } = canvas.viewport;
    const tokens = dungeon.state.value.tokens.filter(({ at }) => at.level === level);
    const doors = dungeon.floor.value.doors.filter((it) => it.level === level);
    const taken = [...tokens.map(({ at }) => centreOf(at)), ...doors.map((it) => it.centre)];
    taken.push(
      ...tokens
        .filter((it) => it.label)
        .map(({ at }) => ({ x: at.x + 0.5, y: at.y + 0.5 + 20 / square })),
    );
    const names = canvas.nameBoxes();
    const margin = { x: HALF_A_PLATE.x / square, y: HALF_A_PLATE.y / square };
    /** @param {Point} point */
    const isFree = ({ x, y }) =>
      !names.some((box) => isNear({ x, y }, box, margin)) &&
      taken.every(
        (it) =>
          Math.abs(it.x - x) * square > PLATE_CLEARANCE.x ||
          Math.abs(it.y - y) * square > PLATE_CLEARANCE.y,
      );
    const worst = areas.filter(({ share }) => share >= LEAST_SHOWN).slice(0, MOST_PLATES);
    return worst.map(({ area, share }) => {
      const own = dungeon.floor.value.areas[area];
      const places = own.level === level ? platePlaces(own, worstOf(own, squares), square) : [];
      const point = places.find(isFree) ?? places.at(0);
      if (point) taken.push(point);
      return point && plate(point, percent(share), "danger");
    });
  }

  /** @param {Heat["squares"]} squares @param {(weight: number) => import("../common/dom.js").Attributes} look */
  function dots(squares, look) {
    const here = squares.filter(([level]) => level === canvas.level.value);
    return here.map(([, x, y, weight]) =>
      svg("circle", { cx: x + 0.5, cy: y + 0.5, ...look(weight) }),
    );
  }

  /** @param {Figures} figures */
  function planLines({ plan }) {
    return plan.walks.map((walk) =>
      svg("path", { class: "plan", d: walkPath(walk, canvas.level.value) }),
    );
  }

  /** @param {Heat} heat @param {string} words */
  function showHeat(heat, words) {
    const glows = dots(heat.squares, (it) => ({ r: 0.6 + 1.1 * it, opacity: 0.15 + 0.85 * it }));
    layers.heat.append(glow(), ...glows);
    fill(layers.shares, ...plates(heat));
    fill(key, glows.length ? `${words}, as a share of all runs` : "");
  }

  function draw() {
    const { status, figures } = odds.reading.value;
    for (const part of [layers.heat, layers.shares, key]) fill(part);
    canvas.root.dataset.layer = picker.value;
    if (picker.value === "light") return fill(key, ...lightKey(dungeon.floor.value.lights));
    if (status !== "current" || !figures) return;
    if (picker.value === "trodden") {
      fill(layers.heat, ...dots(figures.trodden, (it) => ({ class: "step", r: 0.3 * it })));
      return fill(key, "The larger the dot, the more often it is trodden");
    }
    fill(layers.heat, ...planLines(figures));
    if (picker.value === "found") return showHeat(figures.found, "Where the party is first Found");
    if (picker.value === "alarm") return showHeat(figures.alarm, "Where the alarm first goes up");
    fill(
      key,
      figures.plan.walks.length
        ? "The way that the party means to go"
        : "The party has no plan, since it has to explore",
    );
  }

  canvas.levelBar.after(html("div", { class: "floating heat-choice" }, key, picker));
  let aim = "unseen";
  odds.reading.watch(({ figures }) => {
    // The glow follows the aim, unless something else has been chosen.
    if (figures && picker.value === glowFor(aim)) picker.value = glowFor(figures.aim);
    aim = figures?.aim ?? aim;
    draw();
  });
  canvas.level.watch(draw);
}

/** The square of an area that glows most, or else its middle. @param {Area} area @param {Heat["squares"]} squares */
function worstOf({ level, strips, middle }, squares) {
  const own = squares.filter(([at, x, y]) => at === level && covers(strips, { x, y }));
  const [worst] = own.sort((a, b) => b[3] - a[3]);
  return worst ? { x: worst[1], y: worst[2] } : middle;
}

/** Where an area's plate may go: on its own floor, nearest a square first, and else just off it. @param {Area} area @param {Point} near @param {number} square in pixels */
function platePlaces({ strips }, near, square) {
  const centre = centreOf(near);
  const steps = Array.from(
    { length: 2 * PLATE_STEPS + 1 },
    (_, it) => ((it - PLATE_STEPS) * PLATE_STEP) / square,
  );
  const points = steps.flatMap((down) =>
    steps.map((across) => ({ x: centre.x + across, y: centre.y + down })),
  );
  /** How many of a plate's corners are off the floor. @param {Point} point */
  const overhang = ({ x, y }) =>
    [-1, 1]
      .flatMap((east) =>
        [-1, 1].map((south) => ({
          x: Math.floor(x + (east * HALF_A_PLATE.x) / square),
          y: Math.floor(y + (south * HALF_A_PLATE.y) / square),
        })),
      )
      .filter((corner) => !covers(strips, corner)).length;
  const ranked = points.map((point) => ({
    point,
    fault: overhang(point) * OVERHANG + distance(point, centre) * square,
  }));
  return ranked.sort((a, b) => a.fault - b.fault).map(({ point }) => point);
}

/** @param {string} aim */
const glowFor = (aim) => (aim === "unseen" ? "found" : "alarm");

function glow() {
  const stops = [0, 0.45, 1].map((offset) => svg("stop", { offset }));
  return svg("radialGradient", { id: "glow" }, ...stops);
}

/** @param {Record<string, string>} lights */
function lightKey(lights) {
  return Object.entries(lights).flatMap(([word, colour]) => [
    html("span", { class: "swatch", style: `background:${colour}` }),
    word,
  ]);
}
