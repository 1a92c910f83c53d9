// Plays back recorded runs. It knows no rules: a frame says who moved where, and what to print.

const MINUTE_MS = 1500;
const WALK_MS = 800;
const SMALLEST_SQUARE = 15; // pixels; on a map that would have smaller ones, the view follows
const BADGES = {
  suspicious: "?",
  found: "!",
  "high alert": "!",
  chasing: "!!",
  asleep: "z",
  caught: "×",
  down: "×",
};

/** Each figure as it is after a minute, with the points of its walk in that minute and before. */
function figuresAt(frames, minute) {
  const figures = [];
  frames.slice(0, minute + 1).forEach(({ moves }, when) => {
    for (const [number, state, ...cells] of moves) {
      const points = [];
      for (let at = 0; at < cells.length; at += 2) points.push([cells[at] + 0.5, cells[at + 1] + 0.5]);
      const trail = figures[number]?.trail ?? [];
      trail.push(...points);
      figures[number] = { state, trail, walk: when === minute ? points : points.slice(-1) };
    }
  });
  return figures;
}

/** How far each figure stands from the middle of its square, so that none hides another. */
function elbowRoom(figures, size) {
  const crowds = new Map();
  for (const figure of figures) {
    const square = String(figure.walk.at(-1));
    crowds.set(square, [...(crowds.get(square) ?? []), figure]);
  }
  return figures.map((figure) => {
    const crowd = crowds.get(String(figure.walk.at(-1)));
    const angle = (2 * Math.PI * crowd.indexOf(figure)) / crowd.length + Math.PI;
    const radius = crowd.length > 1 ? size * Math.min(0.2 + 0.07 * crowd.length, 0.8) : 0;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** A line of the story, with the numbers that were rolled set as dice. */
function storyLine([kind, text]) {
  const parts = text.split(/(d\d+ rolls (?:a natural )?|, roll )(\d+)(?:\+(\d+))?/);
  const isDie = (at) => at % 4 >= 2;
  const pieces = parts.flatMap((part, at) => {
    if (part === undefined) return [];
    return isDie(at) ? [at % 4 === 3 ? "+" : "", element("b", [part], "die")] : [part];
  });
  return element("p", pieces, kind);
}

/** What happened comes first, since a busy minute has more rolls than fit. */
function tellMinute(minute, lines) {
  const rolls = lines.filter(([kind]) => kind === "roll");
  one("#story").replaceChildren(
    element("h3", [minute ? `Minute ${minute}` : "The start"]),
    ...lines.filter((line) => !rolls.includes(line)).map(storyLine),
    ...(rolls.length ? [element("h4", ["The dice"]), ...rolls.map(storyLine)] : []),
  );
  one("#story").scrollTop = 0;
}

class Player {
  constructor() {
    this.viewport = new Viewport(one("#replays .viewport"));
    this.slider = one("#minute");
    this.tokens = all("#replays [data-number]").sort((a, b) => a.dataset.number - b.dataset.number);
    this.sneakers = all("#replays .sneaker").length;
    this.timer = null;
    this.viewport.zoomBy(SMALLEST_SQUARE / this.viewport.fittedSquare);

    one("#play").addEventListener("click", () => (this.timer ? this.pause() : this.play()));
    one("#back").addEventListener("click", () => this.stopAt(this.minute - 1));
    one("#step").addEventListener("click", () => this.stopAt(this.minute + 1));
    this.slider.addEventListener("input", () => this.stopAt(this.slider.valueAsNumber));
    addEventListener("resize", () => this.follow("instant"));
    onChoice("replay", (number) => this.load(data.replays[number]));
  }

  load(replay) {
    this.frames = replay.frames;
    this.last = this.slider.max = replay.frames.length - 1;
    one("#replay-command code").textContent = replay.command;
    this.stopAt(0);
  }

  play() {
    const advance = () => {
      this.show(this.minute + 1);
      if (this.minute === this.last) this.pause();
    };
    if (this.minute === this.last) this.show(0);
    this.timer = setInterval(advance, MINUTE_MS);
    one("#play").textContent = "Pause";
    advance();
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    one("#play").textContent = "Play";
  }

  stopAt(minute) {
    this.pause();
    if (minute >= 0 && minute <= this.last) this.show(minute);
  }

  show(minute) {
    const walks = minute === this.minute + 1 && !matchMedia("(prefers-reduced-motion)").matches;
    this.minute = this.slider.value = minute;
    one("#clock").textContent = `Minute ${minute} of ${this.last}`;
    one("#back").setAttribute("aria-disabled", minute === 0);
    one("#step").setAttribute("aria-disabled", minute === this.last);
    tellMinute(minute, this.frames[minute].lines);

    const figures = figuresAt(this.frames, minute);
    const offsets = elbowRoom(figures, one("#sentries").dataset.size);
    figures.forEach((figure, number) => this.move(this.tokens[number], figure, offsets[number], walks));
    const party = figures.slice(0, this.sneakers);
    one("#trail").setAttribute("d", party.map(({ trail }) => `M${trail.join(" ")}`).join(""));
    this.followed = party.find(({ state }) => state === "hidden" || state === "found") ?? party[0];
    this.follow(walks ? "smooth" : "instant");
  }

  follow(behavior) {
    this.viewport.lookAt(...this.followed.walk.at(-1), behavior);
  }

  move(token, { state, walk }, [across, down], walks) {
    const places = walk.map(([x, y]) => `translate(${x + across}px, ${y + down}px)`);
    for (const animation of token.getAnimations()) animation.cancel();
    token.style.transform = places.at(-1);
    if (walks && places.length > 1) token.animate({ transform: places }, WALK_MS);
    token.dataset.state = state;
    one(".badge", token).textContent = BADGES[state] ?? "";
  }
}

new Player();
