// What the editor's parts share: the dungeon, the map, the selection and the tool in hand.

import { edgePath } from "../../drawing/static/edges.js";
import { button, fill, svg } from "./common/dom.js";
import { say } from "./common/notices.js";
import { Observable } from "./common/observable.js";
import { MapCanvas } from "./map/canvas.js";
import { MapInput } from "./map/input.js";
import { isSamePath } from "./paths.js";

/** @import {Gesture, State} from "board-api" */
/** @import {Dungeon} from "./dungeon.js" */
/** @import {Path} from "./paths.js" */
/**
 * @typedef {import("./map/input.js").Actions & {
 *   name: string, hint: string, options?: import("./common/dom.js").Child[], reset?: () => void,
 *   isForSelection?: boolean
 * }} Tool
 */

export class Editor {
  selected = new Observable(/** @type {Path | null} */ (null));
  /** The tool in hand. With none, things are selected and moved. */
  tool = new Observable(/** @type {Tool | null} */ (null));
  /** @type {Tool} */
  usualTool = { name: "select", hint: "" };
  /** Counts the user's own selections, so that a late answer never overrules one. */
  #picks = 0;
  #reordered = 0;
  #unsay = () => {};

  /** @param {Dungeon} dungeon @param {HTMLElement} root */
  constructor(dungeon, root) {
    this.dungeon = dungeon;
    const canvas = new MapCanvas(root);
    this.canvas = canvas;
    this.layers = {
      below: canvas.floorLayer("below"),
      heat: canvas.floorLayer("heat"),
      tints: canvas.floorLayer("tints"),
      senses: canvas.floorLayer("senses"),
      rounds: canvas.floorLayer("rounds"),
      selection: canvas.floorLayer("selection"),
      shares: canvas.layer("shares"),
      tokens: canvas.layer("tokens"),
      handles: canvas.layer("handles"),
      pointed: canvas.layer("pointed"),
      replay: canvas.layer("replay"),
      whatIf: canvas.layer("what-if"),
      sketch: canvas.layer("sketch"),
      held: canvas.layer("held"),
    };
    this.input = new MapInput(canvas, () => this.tool.value ?? this.usualTool);
    dungeon.state.watch((state) => this.#keepSelection(state));
    dungeon.watchContent((state) => this.#tellSideEffects(state));
    dungeon.floor.watch((floor) => canvas.show(floor.levels, dungeon.address));
    canvas.level.watch((level) => this.#showBelow(level));
    this.tool.watch((tool) => {
      tool?.reset?.();
      this.input.letGo();
      this.layers.sketch.replaceChildren();
    });
  }

  get selectedToken() {
    return this.dungeon.state.value.tokens.find((it) => isSamePath(it.path, this.selected.value));
  }

  get selectedArea() {
    return this.dungeon.floor.value.areas.find((it) => isSamePath(it.path, this.selected.value));
  }

  get selectedDoor() {
    return this.dungeon.floor.value.doors.find((it) => isSamePath(it.path, this.selected.value));
  }

  /** @param {Path | null} path */
  select(path) {
    this.#picks++;
    if (this.tool.value?.isForSelection) this.tool.set(null);
    this.selected.set(path);
  }

  /** Selects what a gesture makes. Its sketch stays until the real thing comes. @param {Gesture} gesture */
  async make(gesture) {
    const [sketch, picks] = [[...this.layers.sketch.children], this.#picks];
    try {
      const state = await this.dungeon.edit(gesture);
      if (state.made && picks === this.#picks) this.selected.set(state.made);
      return state;
    } finally {
      for (const part of sketch) part.remove();
    }
  }

  /** Removes what is selected. A stop's guard is then selected, to keep its round in view. */
  async removeSelected() {
    const path = this.selected.value;
    if (!path) return;
    this.select(null);
    const picks = this.#picks;
    /** @type {Path | null} */
    let next = path;
    try {
      await this.dungeon.edit({ do: "remove", path });
      next = path[2] === "patrol" ? path.slice(0, 2) : null;
    } finally {
      if (next && picks === this.#picks) this.selected.set(this.dungeon.renames.follow(next));
    }
  }

  /** Selects a thing, and brings it into view. @param {Path} path */
  show(path) {
    this.select(path);
    const { selectedArea: area, selectedDoor: door } = this;
    const middle = area ?? (door && { level: door.level, middle: door.centre });
    const spot = this.selectedToken?.at ?? (middle && { level: middle.level, ...middle.middle });
    if (!spot) return;
    this.canvas.reveal(spot);
    this.input.pointAt({ level: spot.level, x: Math.floor(spot.x), y: Math.floor(spot.y) });
  }

  /** Says what the last edit did, with a button that takes it back, until the next. @param {string} words */
  offerUndo(words) {
    const undo = button("Undo", () => this.dungeon.send("undo"));
    this.#unsay = say(words, undo);
  }

  /** Calls a function now, and whenever what it draws on the map may have changed. @param {() => void} draw */
  keepDrawn(draw) {
    for (const part of [this.dungeon.state, this.canvas.level, this.selected]) part.watch(draw);
  }

  /** Follows a renaming, and lets go of a number that may now mean something else. @param {State} state */
  #keepSelection({ reordered, renamed }) {
    const path = this.selected.value;
    const isRenumbered = reordered !== this.#reordered;
    this.#reordered = reordered;
    if (!path) return;
    if (isRenumbered && path.some((part) => typeof part === "number")) this.selected.set(null);
    else if (renamed) this.selected.set(this.dungeon.renames.follow(path));
  }

  /** @param {State} state */
  #tellSideEffects({ sideEffects }) {
    this.#unsay();
    if (sideEffects) this.offerUndo(sideEffects);
  }

  /** Draws a faint outline of the level underneath, to build on. @param {number} level */
  #showBelow(level) {
    const under = this.dungeon.floor.value.areas.filter((area) => area.level === level - 1);
    fill(this.layers.below, svg("path", { d: edgePath(under.flatMap(({ strips }) => strips)) }));
  }
}
