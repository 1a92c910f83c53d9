// The one figure that matters, or else what is missing before there can be one.

import { afterPress, button, fill, html } from "../common/dom.js";
import { percent, points } from "../common/figures.js";
import { rulesPicker } from "./rules_picker.js";
import { warningList } from "./warnings.js";

/** @import {Editor} from "../editor.js" */
/** @import {Figures} from "board-api" */
/** @import {Odds, Reading} from "../odds.js" */

const LOW = 0.1;
const STEEP = 0.3; // a fall of this much is a collapse, and so is one by half

/** @param {Editor} editor @param {Odds} odds @param {HTMLElement} root @param {HTMLElement} why for the reason that the chance is low */
export function setUpHeadline(editor, odds, root, why) {
  const spoken = html("p", { class: "unseen-by-eye", role: "status" });
  root.after(spoken);
  const [answer, others] = ["lead", "other-chances"].map((it) => html("div", { class: it }));
  root.append(answer, others, rulesPicker(editor.dungeon));

  odds.watch(async ({ status, figures, change, isNewPlan, error }) => {
    await afterPress();
    const { problems, aim } = editor.dungeon.state.value;
    root.dataset.status = status;
    root.dataset.runs = String(status === "current" ? figures?.runs : 0);
    fill(others);
    if (status !== "working") fill(why); // or it would come and go with every edit
    if (status === "missing") {
      return fill(answer, html("h2", {}, "Not ready to play yet"), warningList(editor, problems));
    }
    if (status === "failed") {
      const again = button("Try again", () => odds.measure());
      return fill(answer, html("h2", {}, "No odds"), html("p", { class: "problem" }, error), again);
    }
    fill(
      answer,
      html("h2", {}, `Chance of ${aim.doing}`),
      html(
        "div",
        { class: "answer" },
        html("strong", { id: "chance" }, figures ? percent(figures.chance) : "…"),
        status === "current" && typeof change === "number" && changeNote(change, isNewPlan),
      ),
      html("p", { class: "detail" }, detail({ status, figures })),
      outcomeBar(figures),
    );
    fill(others, ...otherChances(editor, figures));
    if (status === "current" && figures?.why && needsAReason(figures.chance, change ?? 0)) {
      fill(why, warningList(editor, [figures.why]));
    }
    if (status === "current" && figures?.final) {
      spoken.textContent = `${aim.label} in ${percent(figures.chance)} of runs.`;
    }
  });
}

/** Whether the chance is very low, or has just collapsed. @param {number} chance @param {number} change */
const needsAReason = (chance, change) =>
  chance < LOW || -change >= Math.min(Math.max(chance, LOW), STEEP);

/** @param {number} change @param {boolean} [isNewPlan] */
function changeNote(change, isNewPlan) {
  const figure = html("b", { id: "change" }, points(change));
  return html(
    "span",
    { class: "change" },
    figure,
    isNewPlan ? "with a new plan" : "since the last edit",
  );
}

/** @param {Reading} reading */
function detail({ status, figures }) {
  if (status === "compiling") {
    return "Footpad is getting ready, which takes a minute the first time. You can edit meanwhile.";
  }
  if (status !== "current" || !figures) {
    return figures ? "That was before this edit. Playing it again…" : "Playing it…";
  }
  const margin = Math.max(1, Math.round(100 * figures.margin));
  const runs = `${figures.runs.toLocaleString("en")} runs${figures.final ? "" : " so far"}`;
  if (figures.chance % 1 === 0) return `in ${figures.chance ? "all" : "none"} of ${runs}`;
  return `${figures.roughly} · ±${margin}, from ${runs}`;
}

/** The two chances that do not lead. A click makes one the aim. @param {Editor} editor @param {Figures | null} figures */
function otherChances({ dungeon }, figures) {
  return (figures?.others ?? []).map(({ name, meaning, share, choose, saysMore }) =>
    button([name, html("b", {}, percent(share))], () => dungeon.edit(choose), {
      class: saysMore ? "bare says-more" : "bare",
      title: `The chance that ${meaning}. Click to make it the aim.`,
    }),
  );
}

/** Draws the outcomes as a bar. The Odds tab has them in words. @param {Figures | null} figures */
function outcomeBar(figures) {
  const parts = (figures?.outcomes ?? []).filter(({ share }) => share > 0);
  const spans = parts.map(({ key, name, share }) =>
    html("span", { class: key, style: `flex-grow:${share}`, title: `${name} ${percent(share)}` }),
  );
  return html("div", { class: "outcome-bar", "aria-hidden": "true" }, ...spans);
}
