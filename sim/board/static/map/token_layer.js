// The tokens on the map, the guards' rounds, and the mark round what is selected.

import { edgePath } from "../../../drawing/static/edges.js";
import { TOKEN_RADIUS } from "../../../drawing/static/token.js";
import { fill, svg } from "../common/dom.js";
import { isSamePath, isWithin } from "../paths.js";
import { movePinned, pinned } from "./canvas.js";
import { centreOf, distance, isNear, isSameSpot, walkPath } from "./grid.js";
import { elbowRoom, token } from "./token.js";

/** @import {Token} from "board-api" */
/** @import {Editor} from "../editor.js" */
/** @import {Point, Touch} from "./grid.js" */

const LEAST_REACH = 16; // pixels, for a finger
const ASIDE = 20; // in a token's units, from another that is on its square

export class TokenLayer {
  /** @type {{item: Token, shift: Point, node: SVGGElement}[]} */
  #drawn = [];
  /** The squares that had tokens after the last edit. @type {Set<string> | null} */
  #taken = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.dungeon.state.watch(() => this.draw());
    editor.canvas.level.watch(() => this.draw());
    editor.keepDrawn(() => this.#markSelection());
    editor.dungeon.watchContent(() => requestAnimationFrame(() => this.#uncoverNames()));
  }

  /** The token under the pointer, and how far off its middle is. @param {Touch} touch */
  at({ exact }) {
    const { tokenScale, viewport } = this.editor.canvas;
    const reach = Math.max((TOKEN_RADIUS + 3) * tokenScale, LEAST_REACH / viewport.square);
    const shown = this.#drawn.filter(({ item }) => this.#isShown(item));
    const near = shown.map(({ item, shift }) => {
      const { x, y } = centreOf(item.at);
      const centre = { x: x + shift.x * tokenScale, y: y + shift.y * tokenScale };
      return { item, away: distance(centre, exact) };
    });
    return near.filter(({ away }) => away <= reach).sort((a, b) => a.away - b.away)[0];
  }

  /** Shows a token held at a point, until the next drawing. @param {Token} item @param {Point} point */
  carry(item, point) {
    const { held } = this.editor.layers;
    this.#drawn.find((it) => it.item === item)?.node.classList.add("lifted");
    if (held.firstChild instanceof SVGElement) movePinned(held.firstChild, point);
    else fill(held, token(item.figure, point));
  }

  draw() {
    const { dungeon, canvas, layers, selected } = this.editor;
    const hadFocus = layers.tokens.contains(document.activeElement);
    const here = dungeon.state.value.tokens.filter(({ at }) => at.level === canvas.level.value);
    const shifts = shiftsOf(here);
    this.#drawn = here.map((item, number) => {
      const shift = shifts[number];
      return { item, shift, node: this.#node(item, shift) };
    });
    fill(layers.tokens, ...this.#drawn.map(({ node }) => node));
    fill(layers.held);
    this.#markSelection();
    const chosen = this.#drawn.find(({ item }) => isSamePath(item.path, selected.value));
    if (hadFocus) (chosen?.node ?? canvas.surface).focus();
  }

  /** @param {Token} item @param {Point} shift */
  #node(item, shift) {
    const node = token(item.figure, centreOf(item.at), shift);
    node.classList.toggle("supplied", item.supplied);
    node.setAttribute("tabindex", "0");
    node.setAttribute("role", "button");
    node.setAttribute("aria-label", item.figure.name);
    node.addEventListener("focus", () => {
      const isByKeyboard = node.matches(":focus-visible");
      if (isByKeyboard && !isSamePath(item.path, this.editor.selected.value)) {
        this.editor.select(item.path);
      }
      if (isByKeyboard) this.editor.canvas.reveal(item.at);
      if (isByKeyboard) this.editor.input.pointAt(item.at);
    });
    if (item.label) node.lastChild?.appendChild(svg("text", { class: "label", y: 25 }, item.label));
    return node;
  }

  /** Has the names of the rooms laid out again, if a token has just been put on one. */
  #uncoverNames() {
    const { dungeon, canvas } = this.editor;
    const before = this.#taken;
    this.#taken = new Set(dungeon.state.value.tokens.map(({ at }) => JSON.stringify(at)));
    const fresh = this.#drawn.filter(({ item }) => before && !before.has(JSON.stringify(item.at)));
    const names = fresh.length ? canvas.nameBoxes() : [];
    const reach = TOKEN_RADIUS * canvas.tokenScale;
    const isCovering = fresh.some(({ item }) =>
      names.some((box) => isNear(centreOf(item.at), box, { x: reach, y: reach })),
    );
    return isCovering && dungeon.reletter();
  }

  /** Whether a token shows. A stop does while its guard is selected, or if it has a pause. @param {Token} item */
  #isShown({ figure, path, label }) {
    return (
      figure.kind !== "stop" || !!label || isWithin(this.editor.selected.value, path.slice(0, 2))
    );
  }

  #markSelection() {
    const { dungeon, canvas, layers, selected, selectedArea } = this.editor;
    const level = canvas.level.value;
    for (const { item, node } of this.#drawn) {
      node.classList.toggle("chosen", isSamePath(item.path, selected.value));
      node.style.display = this.#isShown(item) ? "" : "none";
    }

    const patrols = dungeon.state.value.tokens.filter(({ round }) => round.length);
    const lines = patrols.map(({ path, round }) =>
      svg("path", { d: walkPath(round, level), class: isWithin(selected.value, path) && "chosen" }),
    );
    fill(layers.rounds, ...lines);

    const leaves = dungeon.floor.value.doors.filter(
      (it) => it.level === level && isSamePath(it.path, selected.value),
    );
    fill(
      layers.selection,
      selectedArea?.level === level && svg("path", { d: edgePath(selectedArea.strips) }),
      ...leaves.map(({ centre }) => pinned(centre, "token", {}, svg("circle", { r: 18 }))),
    );
  }
}

/** Gives each token its shift. Those that stand aside shift no other when they appear. @param {Token[]} items */
function shiftsOf(items) {
  const placed = items.filter(({ aside }) => !aside);
  const shifts = elbowRoom(placed.map(({ at }) => at));
  for (const item of items.filter(({ aside }) => aside)) {
    const before = placed.filter(({ at }) => isSameSpot(at, item.at)).length;
    const [radius, angle] = [before ? ASIDE : 0, 1.3 * before];
    shifts.push({ x: radius * Math.cos(angle), y: radius * Math.sin(angle) });
    placed.push(item);
  }
  const byItem = new Map(placed.map((item, number) => [item, shifts[number]]));
  return items.map((item) => byItem.get(item) ?? { x: 0, y: 0 });
}
