"""A game as one portable file, with its secrets packed out of sight."""

import base64
import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from sim.errors import FootpadError, ScenarioError
from sim.limits import MAX_MAP_BYTES
from sim.scenario.scenario import Scenario
from sim.solo.history import History
from sim.solo.saves import version_1
from sim.solo.saves.save_checks import check_moments, check_plan
from sim.solo.saves.setting import Setting

FORMAT = "Footpad saved game"
VERSION = 2
SUFFIX = ".footpad"

_SETTING, _HISTORY = TypeAdapter(Setting), TypeAdapter(History)


@dataclass
class Save:
    scenario: Scenario
    history: History

    def text(self) -> str:
        document = {
            "format": FORMAT,
            "version": VERSION,
            "title": self.history.title,
            "setting": self._packed_setting,
            "history": _pack(_HISTORY.dump_json(self.history)),
        }
        return json.dumps(document, indent=1) + "\n"

    @cached_property
    def _packed_setting(self) -> str:
        """It never changes, and a game is saved after every command."""
        return _pack(_SETTING.dump_json(Setting.of(self.scenario)))


def read_save(file: Path) -> Save:
    document = _read_document(file)
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FootpadError(f"{file}: A newer Footpad saved this game. Upgrade to go on with it.")
    try:
        save = _from_version_1(document, file) if version == 1 else _from_version_2(document)
        check_moments(save.history.moments, save.scenario)
    except ScenarioError as error:
        raise FootpadError(f"{file}: The scenario in this save cannot be used.\n{error}") from None
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError, zlib.error):
        raise FootpadError(f"{file}: This saved game is damaged, and cannot be read.") from None
    return save


def _from_version_2(document: dict[str, Any]) -> Save:
    setting = _SETTING.validate_json(_unpack(document["setting"]))
    check_plan(setting.plan)
    return Save(setting.scenario(), _HISTORY.validate_json(_unpack(document["history"])))


def _from_version_1(document: dict[str, Any], file: Path) -> Save:
    scenario, history = version_1.migrated(document, _unpack)
    history["saved_as"] = file.with_suffix(SUFFIX).name  # a backup such as g.bak is a copy
    return Save(scenario, _HISTORY.validate_python(history))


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
