// A solo game. The page knows no rules: every click is a command, as the terminal would take it.

import { button, byId, fill, html } from "../common/dom.js";
import { ask } from "../common/server.js";
import { GameMap } from "./game_map.js";
import { askAboutGuard, askForRuling } from "./questions.js";
import { turnPanel } from "./turn_panel.js";

/** @import {Floor} from "./game_map.js" */
/** @import {Turn} from "./turn_panel.js" */
/**
 * @typedef {object} View
 * @property {{text: string, style: string}[]} lines
 * @property {Turn | null} turn
 * @property {Floor | null} floor
 * @property {string} dieWanted
 * @property {boolean} isOver
 * @property {string} request
 */

const address = `games/${encodeURIComponent(new URLSearchParams(location.search).get("game") ?? "")}`;
const typed = /** @type {HTMLInputElement} */ (byId("typed"));
const map = new GameMap(byId("map"), {
  send,
  preview: (text, hurried) => ask(`${address}/preview`, { text, hurried }),
  pickGuard: (name, square) => askAboutGuard(name, square, send),
});
const tools = [
  button("Undo", () => send("undo")),
  button("Make a ruling", () => askForRuling(send)),
  button("Journal", () => open(`${address}/journal`)),
  button("Stop for now", () => send("quit")),
];
let file = "";

/** A click that comes while another is being played was aimed at a turn that has passed. @param {string} text */
async function send(text) {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  try {
    show(await ask(`${address}/command`, { text }), text);
  } finally {
    document.body.ariaBusy = "false";
  }
}

/** @param {View} view @param {string} command */
function show(view, command) {
  tell(view.lines, command);
  if (view.floor) map.show(view.floor, view.turn, view.isOver || view.request === "map");
  if (view.turn) showTurn(view.turn);
  fill(byId("prompt"), view.dieWanted || "Command");
  typed.placeholder = view.dieWanted ? "Your roll, or nothing to have it rolled" : "such as: help";
  document.body.classList.toggle("rolling", Boolean(view.dieWanted));
  byId("turn").inert = Boolean(view.dieWanted);
  if (view.dieWanted) typed.focus();
  if (view.isOver) end(button("Play again", playAgain, { class: "primary" }));
  else if (view.request === "quit") {
    const command = html("code", {}, `footpad play --resume "${file}"`);
    end(html("p", {}, "Saved. To go on in the terminal, or with --board here: ", command));
  }
}

/** @param {View["lines"]} lines @param {string} command */
function tell(lines, command) {
  if (!lines.length) return;
  const paragraphs = lines.map(({ text, style }) => html("p", { class: style }, text));
  const passage = html("div", {}, command && html("small", {}, `› ${command}`), ...paragraphs);
  byId("story").append(passage);
  const block = lines[0].style === "heading" ? "end" : "start"; // a recap is read for its end
  requestAnimationFrame(() => passage.scrollIntoView({ block }));
}

/** @param {Turn} turn */
function showTurn(turn) {
  const limit = turn.minute + turn.minutesLeft;
  const meter = html("meter", {
    max: limit,
    low: limit / 5,
    optimum: limit,
    value: turn.minutesLeft,
  });
  fill(byId("clock"), html("b", {}, `Minute ${turn.minute}`), meter, `${turn.minutesLeft} left`);
  const hadFocus = byId("turn").contains(document.activeElement);
  fill(byId("turn"), ...turnPanel(turn, send, (way) => map.preview(way)));
  if (hadFocus) byId("turn").querySelector("button")?.focus({ preventScroll: true });
  document.body.classList.toggle("found", turn.isFound);
}

/** @param {Node} last */
function end(last) {
  document.body.classList.add("ended");
  fill(byId("turn"), last);
  byId("turn").inert = false;
  for (const tool of tools) tool.disabled = tool.textContent !== "Journal";
}

async function playAgain() {
  fill(byId("turn"), html("p", { role: "status" }, "Setting the scene…"));
  location.search = `game=${(await ask(`${address}/another`, {})).game}`;
}

byId("header").append(...tools);
byId("typing").addEventListener("submit", (event) => {
  event.preventDefault();
  send(typed.value);
  typed.value = "";
});

const opening = await ask(address);
file = opening.file;
document.title = `${opening.title} · Footpad`;
fill(byId("title"), opening.title);
fill(byId("saved"), `Saved in ${file}`);
show(opening, "");
