// The bar at the top: the name, undo and redo, saving, and the pages to print.

import { button, fill, html } from "./common/dom.js";
import { icon } from "./common/icons.js";
import { banner, question, say } from "./common/notices.js";
import { ask } from "./common/server.js";
import { openExport } from "./export.js";

/** @import {Dungeon} from "./dungeon.js" */
/** @import {Editor} from "./editor.js" */

/** Saves under a new name. After "as" the new file is open, and after "copy" the old one still is. @param {Dungeon} dungeon @param {"as" | "copy"} how */
function saveNew(dungeon, how) {
  const name = html("input", { value: dungeon.state.value.suggestedFile, required: true });
  const where = html("small", {}, "In the folder where the board was started.");
  const field = html("label", { class: "stacked" }, "File name", name, where);
  question(how === "as" ? "Save as a new file" : "Save a copy", [field], "Save", async () => {
    const { file } = await dungeon.send("save", () => ({ how, name: name.value }));
    if (how === "copy") say(`The copy is saved. You are still editing ${file}.`);
  });
}

/** @param {Dungeon} dungeon */
export function save(dungeon) {
  return dungeon.state.value.file ? dungeon.send("save") : saveNew(dungeon, "as");
}

/** @param {Editor} editor @param {HTMLElement} root */
export function setUpHeader(editor, root) {
  const { dungeon } = editor;
  /** @param {"undo" | "redo"} verb @param {string} label */
  const step = (verb, label) =>
    button(icon(verb), () => dungeon.send(verb), { "aria-label": label, title: label });
  /** @param {string} label @param {string} page */
  const opens = (label, page) =>
    button(label, () => openTab(dungeon, async () => `${dungeon.address}/${page}`));

  const title = button("", () => editor.select(["settings"]), {
    title: "Change its name, its light or its rules",
  });
  const status = html("span", { id: "saved", role: "status" });
  const [undo, redo] = [step("undo", "Undo"), step("redo", "Redo")];
  const [report, sheet] = [opens("Report", "report"), opens("Table sheet", "report#sheet")];
  const play = button("Play", () =>
    openTab(dungeon, async () => `play?game=${(await ask(`${dungeon.address}/play`, {})).game}`),
  );
  const referee = button("Referee", () =>
    openTab(
      dungeon,
      async () => `referee?game=${(await ask(`${dungeon.address}/referee`, {})).game}`,
    ),
  );
  const exporter = button("Export", () => openExport(dungeon));
  const copy = button("Save a copy", () => saveNew(dungeon, "copy"));
  const saver = button("Save", () => save(dungeon), { class: "primary" });
  root.append(
    html("div", { class: "title" }, html("h1", {}, title), status),
    undo,
    redo,
    report,
    sheet,
    play,
    referee,
    exporter,
    copy,
    saver,
  );

  dungeon.state.watch((state) => {
    document.title = `${state.unsaved ? "• " : ""}${state.name} · Footpad`;
    fill(title, state.name);
    if (!state.file) fill(status, "Not saved yet");
    else
      fill(status, state.unsaved ? `Changes not saved to ${state.file}` : `Saved in ${state.file}`);
    undo.disabled = !state.canUndo;
    redo.disabled = !state.canRedo;
    report.disabled = sheet.disabled = play.disabled = exporter.disabled = !state.ready;
    referee.disabled = !state.ready;
    copy.disabled = !state.file;
    saver.disabled = state.file !== null && !state.unsaved;
    banner("notice", state.notice && html("p", {}, state.notice));
    banner("conflict", ...(state.conflict ? conflict(dungeon) : []));
  });
}

/** Opens a page once the edits on their way are made. @param {Dungeon} dungeon @param {() => Promise<string>} address */
async function openTab(dungeon, address) {
  const tab = open(); // at once, while the click still allows it
  await dungeon.settled();
  tab?.location.assign(new URL(await address(), location.href));
}

/** @param {Dungeon} dungeon */
function conflict(dungeon) {
  const what = html("b", {}, `${dungeon.state.value.file} was changed elsewhere, `);
  return [
    html("p", {}, what, "in a way that clashes with your unsaved changes."),
    button("Save mine under a new name", () => saveNew(dungeon, "as")),
    button("Save mine over it", () => dungeon.send("save", () => ({ how: "overwrite" }))),
    button("Take the file's version", () => dungeon.send("reload")),
  ];
}
