"""One version of a scenario's text, and as much as can be made of it. It may be half made."""

from __future__ import annotations

import hashlib
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any

from sim.batch.results import Results
from sim.board.party_file import PartyFile
from sim.errors import FootpadError, ScenarioError
from sim.maps.floorplan import GROUND, FloorPlan, Position, ground_among
from sim.phrases import Units
from sim.scenario.build.dungeon import USUAL_SQUARE
from sim.scenario.build.origins import Origins
from sim.scenario.document import Document, Edit, Keys
from sim.scenario.document.expected import SCENARIO
from sim.scenario.document.references import Reference, references_in
from sim.scenario.document.shorthand import plain_data, typed_places
from sim.scenario.loading import PartialBuild, Source
from sim.scenario.party import TIED_TO_A_MAP, file_key
from sim.scenario.places import PlaceIndex, PlaceNames, read_place
from sim.scenario.scenario import Scenario
from sim.scenario.units import length
from sim.scenario.vocabulary import Vocabulary

# Footpad's defaults for these depend on one another, so they are typed in before one is edited.
_WITH_DEFAULTS = ("sneakers", "goal", "exit")

Stamp = tuple[int, int]  # when a file changed, and its size


class Snapshot:
    """A document with its build. It never changes: an edit gives another."""

    def __init__(
        self, source: Source, home: Path, stamps: dict[str, Stamp], party: PartyFile | None
    ) -> None:
        self.home, self.document = home, source.document
        self.text = self.document.to_bytes()
        self.results: Results | None = None  # once all its runs have been played
        name = self._party_name()
        if party is None or party.name != name:
            party = PartyFile.read(name, self.file_named(name)) if name else None
        self.party = party
        self.source = source.with_party(party.name, party.document) if party else source
        self._stamps = {it: stamps.get(it) or self._stamp(it) for it in self._files_named()}
        played = (
            [self._stamps[it] for it in self._stamps if it != name],
            party and party.document.text,
        )
        digest = hashlib.blake2b(self.text + repr(played).encode(), digest_size=8)
        self.content = digest.hexdigest()

    @classmethod
    def of(cls, document: Document, home: Path, party: PartyFile | None = None) -> Snapshot:
        """Makes the first snapshot of a document, whose files are named from the folder `home`."""
        return cls(Source.of(document, home), home, {}, party)

    def with_document(self, document: Document, party: PartyFile | None = None) -> Snapshot:
        source = self.source.with_document(document)
        return Snapshot(source, self.home, self._stamps, party or self.party)

    def edited(self, *edits: Edit) -> Snapshot:
        """Makes edits, each in the scenario or in its party file, wherever its key belongs."""
        document = self.document
        if self.data and any(edit.path[0] in _WITH_DEFAULTS for edit in edits):
            document = self.source.document_in(self.home)
        if self.party is None:
            return self.with_document(document.edited(*edits))
        own = [edit for edit in edits if self._is_in_the_scenario(edit)]
        shared = [edit for edit in edits if self._is_in_the_party_file(edit)]
        if any(edit.path[0] == "sneakers" for edit in own) and "sneakers" not in document.typed():
            data = document.typed()
            data["sneakers"] = Keys()  # or the edit would go to `party`, its other spelling
            document = document.saying(data)
        return self.with_document(document.edited(*own), self.party.edited(*shared))

    def is_outdated(self) -> bool:
        """Whether a map, a picture or the party file has changed on the disk."""
        return any(self._stamp(name) != stamp for name, stamp in self._stamps.items())

    @cached_property
    def data(self) -> dict[str, Any]:
        """What the text says, with the members of any party file among its sneakers."""
        if self.party is None:
            return self._own_data
        members = self.party.members
        for name, keys in (self._own_data.get("sneakers") or {}).items():
            members[name] = members.get(name, {}) | keys
        return self._own_data | {"sneakers": members}

    def typed(self, *path: str | int) -> Any:
        """What the text says there, or None."""
        value: Any = self.data
        for part in path:
            if isinstance(value, dict):
                value = value.get(part)
            elif isinstance(value, list) and isinstance(part, int) and 0 <= part < len(value):
                value = value[part]
            else:
                return None
        return value

    def names_under(self, section: str) -> list[str]:
        entries = self.typed(section)
        return list(entries) if isinstance(entries, dict) else []

    def listed(self, *path: str | int) -> list[Any]:
        entries = self.typed(*path)
        return entries if isinstance(entries, list) else []

    @cached_property
    def references(self) -> list[Reference]:
        return list(references_in(self.data))

    @property
    def build(self) -> PartialBuild:
        # Not a cached_property, which in Python 3.11 would hold up every other snapshot's build.
        if "_build" not in vars(self):
            self._build = self.source.load_partly()
        return self._build

    @property
    def scenario(self) -> Scenario | None:
        """The scenario, without any parts that are wrong."""
        return self.build.scenario

    @property
    def is_blank(self) -> bool:
        """Whether it can be read, but has no rooms and no map."""
        try:
            self.document.typed()
        except ScenarioError:
            return False
        files = (self.typed("levels", name, "map") for name in self.names_under("levels"))
        return not (self.typed("rooms") or self.typed("map") or any(files))

    def playable(self) -> Scenario:
        if self.build.problems or self.scenario is None:
            raise FootpadError("The dungeon is not ready to play yet.")
        return self.scenario

    @property
    def plan(self) -> FloorPlan | None:
        return self.scenario.plan if self.scenario else None

    @property
    def units(self) -> Units:
        return self.scenario.units if self.scenario else Units.FEET

    def length(self, feet: int) -> str:
        """Words a length as it should be typed, in the scenario's units."""
        return self.units.length(feet).replace(",", "")

    @property
    def square_feet(self) -> int:
        if self.plan:
            return self.plan.square_feet
        with suppress(ValueError):
            return round(length(self.typed("square")).amount)
        return USUAL_SQUARE

    @cached_property
    def index(self) -> PlaceIndex:
        if self.plan is None:
            raise FootpadError("There is no floor yet. Draw a room first.")
        return PlaceIndex(self.plan)

    @cached_property
    def origins(self) -> Origins:
        if self.scenario is None:
            raise FootpadError("There is no floor yet. Draw a room first.")
        return Origins(self.scenario.dungeon, self.scenario.spec)

    @property
    def plan_with_rock(self) -> FloorPlan:
        """The map files' own plan, which has the rooms that are sealed off and taken for rock."""
        return (self.scenario and self.scenario.dungeon.with_rock) or self.index.plan

    def sealed_area(self, position: Position) -> int | None:
        """The area of `plan_with_rock` that a way to this position would turn into floor."""
        plan = self.plan_with_rock
        square = plan.square_at.get(position)
        if square is None or plan.squares[square].area not in self.sealed_areas:
            return None
        return plan.squares[square].area

    @cached_property
    def sealed_areas(self) -> set[int]:
        """The areas of `plan_with_rock` that are taken for rock, and that nobody has said are."""
        rooms = self.scenario.spec.rooms if self.scenario else {}
        filled = PlaceNames(name for name, room in rooms.items() if room.rock)
        areas = enumerate(self.plan_with_rock.areas)
        return {number for number, area in areas if area.rock and not filled.find(area.name)}

    def has_floor(self, position: Position) -> bool:
        """Whether a way can end at this position."""
        return position in self.index.plan.square_at or self.sealed_area(position) is not None

    @cached_property
    def guard_names(self) -> list[str]:
        posted = self.scenario.garrison if self.scenario else ()
        return list(dict.fromkeys([*self.names_under("sentries"), *posted]))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The everyday words, with those of the scenario's own that are sound."""
        vocabulary = Vocabulary()
        for word, meanings in self.scenario.spec.words.items() if self.scenario else ():
            with suppress(ValueError):
                vocabulary.learn(word, meanings)
        return vocabulary

    def square_of(self, place: Any) -> int | None:
        """Where a place, as it was typed, is on the floor."""
        with suppress(ValueError, FootpadError):
            return self.index.square(read_place(place, self.place_names))
        return None

    @cached_property
    def levels(self) -> list[str]:
        if self.plan:
            return [level.name for level in self.plan.levels]
        return self.names_under("levels") or [GROUND]

    @property
    def ground(self) -> int:
        return ground_among(self.levels)

    @property
    def title(self) -> str:
        name = self.scenario.name if self.scenario else self.typed("name")
        return name if isinstance(name, str) else PurePath(self.document.name).stem

    def file_named(self, name: str) -> Path:
        return self.home / os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 (never raises)

    @cached_property
    def place_names(self) -> PlaceNames:
        plan = self.index.plan
        named = [
            *(it.name for it in plan.stairs),
            *(it.name for it in plan.areas if not it.unnamed),
        ]
        in_rock = (area.name for area in self.plan_with_rock.areas)
        return PlaceNames(named, unlisted=[*self.levels, *in_rock, *self.index.named_squares])

    @cached_property
    def _own_data(self) -> dict[str, Any]:
        with suppress(ScenarioError):  # it is among the problems
            data = self.document.typed()
            data.pop(file_key(data) or "", None)
            return plain_data(data, SCENARIO, typed_places(data))
        return {}

    def _party_name(self) -> str | None:
        with suppress(ScenarioError):
            data = self.document.parsed.tree or Keys()
            return data.get(file_key(data) or "")
        return None

    def _is_in_the_scenario(self, edit: Edit) -> bool:
        """Whether an edit is to the scenario. It has what is tied to its map, and its overrides."""
        section, name, key = (*edit.path, None, None)[:3]
        own = (self._own_data.get("sneakers") or {}).get(name)
        if section != "sneakers" or key in TIED_TO_A_MAP:
            return True
        is_shared = self.party and name in self.party.members
        return own is not None and (key is None or key in own or not is_shared)

    def _is_in_the_party_file(self, edit: Edit) -> bool:
        is_of_a_member = self.party and edit.path[1:] and edit.path[1] in self.party.members
        is_whole = edit.path[0] == "sneakers" and len(edit.path) == 2 and is_of_a_member
        return bool(is_whole) or not self._is_in_the_scenario(edit)

    def _files_named(self) -> list[str]:
        holders = [(), *(("levels", name) for name in self.names_under("levels"))]
        paths = [(*it, *keys) for it in holders for keys in (["map"], ["picture", "file"])]
        names = [*(self.typed(*path) for path in paths), self._party_name()]
        return [name for name in names if isinstance(name, str)]

    def _stamp(self, name: str) -> Stamp:
        with suppress(OSError, ValueError):
            facts = self.file_named(name).stat()
            return facts.st_mtime_ns, facts.st_size
        return 0, 0
