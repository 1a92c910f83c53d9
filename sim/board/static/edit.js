// Puts the editor's page together.

import { byId } from "./common/dom.js";
import { say } from "./common/notices.js";
import { ask, Refusal } from "./common/server.js";
import { Dungeon } from "./dungeon.js";
import { Editor } from "./editor.js";
import { setUpHeader } from "./header.js";
import { setUpLevels, startFitting } from "./levels.js";
import { setUpHeat } from "./map/heat.js";
import { setUpSenses } from "./map/senses.js";
import { TokenLayer } from "./map/token_layer.js";
import { Odds } from "./odds.js";
import { adviceTab } from "./panel/advice_tab.js";
import { dungeonTab } from "./panel/dungeon_tab.js";
import { setUpHeadline } from "./panel/headline.js";
import { Inspector } from "./panel/inspector.js";
import { oddsTab } from "./panel/odds_tab.js";
import { replayTab } from "./panel/replay_tab.js";
import { Tabs } from "./panel/tabs.js";
import { scalePicker } from "./scale.js";
import { setUpShortcuts } from "./shortcuts.js";
import { selectTool } from "./tools/select.js";
import { setUpToolbar } from "./tools/toolbar.js";

const id = new URLSearchParams(location.search).get("dungeon") ?? "none";
const [dungeon, words] = await Promise.all([Dungeon.open(id), ask("words")]).catch((error) => {
  if (error instanceof Refusal) location.replace("start");
  throw error;
});

const editor = new Editor(dungeon, byId("map"));
const odds = new Odds(dungeon);
editor.usualTool = selectTool(editor, new TokenLayer(editor), odds);
dungeon.changing.watch((is) => Object.assign(document.body, { ariaBusy: is ? "true" : null }));
setUpHeader(editor, byId("header"));
const toolKeys = setUpToolbar(editor, words);
setUpShortcuts(editor, toolKeys);
setUpLevels(editor);
editor.canvas.levelBar.append(scalePicker(dungeon));
setUpHeat(editor, odds);
setUpSenses(editor);
setUpHeadline(editor, odds, byId("headline"), byId("why"));
new Inspector(editor, byId("inspector"));

const tabs = new Tabs(editor, byId("pages"));
tabs.add("Odds", oddsTab(editor, odds));
tabs.add("Dungeon", dungeonTab(editor));
tabs.add("Advice", adviceTab(editor));
tabs.add("Replay", replayTab(editor, tabs));

if (dungeon.state.value.restored) say("Your unsaved work is back. Undo returns to where it began.");
const start = dungeon.state.value.tokens.find(({ figure }) => figure.kind === "start");
editor.canvas.level.set(start?.at.level ?? 0);
editor.canvas.fit();
const { levels, level } = editor.canvas;
const isUnfitted = levels[level.value].picture?.fitted === false;
if (!dungeon.floor.value.areas.length) {
  if (isUnfitted) startFitting(editor, level.value);
  else toolKeys.get("r")?.();
}
