"""Finds a scenario's files and reads them."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sim.errors import Problem, ScenarioError, printable, suggest
from sim.limits import MAX_MAP_BYTES, MAX_SCENARIO_BYTES, MAX_SQUARE_FEET, MEGABYTE
from sim.maps.floorplan import FloorPlan
from sim.maps.importers.formats import is_map, read_map
from sim.rules.surprise import SurpriseSteps
from sim.scenario.build.assembly import assemble
from sim.scenario.bundled import bundled_scenarios
from sim.scenario.document import Keys, Mistakes, as_yaml, copied, parse
from sim.scenario.edits import apply_overrides
from sim.scenario.fields import Context
from sim.scenario.places import START, PlaceNames
from sim.scenario.scenario import Scenario
from sim.scenario.schema import GroundworkSpec, ScenarioSpec
from sim.scenario.shorthand import spell_out
from sim.scenario.validation import validate
from sim.scenario.vocabulary import fold

DEFAULT_SNEAKER = "Thief: {class: thief, level: 3}"


def load(path: str | os.PathLike[str], overrides: Sequence[str] = ()) -> Scenario:
    """Reads a scenario file, a map file, or a bundled scenario by name.

    Each override is a `--set` argument. Raises ScenarioError with every mistake found.
    """
    return open_source(path).load([overrides] if isinstance(overrides, str) else overrides)


def loads(text: str, overrides: Sequence[str] = (), name: str = "scenario") -> Scenario:
    """Reads a scenario from text. A map that it names is looked for in the current folder."""
    return Source(name, text.encode(), Path()).load(overrides)


def open_source(path: str | os.PathLike[str]) -> "Source":
    name, file = printable(os.fspath(path)), Path(path)
    bundled = bundled_scenarios()
    if not os.path.isfile(file):  # noqa: PTH113 (unlike Path's, this takes any name)
        file = bundled.get(fold(name.removesuffix(".yaml")).replace(" ", "-"), file)
    data = _read(file, name, also=list(bundled))
    if is_map(data, name):
        return Source(name, None, None, {Path(name).name: data})
    return Source(name, data, file.parent)


def _read(file: Path, name: str, also: Sequence[str] = ()) -> bytes:
    try:
        if file.is_dir():
            raise ScenarioError(Problem("This is a folder.", "Name a file inside it.", name))
        with file.open("rb") as stream:
            too_big = os.fstat(stream.fileno()).st_size > MAX_MAP_BYTES
            data = b"" if too_big else stream.read(MAX_MAP_BYTES + 1)
    except FileNotFoundError:
        beside = [printable(one.name) for one in file.parent.glob("*.*")]
        fix = suggest(Path(name).name, [*beside, *also], listed=also)
        raise ScenarioError(Problem("There is no such file.", fix, name)) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise ScenarioError(Problem(f"The file cannot be read: {reason}.", file=name)) from None
    if too_big or len(data) > MAX_MAP_BYTES:
        cause = f"The file is past the limit of {MAX_MAP_BYTES // MEGABYTE} MB."
        raise ScenarioError(Problem(cause, "Export the map with a smaller picture.", name))
    return data


@dataclass(eq=False)
class Source:
    """The bytes that a scenario is made from. They are parsed once for all its variants."""

    name: str  # as the user gave it
    text: bytes | None  # None for a bare map, which is then the one entry in `maps`
    folder: Path | None  # where to look for maps; None when `maps` must hold them already
    maps: dict[str, bytes] = field(default_factory=dict)  # by the name that `map` gives
    saved_plan: FloorPlan | None = None  # a saved game's finished plan, used in place of any map
    map_reader: Callable[[bytes, str, int | None], FloorPlan] = read_map
    _parsed: tuple[Keys, list[Problem]] | None = None
    _plans: dict[tuple[str, int | None], FloorPlan] = field(default_factory=dict)

    def load(self, overrides: Sequence[str] = ()) -> Scenario:
        data, assumed = self.data(overrides)
        assert self._parsed
        mistakes = Mistakes(data, self.name)
        mistakes.problems += self._parsed[1]

        context = Context()
        groundwork = {key: data.value(key) for key in GroundworkSpec.model_fields}
        # Its mistakes are reported below, with the rest.
        ground = validate(GroundworkSpec, groundwork, context, Mistakes(data, self.name))
        imported = None
        if ground:
            _learn_words(ground, context, mistakes)
            imported = self.saved_plan or self._imported_plan(ground, mistakes)
            if imported or not ground.map:
                context.places = _place_names(data, imported)
        spec = validate(ScenarioSpec, data, context, mistakes)
        if spec is None or (spec.map and imported is None):
            mistakes.raise_any()
        assert spec is not None
        return assemble(spec, imported, context, mistakes, assumed, self, tuple(overrides))

    def data(self, overrides: Sequence[str] = ()) -> tuple[Keys, list[str]]:
        """What a file with these changes typed into it would say, and what that assumes."""
        self._parsed = self._parsed or self._parse()
        data = copied(self._parsed[0])
        assumed = _add_missing_party(data)
        apply_overrides(data, overrides, self.name)
        return data, assumed

    def _parse(self) -> tuple[Keys, list[Problem]]:
        if self.text is None:
            return Keys({"map": next(iter(self.maps)), "garrison": "normal"}), []
        if len(self.text) > MAX_SCENARIO_BYTES:
            cause = f"The file is past a scenario's limit of {MAX_SCENARIO_BYTES // MEGABYTE} MB."
            raise ScenarioError(Problem(cause, "Split it into smaller ones.", self.name))
        data, problems = parse(as_yaml(self.text), self.name)
        if not isinstance(data, Keys) or not data:
            cause = "This is not a scenario or a map." if data else "The file is empty."
            raise ScenarioError(Problem(cause, "`footpad new` writes one to edit.", self.name))
        spell_out(data)
        return data, problems

    def _imported_plan(self, ground: GroundworkSpec, mistakes: Mistakes) -> FloorPlan | None:
        feet = round(ground.square.amount) if ground.square else None
        if ground.square and (ground.square.in_squares or not 1 <= (feet or 0) <= MAX_SQUARE_FEET):
            mistakes.add(["square"], f"A square's side is 1 to {MAX_SQUARE_FEET} ft, as in 5 ft.")
            mistakes.raise_any()
        if not ground.map:
            return None
        try:
            if (ground.map, feet) not in self._plans:
                name = self.name if self.text is None else ground.map
                data = self._map_bytes(ground.map)
                self._plans[ground.map, feet] = self.map_reader(data, name, feet)
        except ScenarioError as error:
            if self.text is None:
                raise
            mistakes.add(["map"], str(error))
        return self._plans.get((ground.map, feet))

    def _map_bytes(self, name: str) -> bytes:
        if name not in self.maps:
            if self.folder is None:
                raise ScenarioError(Problem("The map cannot be changed here.", file=name))
            relative = os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 (never raises)
            self.maps[name] = _read(self.folder / relative, name)
        return self.maps[name]


def _add_missing_party(data: Keys) -> list[str]:
    """Written into the data, and not assumed later, so that `--set` can change it."""
    if data.value("map") and data.find("goal") is None and data.find("exit") is None:
        data["exit"] = START
    if data.value("sneakers"):
        return []
    party, _ = parse(DEFAULT_SNEAKER, "")
    party.origins.clear()
    party["Thief"].origins.clear()
    data[data.find("sneakers") or "sneakers"] = party
    return ["No party was given, so the default is one level 3 thief with Dex +0 and Mind 50."]


def _learn_words(ground: GroundworkSpec, context: Context, mistakes: Mistakes) -> None:
    traits = {
        name: SurpriseSteps(trait.keen, trait.stealthy) for name, trait in ground.traits.items()
    }
    context.vocabulary.add_traits(traits)
    for word, meanings in ground.words.items():
        try:
            context.vocabulary.learn(word, meanings)
        except ValueError as error:
            mistakes.add(["words", word], str(error))


def _place_names(data: Keys, imported: FloorPlan | None) -> PlaceNames | None:
    if imported:
        return PlaceNames([it.name for it in imported.stairs] + [it.name for it in imported.areas])
    rooms, corridors = data.value("rooms"), data.value("corridors")
    if not isinstance(rooms, Keys):
        return None
    listed = corridors if isinstance(corridors, list) else []
    named = [one.value("name") for one in listed if isinstance(one, Keys)]
    return PlaceNames([*(name for name in named if isinstance(name, str)), *rooms])
