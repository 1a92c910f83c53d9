// One run, played out on the map a minute at a time.

import { BADGES, Tokens } from "../../../drawing/static/tokens.js";
import { button, fill, html } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { Job } from "./job.js";

/** @import {Replay} from "board-api" */
/** @import {Editor} from "../editor.js" */
/** @import {Tabs} from "./tabs.js" */

const MINUTE_MS = 1300;

/** @param {Editor} editor @param {Tabs} tabs */
export function replayTab(editor, tabs) {
  const player = new Player(editor);
  const job = new Job(editor, "replays", (replays) => player.offer(replays));
  let loaded = "";

  // It has the map only while its tab is open and no tool is in hand, but it keeps its place.
  function update() {
    const { content, ready } = editor.dungeon.state.value;
    const isOpen = tabs.current.value === "Replay" && !editor.selected.value;
    if (loaded !== content) player.close();
    player.setShown(isOpen && !editor.tool.value);
    if (loaded !== content) loaded = "";
    if (!isOpen || !ready || loaded) return;
    loaded = content;
    job.start({});
  }
  tabs.current.watch((name) => name === "Replay" && editor.tool.set(null));
  job.node.addEventListener("pointerdown", () => editor.tool.value && editor.tool.set(null));
  for (const part of [tabs.current, editor.selected, editor.tool, editor.dungeon.state]) {
    part.watch(update);
  }
  return html("div", { class: "replays" }, job.node);
}

function key() {
  const marks = Object.entries(BADGES).map(([state, badge]) =>
    html("span", {}, html("b", {}, badge), ` ${state}`),
  );
  const words = "Discs are the party, and shields are guards. The line is the way they came.";
  return html("div", { class: "replay-key" }, html("p", {}, words), ...marks);
}

class Player {
  #minute = 0;
  #timer = 0;
  #isShown = false;
  /** @type {Tokens | null} */
  #tokens = null;
  #slider = html("input", {
    type: "range",
    "aria-label": "Minute",
    input: () => this.#stopAt(this.#slider.valueAsNumber),
  });
  #play = button("", () => (this.#timer ? this.#pause() : this.#start()), { class: "primary" });
  #story = html("div", { class: "story" });

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.canvas.level.watch(() => this.#tokens?.show(this.#minute, false));
  }

  /** Loads the first, and returns the controls. @param {Replay[]} replays */
  offer(replays) {
    const change = () => this.#load(replays[menu.selectedIndex]);
    const menu = html("select", { "aria-label": "Which run", change });
    menu.append(...replays.map(({ title }) => new Option(title)));
    /** @param {"back" | "next"} sign @param {string} label @param {number} by */
    const step = (sign, label, by) =>
      button(icon(sign), () => this.#stopAt(this.#minute + by), { "aria-label": label });
    const steps = [step("back", "A minute back", -1), this.#slider, step("next", "A minute on", 1)];
    change();
    return [menu, html("div", { class: "player" }, this.#play, ...steps), this.#story, key()];
  }

  close() {
    this.#pause();
    this.#tokens = null;
    fill(this.editor.layers.replay);
  }

  /** @param {boolean} isShown */
  setShown(isShown) {
    this.#isShown = isShown;
    if (!isShown) this.#pause();
    this.editor.canvas.root.classList.toggle("replaying", isShown && !!this.#tokens);
  }

  get #frames() {
    return this.#tokens?.recording.frames ?? [];
  }

  /** @param {Replay} replay */
  #load(replay) {
    const { canvas, layers } = this.editor;
    this.#tokens = new Tokens(layers.replay, replay, ([level, x, y]) =>
      level === canvas.level.value ? { x: x + 0.5, y: y + 0.5 } : null,
    );
    this.#slider.max = String(replay.frames.length - 1);
    this.setShown(this.#isShown);
    this.#stopAt(0);
  }

  #start() {
    const advance = () => {
      this.#show(this.#minute + 1);
      if (this.#minute === this.#frames.length - 1) this.#pause();
    };
    if (this.#minute === this.#frames.length - 1) this.#show(0);
    this.#timer = setInterval(advance, MINUTE_MS);
    this.#label("pause", "Pause");
    advance();
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#label("play", "Play");
  }

  /** @param {"play" | "pause"} sign @param {string} words */
  #label(sign, words) {
    fill(this.#play, icon(sign));
    this.#play.ariaLabel = words;
  }

  /** @param {number} minute */
  #stopAt(minute) {
    this.#pause();
    this.#show(minute);
  }

  /** @param {number} minute */
  #show(minute) {
    const frame = this.#frames[minute];
    if (!frame || !this.#tokens) return;
    const walks = minute === this.#minute + 1 && !matchMedia("(prefers-reduced-motion)").matches;
    this.#minute = this.#slider.valueAsNumber = minute;
    const figures = this.#tokens.show(minute, walks);
    const square = frame.found[0] ?? figures[frame.follow].walk.at(-1);
    if (square && this.#isShown)
      this.editor.canvas.reveal({ level: square[0], x: square[1], y: square[2] });

    /** @param {[string, string]} line */
    const paragraph = ([kind, words]) => html("p", { class: kind }, words);
    const rolls = frame.lines.filter(([kind]) => kind === "roll");
    fill(
      this.#story,
      html("h3", {}, `Minute ${minute} of ${this.#frames.length - 1}`),
      ...frame.lines.filter((line) => !rolls.includes(line)).map(paragraph),
      ...rolls.map(paragraph),
    );
  }
}
