// Plays back recorded runs, with the story of each minute.

import { Tokens, WALK_MS } from "../../drawing/static/tokens.js";
import { all, choices, data, element, onClick, one, remember } from "./page.js";
import { zoomable } from "./zoom.js";

/** @typedef {import("../../drawing/static/tokens.js").Square} Square */

const MINUTE_MS = 1500;
const SMALLEST_SQUARE = 25; // pixels; on a map that would have smaller ones, the view follows

/** @type {import("board-api").Replay[]} */
const replays = data.replays;

/** @param {Square} square */
function locate([level, x, y]) {
  const [across, down] = data.level_offsets[level];
  return { x: x + across + 0.5, y: y + down + 0.5 };
}

/** A line of the story, with the numbers that were rolled set as dice. @param {string[]} line */
function storyLine([kind, text]) {
  const parts = text.split(/(d\d+ rolls (?:a natural )?|, roll )(\d+)(?:\+(\d+))?/);
  const pieces = parts.flatMap((part, at) => {
    if (part === undefined) return [];
    const isDie = at % 4 >= 2;
    return isDie ? [at % 4 === 3 ? "+" : "", element("b", [part], "die")] : [part];
  });
  return element("p", pieces, kind);
}

/**
 * What happened comes first, since a busy minute has more rolls than fit.
 * @param {number} minute @param {string[][]} lines
 */
function tellMinute(minute, lines) {
  const rolls = lines.filter(([kind]) => kind === "roll");
  const story = one("#story", HTMLElement);
  story.replaceChildren(
    element("h3", [minute ? `Minute ${minute}` : "The start"]),
    ...lines.filter((line) => !rolls.includes(line)).map(storyLine),
    ...(rolls.length ? [element("h4", ["The dice"]), ...rolls.map(storyLine)] : []),
  );
  story.scrollTop = 0;
}

class Player {
  menu = one("#run", HTMLSelectElement);
  slider = one("#minute", HTMLInputElement);
  followed = { x: 0, y: 0 };
  viewport = zoomable("#replays", () => this.followed);
  tokens = this.load(replays[choices.run] ? choices.run : 0);
  /** @type {import("board-api").Move[]} */
  figures = [];
  minute = 0;
  timer = 0;
  closeUp = 0; // the side of a square to go back to, if the view has drawn back

  constructor() {
    this.viewport.addEventListener("change", () => this.nameFigures());
    this.viewport.zoomBy(SMALLEST_SQUARE / this.viewport.square);
    this.stopAt(Math.min(choices.minute ?? 0, this.last));
    onClick("#play", () => (this.timer ? this.pause() : this.play()));
    onClick("#back", () => this.stopAt(this.minute - 1));
    onClick("#step", () => this.stopAt(this.minute + 1));
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    this.menu.addEventListener("change", () => {
      this.tokens = this.load(this.menu.selectedIndex);
      this.stopAt(0);
    });
  }

  get frames() {
    return this.tokens.recording.frames;
  }

  get last() {
    return this.frames.length - 1;
  }

  /** @param {number} number */
  load(number) {
    const replay = replays[number];
    this.menu.selectedIndex = number;
    this.slider.max = `${replay.frames.length - 1}`;
    const ticks = replay.frames.flatMap(({ found }, at) =>
      found.length ? new Option("", `${at}`) : [],
    );
    one("#found-minutes", HTMLDataListElement).replaceChildren(...ticks);
    one("#replay-command code", HTMLElement).textContent = replay.command;
    return new Tokens(one("#tokens", SVGGElement), replay, locate);
  }

  play() {
    const advance = () => {
      this.show(this.minute + 1);
      if (this.minute === this.last || this.frames[this.minute].found.length) this.pause();
    };
    if (this.minute === this.last) this.show(0);
    this.timer = setInterval(advance, MINUTE_MS);
    one("#play", HTMLElement).textContent = "Pause";
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    const midway = this.minute < this.last && this.frames[this.minute]?.found.length;
    one("#play", HTMLElement).textContent = midway ? "Go on" : "Play";
  }

  /** @param {number} minute */
  stopAt(minute) {
    if (minute >= 0 && minute <= this.last) this.show(minute);
    this.pause();
  }

  /** @param {number} minute */
  show(minute) {
    const walks = minute === this.minute + 1 && !matchMedia("(prefers-reduced-motion)").matches;
    const frame = this.frames[minute];
    this.minute = minute;
    this.slider.value = `${minute}`;
    remember({ run: this.menu.selectedIndex, minute });
    one("#clock", HTMLElement).textContent = `Minute ${minute} of ${this.last}`;
    one("#back", HTMLElement).ariaDisabled = `${minute === 0}`;
    one("#step", HTMLElement).ariaDisabled = `${minute === this.last}`;
    tellMinute(minute, frame.lines);

    this.figures = this.tokens.show(minute, walks);
    const square = frame.found[0] ?? this.figures[frame.follow].walk.at(-1);
    if (square) this.followed = locate(square);
    if (this.closeUp) this.viewport.zoomBy(this.closeUp / this.viewport.square);
    this.closeUp = 0;
    if (frame.found.length) this.showBoth(this.followed, locate(frame.finders[0]));
    else this.viewport.lookAt(this.followed, walks ? WALK_MS : 0);
  }

  /**
   * For one minute, it draws back as far as it must to take in a sneaker and its finder.
   * @param {{x: number, y: number}} sneaker @param {{x: number, y: number}} finder
   */
  showBoth(sneaker, finder) {
    const [x, y] = [Math.min(sneaker.x, finder.x) - 3, Math.min(sneaker.y, finder.y) - 3];
    const [width, height] = [
      Math.abs(sneaker.x - finder.x) + 6,
      Math.abs(sneaker.y - finder.y) + 6,
    ];
    this.closeUp = this.viewport.square;
    this.viewport.fit({ x, y, width, height });
    this.viewport.zoomBy(Math.min(this.closeUp / this.viewport.square, 1));
  }

  /** Says who the letters in sight are, and how they stand. Those off the map are named too. */
  nameFigures() {
    for (const entry of all("#cast [data-figures]")) {
      const numbers = (entry.getAttribute("data-figures") ?? "").split(" ").map(Number);
      const shown = numbers
        .flatMap((number) => this.figures[number] ?? [])
        .filter(({ walk, state }) => {
          const square = walk.at(-1);
          return square ? this.viewport.shows(locate(square)) : state === "away";
        });
      const states = new Set(shown.flatMap(({ state, doing }) => [state, doing]));
      for (const usual of ["", "normal"]) states.delete(usual);
      entry.textContent = [...states].join(", ");
      entry.parentElement?.classList.toggle("off", !shown.length);
    }
  }
}

new Player();
