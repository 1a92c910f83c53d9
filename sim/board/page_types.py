"""Prints the JSON Schema of what the editor's page sends and gets, to generate its types from."""

import json
from typing import Any

from pydantic import TypeAdapter

from sim.board.editing.apply import AnyGesture
from sim.board.endpoints.export_endpoints import ExportDescription
from sim.board.jobs.guard_senses import Senses
from sim.board.jobs.live_odds import Figures, Notes
from sim.board.jobs.suggestions import Suggestions
from sim.board.referee.floor import RefereeFloor
from sim.board.referee.open_games import SavedGame
from sim.board.referee.players import PlayersScreen
from sim.board.referee.screen import Screen, ShownMenu
from sim.board.views.floor import Floor
from sim.board.views.forms import Form
from sim.board.views.page_state import State
from sim.board.views.start_page import Offers, Words
from sim.board.web.models import Model
from sim.report.replays import Replay


class Answers(Model):
    """Every kind of answer. It is never sent itself."""

    dungeon: State | Floor | Form | ExportDescription
    job: Figures | Notes | Senses | Suggestions | Replay
    referee: Screen | RefereeFloor | ShownMenu | PlayersScreen | SavedGame
    start: Offers | Words


def schema() -> dict[str, Any]:
    answers = Answers.model_json_schema(mode="serialization")
    gestures = TypeAdapter(AnyGesture).json_schema()
    definitions = answers["$defs"] | gestures.pop("$defs") | {"Gesture": gestures}
    return _for_typescript(answers | {"$defs": definitions})


def _for_typescript(value: Any) -> Any:
    """Drops the titles, each of which would become a type, and spells tuples the older way."""
    if isinstance(value, list):
        return list(map(_for_typescript, value))
    if not isinstance(value, dict):
        return value
    return {
        "items" if key == "prefixItems" else key: _for_typescript(part)
        for key, part in value.items()
        if not (key == "title" and isinstance(part, str))
    }


if __name__ == "__main__":
    print(json.dumps(schema()))
