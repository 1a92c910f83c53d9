// Changes worth making, a target to tune to, and the ways through.

import { button, choices, fill, html } from "../common/dom.js";
import { percent, points } from "../common/figures.js";
import { icon } from "../common/icons.js";
import { pointsAt } from "../map/pointing.js";
import { Job } from "./job.js";

/** @import {Child} from "../common/dom.js" */
/** @import {Gesture, Suggestion, Suggestions} from "board-api" */
/** @import {Editor} from "../editor.js" */

/** @param {Editor} editor */
export function adviceTab(editor) {
  const { dungeon } = editor;
  /** @param {string} name @param {string} verb */
  const jobOf = (name, verb) => new Job(editor, name, (it) => suggestions(editor, it, verb));
  const [advice, tuning, routes] = [
    jobOf("advice", "Apply"),
    jobOf("tune", "Apply"),
    jobOf("routes", "Go this way"),
  ];
  let keep = dungeon.state.value.kept;
  const targetLabel = html("label", { for: "target" });
  dungeon.state.watch(({ kept, aim }) => {
    // What was found before a mark was made may well change what it marks.
    if (String(kept) !== String(keep)) for (const job of [advice, tuning]) job.clear();
    keep = kept;
    targetLabel.textContent = `${aim.label} in`;
  });

  const target = html("input", {
    id: "target",
    type: "number",
    min: 1,
    max: 99,
    value: 50,
    required: true,
  });
  /** @param {SubmitEvent} event */
  function tune(event) {
    event.preventDefault();
    tuning.start({ target: target.valueAsNumber / 100 });
  }
  const primary = { class: "primary" };
  /** @type {Record<string, Child[]>} */
  const pages = {
    Changes: [
      html("p", { class: "quiet" }, "Footpad tries many small changes, and ranks them."),
      button("Find changes", () => advice.start({}), primary),
      advice.node,
    ],
    Target: [
      html("p", { class: "quiet" }, "Say how hard it should be, and Footpad finds a way there."),
      html(
        "form",
        { class: "target", submit: tune },
        targetLabel,
        target,
        "% of runs",
        html("button", primary, "Tune"),
      ),
      tuning.node,
    ],
    Routes: [
      html("p", { class: "quiet" }, "The different ways through, and the odds of each."),
      button("Find routes", () => routes.start({}), primary),
      routes.node,
    ],
  };

  const [page, kept] = [html("div"), keepList(editor)];
  /** @param {string} name */
  function turnTo(name) {
    const [intro, ...rest] = pages[name];
    fill(page, intro, name !== "Routes" && kept, ...rest);
  }
  turnTo("Changes");
  const names = Object.keys(pages).map((it) => /** @type {[string, string]} */ ([it, it]));
  return html(
    "div",
    { class: "advice" },
    choices("Kind of advice", names, "Changes", turnTo),
    page,
  );
}

/** @param {Editor} editor */
function keepList({ dungeon }) {
  const node = html("div", { class: "kept" });
  /** @param {string} name @param {boolean} kept */
  const mark = (name, kept) => dungeon.send("keep", () => ({ name, kept }));
  dungeon.state.watch(({ entries, kept }) => {
    const { sentries = [], rooms = [], ways = [], props = [] } = entries;
    const names = new Set([...sentries, ...rooms, ...ways, ...props].map((it) => it.name));
    const options = [...names].filter((it) => !kept.includes(it)).map((it) => new Option(it, it));
    const change = () => mark(picker.value, true);
    const picker = html("select", { "aria-label": "Keep as it is", change });
    fill(picker, new Option("Keep something as it is…", ""), ...options);
    const chips = kept.map((name) =>
      button([name, icon("close")], () => mark(name, false), {
        "aria-label": `Stop keeping ${name}`,
      }),
    );
    fill(node, picker, ...chips);
  });
  return node;
}

/** @param {Editor} editor @param {Suggestions} answer @param {string} verb */
function suggestions(editor, { words, groups, after }, verb) {
  /** @param {Gesture} gesture */
  async function apply(gesture) {
    const { sideEffects } = await editor.dungeon.edit(gesture);
    if (!sideEffects) editor.offerUndo("That is done.");
  }
  /** @param {Suggestion} row */
  const item = (row) =>
    html(
      "li",
      pointsAt(editor, row),
      html("span", { class: "effect" }, html("b", {}, percent(row.chance)), points(row.change)),
      html(
        "div",
        {},
        html("p", {}, row.words),
        row.steps.length > 0 && html("ol", {}, ...row.steps.map((it) => html("li", {}, it))),
        html("small", {}, row.note),
      ),
      row.gesture && button(verb, apply.bind(null, row.gesture)),
    );
  return [
    ...words.map((it) => html("p", {}, it)),
    ...groups.flatMap(({ title, rows }) => [
      title && html("h3", {}, title),
      html("ul", { class: "suggestions" }, ...rows.map(item)),
    ]),
    ...after.map((it) => html("p", { class: "quiet" }, it)),
  ];
}
