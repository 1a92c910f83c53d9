// The heat map: where the party is first Found, or where it walks.

import { choices, fill, html, svg } from "../common/dom.js";
import { percent } from "../common/figures.js";
import { plate } from "./canvas.js";

/** @import {Editor} from "../editor.js" */
/** @import {Figures, Odds} from "../odds.js" */

const LEAST_SHOWN = 0.005;
const MOST_PLATES = 12;

/** @param {Editor} editor @param {Odds} odds */
export function setUpHeat({ dungeon, canvas, layers }, odds) {
  let kind = "found";

  /** @param {Figures} figures */
  function shares({ places }) {
    const worst = places.filter(({ share }) => share >= LEAST_SHOWN).slice(0, MOST_PLATES);
    return worst.map(({ area, share }) => {
      const { level, box, middle, room } = dungeon.chart.value.areas[area];
      const x = room ? box.x + box.width / 2 : middle.x + 0.5;
      const y = room ? box.y + box.height : middle.y + 1;
      return level === canvas.level.value && plate({ x, y }, percent(share), "danger");
    });
  }

  function draw() {
    const { status, figures } = odds.reading.value;
    const shown = status === "current" ? figures : null;
    /** @param {Figures["found"]} squares */
    const here = (squares) => squares.filter(([level]) => level === canvas.level.value);
    const glows = here(shown && kind === "found" ? shown.found : []).map(([, x, y, weight]) =>
      svg("circle", {
        cx: x + 0.5,
        cy: y + 0.5,
        r: 0.7 + 1.1 * weight,
        opacity: 0.3 + 0.7 * weight,
      }),
    );
    const steps = here(shown && kind !== "none" ? shown.trodden : []).map(([, x, y, weight]) =>
      svg("circle", {
        class: "step",
        cx: x + 0.5,
        cy: y + 0.5,
        r: (kind === "found" ? 0.11 : 0.3) * weight,
      }),
    );
    fill(layers.heat, glow(), ...steps, ...glows);
    fill(layers.shares, ...(shown && kind === "found" ? shares(shown) : []));
  }

  /** @type {[string, string][]} */
  const kinds = [
    ["found", "First Found"],
    ["trodden", "Footsteps"],
    ["none", "Plain"],
  ];
  const row = choices("Show on the map", kinds, kind, (chosen) => {
    kind = chosen;
    draw();
  });
  canvas.levelBar.after(html("div", { class: "floating heat-choice" }, row));
  odds.reading.watch(draw);
  canvas.level.watch(draw);
}

function glow() {
  const stops = [0, 0.45, 1].map((offset) => svg("stop", { offset }));
  return svg("radialGradient", { id: "glow" }, ...stops);
}
