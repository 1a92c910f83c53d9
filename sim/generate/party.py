"""Takes a party out of a scenario, with the gear, words and rules that it plays by."""

from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from sim.analysis.changes.party import order_for, party_in
from sim.errors import FootpadError, Problem, ScenarioError
from sim.scenario.document import Keys
from sim.scenario.loading import Source, open_source
from sim.scenario.party import TIED_TO_A_MAP, TRAVELS
from sim.scenario.scenario import Scenario
from sim.scenario.units import Length
from sim.scenario.vocabulary import canonical_key
from sim.systems.registry import DEFAULT_SYSTEM

Party = dict[str, Any]  # top-level keys of a scenario, with their values as they were typed

_SOMEWHERE_TO_STAND = "rooms.camp.size=10x10"


def load_party(file: str | None, overrides: Sequence[str] = ()) -> Scenario:
    """Loads the sneakers of a file, which needs no rooms, or else the default thief."""
    for override in overrides:
        if not changes_one_of(TRAVELS, override):
            raise FootpadError(
                f"--set {override}: Here --set changes the party and its rules"
                f" ({', '.join(TRAVELS)}). For the map and mission, edit the file afterwards."
            )
    if file is None:
        return Source("the party", b"name: Party", None).load([_SOMEWHERE_TO_STAND, *overrides])
    source = open_source(file)
    data = source.document.typed()
    if not data.value("sneakers"):
        fix = "List them under sneakers, or leave out --party for the default thief."
        raise ScenarioError(Problem("There are no sneakers here.", fix, source.name))
    has_map = data.value("rooms") or data.value("map")
    return source.load([*([] if has_map else [_SOMEWHERE_TO_STAND]), *overrides])


def changes_one_of(keys: Sequence[str], override: str) -> bool:
    """Says whether a `--set` argument changes one of a party's keys, and needs no map to do so."""
    path = [canonical_key(part) for part in override.partition("=")[0].split(".")]
    return path[0] in keys and not (path[0] == "sneakers" and path[-1] in TIED_TO_A_MAP)


def party_of(scenario: Scenario, blind: bool = False) -> Party:
    if blind:
        scenario = scenario.changed(order_for(scenario, party_in(scenario), "knows_map", False))
    data, _ = scenario.source.data(scenario.overrides)
    party = {key: data.value(key) for key in TRAVELS if data.value(key)}
    if "rules" in party or scenario.rule_set != DEFAULT_SYSTEM.name:  # as numbers may imply
        party["rules"] = scenario.rule_set
    feet = scenario.plan.square_feet
    party["sneakers"] = {
        name: _portable(sheet or Keys(), scenario.spec.sneakers[name], feet)
        for name, sheet in party["sneakers"].items()
    }
    if "house_rules" in party:
        party["house_rules"] = _portable(party["house_rules"], scenario.spec.house_rules, feet)
    return party


def levels_of(scenario: Scenario) -> int:
    """Adds up the levels of a party's members, without its animals."""
    return sum(it.spec.level for it in scenario.sneakers if not it.spec.animal)


def _portable(typed: Keys, understood: BaseModel, square_feet: int) -> dict[str, Any]:
    """Gives an entry without its map's places, and with lengths in feet, as squares may differ."""
    kept = {key: value for key, value in typed.items() if canonical_key(key) not in TIED_TO_A_MAP}
    for key in kept:
        value = getattr(understood, canonical_key(key), None)
        if isinstance(value, Length) and value.in_squares:
            kept[key] = f"{value.feet(square_feet):g} ft"
    return kept
