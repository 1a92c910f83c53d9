// One field of a form. The server says what kind it is, and judges what is typed.

import { fill, html } from "../common/dom.js";
import { capitalised } from "../common/figures.js";
import { LostServer, Refusal } from "../common/server.js";

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {"text" | "percent" | "switch" | "choice" | "several"} kind
 * @property {string} label
 * @property {string} help
 * @property {string} value empty where the scenario does not say
 * @property {string} usual what holds then
 * @property {string[]} choices
 * @property {string} problem
 * @property {boolean} common
 *
 * @typedef {{parts: Node[], show: (field: Field) => void}} Control
 * @typedef {(field: Field, id: string, set: (value: string) => unknown) => Control} MakeControl
 */

/** @type {Record<Field["kind"], MakeControl>} */
const CONTROLS = {
  text(_, id, set) {
    const list = html("datalist", { id: `${id}-choices` });
    const change = () => set(input.value);
    const input = html("input", { id, list: list.id, autocomplete: "off", change });
    let shown = "";
    return {
      parts: [input, list],
      show({ value, usual, choices }) {
        const isBeingTyped = document.activeElement === input && input.value !== shown;
        if (!isBeingTyped) input.value = value;
        shown = value;
        input.placeholder = usual;
        fill(list, ...choices.map((value) => html("option", { value })));
      },
    };
  },

  percent(field, id, set) {
    const box = CONTROLS.text(field, id, set);
    const slider = html("input", {
      type: "range",
      step: 5,
      "aria-label": `${field.label}, as a slider`,
      input: () => Object.assign(box.parts[0], { value: `${slider.value}%` }),
      change: () => set(`${slider.value}%`),
    });
    return {
      parts: [slider, ...box.parts],
      show(field) {
        box.show(field);
        slider.valueAsNumber = Number.parseInt(field.value || field.usual, 10) || 0;
      },
    };
  },

  switch(_, id, set) {
    const change = () => set(input.checked ? "yes" : "no");
    const input = html("input", { id, type: "checkbox", role: "switch", change });
    return {
      parts: [input],
      show: ({ value, usual }) => Object.assign(input, { checked: (value || usual) === "yes" }),
    };
  },

  choice(_, id, set) {
    const select = html("select", { id, change: () => set(select.value) });
    return {
      parts: [select],
      show({ value, usual, choices }) {
        const own = value && !choices.includes(value) ? [value] : [];
        const options = [...own, ...choices].map((it) => new Option(capitalised(it), it));
        const hasUsual = choices.includes(usual);
        fill(select, !hasUsual && new Option(capitalised(usual) || "Not set", ""), ...options);
        select.value = value || (hasUsual ? usual : "");
      },
    };
  },

  several({ choices, label }, id, set) {
    const boxes = choices.map((value) => html("input", { type: "checkbox", value }));
    const chips = boxes.map((box) => html("label", {}, box, html("span", {}, box.value)));
    const change = () => set(boxes.flatMap((box) => (box.checked ? box.value : [])).join(", "));
    const group = { id, class: "chips", role: "group", "aria-label": label, change };
    return {
      parts: [html("div", group, ...chips)],
      show({ value }) {
        for (const box of boxes) box.checked = value.split(", ").includes(box.value);
      },
    };
  },
};

/** @param {Field} field @param {(value: string) => Promise<unknown>} commit */
export function fieldRow(field, commit) {
  const id = `field-${field.key}`;
  const problem = html("p", { id: `${id}-problem`, class: "problem", role: "alert" });
  const help = html("small", { id: `${id}-help` }, field.help);
  let refused = false;

  /** @param {string} words */
  function complain(words) {
    problem.textContent = words;
    input?.setAttribute("aria-invalid", String(words !== ""));
  }

  const control = CONTROLS[field.kind](field, id, async (value) => {
    refused = false;
    try {
      await commit(value);
      complain("");
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof LostServer)) throw error;
      refused = true;
      complain(error.message);
    }
  });
  const label = html("label", { for: id }, field.label);
  const box = html("div", { class: "control" }, ...control.parts);
  const node = html("div", { class: `field ${field.kind}` }, label, box, help, problem);
  const input = node.querySelector(`[id="${id}"]`);
  input?.setAttribute("aria-describedby", `${help.id} ${problem.id}`);
  return {
    node,
    /** What was refused stays, to be mended. @param {Field} latest */
    show(latest) {
      if (refused) return;
      control.show(latest);
      complain(latest.problem);
    },
  };
}
