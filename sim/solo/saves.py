"""A game as one portable file, with its secrets packed out of sight."""

import base64
import json
import zlib
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from secrets import token_hex
from typing import Any, Self

from pydantic import TypeAdapter

from sim.errors import FootpadError
from sim.limits import MAX_MAP_BYTES
from sim.scenario.keys.figure_keys import SentrySpec
from sim.scenario.loading import Source
from sim.scenario.scenario import Scenario
from sim.scenario.vocabulary import canonical_key, fold, word_for
from sim.solo.snapshots import Entry, Moment
from sim.solo.version_1_world import converted_world

FORMAT = "Footpad saved game"
VERSION = 2
SUFFIX = ".footpad"


@dataclass
class Setting:
    """What a scenario was made from. Files are kept packed, so that each save need not redo it."""

    name: str
    text: str | None
    maps: dict[str, str]
    overrides: list[str]
    floor: str  # a digest of the squares, to which the rest of the save refers by number

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        source = scenario.source
        return cls(
            Path(source.name).name,
            None if source.text is None else _pack(source.text),
            {name: _pack(_without_picture(data)) for name, data in source.maps.items()},
            [*scenario.overrides, *_garrison_written_out(scenario)],
            _floor_of(scenario),
        )

    def scenario(self) -> Scenario:
        maps = {name: _unpack(data) for name, data in self.maps.items()}
        text = None if self.text is None else _unpack(self.text)
        scenario = Source(self.name, text, None, maps).load(self.overrides)
        if _floor_of(scenario) != self.floor:
            raise FootpadError(
                "This version of Footpad reads the game's map differently, and cannot go on with"
                " it. The journal has the story so far."
            )
        return scenario


@dataclass
class History:
    title: str
    seed: int
    entries: list[Entry] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)  # the last is now; the rest are for undo
    dice: dict[str, list[int]] = field(default_factory=dict)  # the player's own, as given
    own_dice: bool = False
    undone: int = 0
    token: str = field(default_factory=token_hex)  # tells this game's journal from another's
    saved_as: str = ""  # the name of the file, by which a copy is told from the game itself


@dataclass
class Save:
    setting: Setting
    history: History


_SETTING, _HISTORY = TypeAdapter(Setting), TypeAdapter(History)


def save_text(save: Save) -> str:
    overrides = json.dumps(save.setting.overrides).encode()
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": save.history.title,
        "setting": _SETTING.dump_python(save.setting) | {"overrides": _pack(overrides)},
        "history": _pack(_HISTORY.dump_json(save.history)),
    }
    return json.dumps(document, indent=1) + "\n"


def read_save(file: Path) -> Save:
    document = _read_document(file)
    if document.get("version") not in (1, VERSION):
        raise FootpadError(f"{file}: A newer Footpad saved this game. Upgrade to go on with it.")
    try:
        setting = document["setting"]
        overrides = json.loads(_unpack(setting["overrides"]))
        history = json.loads(_unpack(document["history"]))
        if document["version"] == 1:
            for moment in history["moments"]:
                moment["world"] = converted_world(moment["world"])
        save = Save(
            _SETTING.validate_python(setting | {"overrides": overrides}),
            _HISTORY.validate_python(history),
        )
        for packed in filter(None, [save.setting.text, *save.setting.maps.values()]):
            _unpack(packed)
    except (KeyError, TypeError, ValueError, zlib.error):
        raise FootpadError(f"{file}: This saved game is damaged, and cannot be read.") from None
    save.history.saved_as = save.history.saved_as or file.with_suffix(SUFFIX).name
    return save


def _read_document(file: Path) -> dict[str, Any]:
    try:
        too_big = file.stat().st_size > MAX_MAP_BYTES
        document = None if too_big else json.loads(file.read_bytes())
    except OSError as error:
        raise FootpadError(f"{file}: It cannot be read ({error.strerror}).") from None
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FootpadError(f"{file}: This is not a whole saved game. Those end in {SUFFIX}.")
    return document


def _pack(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode("ascii")


def _unpack(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(base64.b64decode(text), MAX_MAP_BYTES)
    if not unpacker.eof:
        raise ValueError("cut off, or too large")
    return data


def _without_picture(data: bytes) -> bytes:
    """Nearly all of a Universal VTT file is a picture, which the game never shows."""
    try:
        document = json.loads(data)
    except ValueError:
        return data  # a table of cells
    return json.dumps(document | {"image": ""}).encode() if "image" in document else data


def _garrison_written_out(scenario: Scenario) -> list[str]:
    """Overrides that list a garrison's sentries, since a later release may place them otherwise."""
    if scenario.spec.garrison == "none":
        return []
    data, _ = scenario.source.data(scenario.overrides)
    typed = {fold(name): entry for name, entry in (data.value("sentries") or {}).items()}
    sentries = {
        name: _as_placed(sentry, typed.get(fold(name)) or {})
        for name, sentry in scenario.spec.sentries.items()
    }
    return ["garrison=none", f"sentries={json.dumps(sentries, ensure_ascii=False)}"]


def _as_placed(sentry: SentrySpec, typed: dict[str, Any]) -> dict[str, Any]:
    """What was typed for a sentry, and whatever else the garrison settled."""
    settled = {
        "at": sentry.at and str(sentry.at),
        "patrol": [str(stop) for stop in sentry.patrol] if sentry.patrol else None,
        "count": sentry.count,
        "vigilance": f"{sentry.vigilance}%",
        "alertness": word_for(sentry.alertness),
    }
    given = {canonical_key(key): value for key, value in typed.items() if value is not None}
    return {key: value for key, value in settled.items() if value is not None} | given


def _floor_of(scenario: Scenario) -> str:
    squares = [(square.x, square.y) for square in scenario.plan.squares]
    return blake2b(json.dumps(squares).encode(), digest_size=8).hexdigest()
