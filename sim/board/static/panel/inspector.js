// The form of whatever is selected.

import { afterPress, button, fill, html } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { ask } from "../common/server.js";
import { pictureButtons } from "../levels.js";
import { sensesKey } from "../map/senses.js";
import { isSamePath } from "../paths.js";
import { ownGoalTool } from "../tools/place.js";
import { roundTool } from "../tools/round.js";
import { entryRow } from "./dungeon_tab.js";
import { fieldRow } from "./fields.js";

/** @import {Field, Form} from "board-api" */
/** @import {Editor} from "../editor.js" */
/** @import {Path} from "../paths.js" */

export class Inspector {
  #heading = html("header");
  #actions = html("div", { class: "actions" });
  #fields = html("fieldset");
  #links = html("div", { class: "links" });
  /** What the fields edit, under the name that it had when they were made. @type {Path | null} */
  #edited = null;
  /** @type {Map<string, ReturnType<typeof fieldRow>>} */
  #rows = new Map();
  #shape = "";
  #asked = 0;

  /** @param {Editor} editor @param {HTMLElement} root */
  constructor(editor, root) {
    this.editor = editor;
    this.root = root;
    root.append(this.#heading, this.#actions, this.#fields);
    editor.selected.watch(() => this.#load());
    editor.dungeon.watchContent(() => this.#load());
  }

  async #load() {
    const { dungeon, selected } = this.editor;
    const [path, number] = [selected.value, ++this.#asked];
    this.#edited &&= dungeon.renames.follow(this.#edited);
    // Until the new form comes, a click or a key would act on what was selected before.
    this.#fields.disabled = this.#actions.inert = !isSamePath(path, this.#edited);
    /** @type {Form | null} */
    const form = path && (await ask(`${dungeon.address}/form`, { path }));
    if (path && !form) await dungeon.settled(); // it may be in the midst of being renamed
    await afterPress();
    if (number !== this.#asked) return;
    const panelHadFocus = this.root.parentElement?.contains(document.activeElement);
    const wasHidden = this.root.hidden;
    this.root.hidden = !form;
    if (path && form) this.#show(path, form);
    else this.#close();
    if (path && !form) selected.set(null); // it has been removed
    if (form && wasHidden && panelHadFocus) this.#heading.querySelector("button")?.focus();
  }

  /** Shows a form. Fields are made only once, so that none loses the focus or what is typed in it. @param {Path} path @param {Form} form */
  #show(path, form) {
    const { editor } = this;
    const back = button(icon("back"), () => editor.select(form.owner), {
      "aria-label": "Back",
      class: "bare",
    });
    const remove = button("Remove", () => editor.removeSelected(), { class: "bare risky" });
    const title = html("h2", {}, form.title, html("small", {}, form.note));
    const problems = form.problems.map((words) => html("p", { class: "problem" }, words));
    const stays = form.whyItStays && html("small", {}, form.whyItStays);
    const letter = form.kind === "guard" && editor.selectedToken?.figure.letter;
    const badge = letter && html("b", { class: "letter" }, letter);
    fill(this.#heading, back, badge, title, form.removable && remove);
    fill(this.#actions, ...this.#actionsFor(path, form), stays, ...problems);
    const links = form.links.flatMap(({ title, entries }) => [
      html("h3", {}, title),
      ...entries.map((entry) => entryRow(editor, entry)),
    ]);
    fill(this.#links, ...links);

    const shape = JSON.stringify(
      form.fields.map((it) => [it.key, it.control, it.label, it.common]),
    );
    const isAnother = !isSamePath(path, this.#edited);
    this.#edited = path;
    this.#fields.disabled = this.#actions.inert = false;
    if (isAnother || shape !== this.#shape) this.#build(form.fields, isAnother);
    this.#shape = shape;
    for (const field of form.fields) this.#rows.get(field.key)?.show(field);
  }

  #close() {
    this.#edited = null;
    this.#leaveRows();
  }

  #leaveRows() {
    for (const row of this.#rows.values()) row.leave();
    this.#rows.clear();
  }

  /** @param {Field[]} fields @param {boolean} isAnother */
  #build(fields, isAnother) {
    const open = !isAnother && this.#fields.querySelector("details")?.open;
    const [common, rare] = [html("div"), html("details", { open }, html("summary", {}, "More"))];
    const focused = this.#fields.contains(document.activeElement) ? document.activeElement?.id : "";
    this.#leaveRows();
    for (const field of fields) {
      const row = fieldRow(field, (value) =>
        this.editor.make({ do: "set", path: this.#edited ?? [], key: field.key, value }),
      );
      this.#rows.set(field.key, row);
      (field.common ? common : rare).append(row.node);
    }
    fill(this.#fields, common, this.#links, fields.some((field) => !field.common) && rare);
    if (isAnother) this.root.scrollTop = 0;
    else if (focused) document.getElementById(focused)?.focus();
  }

  /** @param {Path} path @param {Form} form */
  #actionsFor(path, { kind }) {
    const { editor } = this;
    if (kind === "level") return pictureButtons(editor, path);
    if (kind === "sneaker") {
      const place = () => editor.tool.set(ownGoalTool(editor, String(path[1])));
      return [button("Give it a goal of its own", place)];
    }
    if (kind !== "guard") return [];
    const walks = !!editor.selectedToken?.round.length;
    return [
      button(walks ? "Add stops" : "Give it a round", () =>
        editor.tool.set(roundTool(editor, path)),
      ),
      walks && button("Stand still", () => editor.dungeon.edit({ do: "stand", path })),
      sensesKey(),
    ];
  }
}
