// One field of a form. The server says what kind it is, and judges what is typed.

import { fill, html } from "../common/dom.js";
import { capitalised } from "../common/figures.js";
import { say } from "../common/notices.js";
import { LostServer, Refusal } from "../common/server.js";

/** @import {Field} from "board-api" */
/**
 * @typedef {{parts: Node[], show: (field: Field) => void}} Control
 * @typedef {(field: Field, id: string, set: (value: string) => unknown) => Control} MakeControl
 */

/** The choices that a capital letter does not turn into their usual names. */
const SPELLINGS = new Map([
  ["bx", "B/X"],
  ["d100", "d100"],
]);

/** @param {string} choice */
export const spelling = (choice) => SPELLINGS.get(choice) ?? capitalised(choice);

/** @type {Record<Field["control"], MakeControl>} */
const CONTROLS = {
  text(_, id, set) {
    const list = html("datalist", { id: `${id}-choices` });
    const input = html("input", { id, list: list.id, autocomplete: "off" });
    const { show } = typedIn(input, set);
    return {
      parts: [input, list],
      show(field) {
        show(field);
        offer(
          list,
          field.choices.map((value) => [value, ""]),
        );
      },
    };
  },

  notes: (_, id, set) => typedIn(html("textarea", { id, rows: 4 }), set),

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
        const hasUsual = choices.includes(usual);
        const options = [...(hasUsual ? [] : [""]), ...own, ...choices];
        offer(
          select,
          options.map((it) => [it, spelling(it || usual) || "Not set"]),
        );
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

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {(value: string) => unknown} set @returns {Control} */
function typedIn(box, set) {
  let known = ""; // what the server was last told, or last said
  box.addEventListener("change", () => {
    known = box.value;
    set(known);
  });
  return {
    parts: [box],
    show({ value, usual }) {
      const isBeingTyped = document.activeElement === box && box.value !== known;
      if (!isBeingTyped) box.value = value;
      known = value;
      box.placeholder = usual;
    },
  };
}

/** Fills a menu, unless it has these options already: it may be open. @param {HTMLElement} menu @param {string[][]} options values and labels */
function offer(menu, options) {
  if (menu.dataset.offered === JSON.stringify(options)) return;
  menu.dataset.offered = JSON.stringify(options);
  fill(menu, ...options.map(([value, label]) => new Option(label, value)));
}

/** @param {Field} field @param {(value: string) => Promise<unknown>} commit */
export function fieldRow(field, commit) {
  const id = `field-${field.key}`;
  const problem = html("p", { id: `${id}-problem`, class: "problem", role: "alert" });
  const help = html("small", { id: `${id}-help` }, field.help);
  let refusal = "";
  let isLeft = false;
  let pending = 0;

  /** @param {string} words */
  function complain(words) {
    problem.textContent = words;
    input?.setAttribute("aria-invalid", String(words !== ""));
  }

  const tellRefusal = () => refusal && say(`${field.label} was not changed. ${refusal}`);

  const control = CONTROLS[field.control](field, id, async (value) => {
    refusal = "";
    pending++;
    try {
      await commit(value);
      complain("");
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof LostServer)) throw error;
      refusal = error.message;
      complain(refusal);
      if (isLeft) tellRefusal();
    } finally {
      pending--;
    }
  });
  const label = html("label", { for: id }, field.label);
  const box = html("div", { class: "control" }, ...control.parts);
  const node = html("div", { class: `field ${field.control}` }, label, box, help, problem);
  const input = node.querySelector(`[id="${id}"]`);
  input?.setAttribute("aria-describedby", `${help.id} ${problem.id}`);
  return {
    node,
    /** To be called as its form closes, so that a refusal does not go unseen. */
    leave() {
      isLeft = true;
      tellRefusal();
    },
    /** Shows the latest value, unless one is on its way, or was refused and is to be mended. @param {Field} latest */
    show(latest) {
      help.textContent = latest.help;
      if (refusal || pending) return;
      control.show(latest);
      complain(latest.problem);
    },
  };
}
