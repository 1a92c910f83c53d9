"""Finds a scenario's files and reads them."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from sim.errors import FootpadError, Problem, ScenarioError, printable
from sim.limits import MAX_SQUARE_FEET
from sim.maps.floorplan import FloorPlan, ground_among
from sim.maps.importers.formats import is_map, read_map
from sim.phrases import Units
from sim.scenario.build.assembly import assemble
from sim.scenario.build.levels import plan_from_files
from sim.scenario.build.place_names import place_names
from sim.scenario.bundled import bundled_scenarios
from sim.scenario.display_units import check_bare_lengths, units_mostly_used
from sim.scenario.document import Changes, Document, Keys, Mistakes, Set, as_overrides
from sim.scenario.document.cut_names import check_cut_names
from sim.scenario.document.overrides import apply_overrides
from sim.scenario.document.shorthand import spell_out
from sim.scenario.document.tree import as_tree
from sim.scenario.fields import Context
from sim.scenario.file_paths import move_file_names, read_file
from sim.scenario.implied import number_the_party, rules_named, write_out_implied
from sim.scenario.party import TRAVELS, add_party, file_key, take_party_file
from sim.scenario.places import START
from sim.scenario.scenario import Scenario
from sim.scenario.schema import PreambleSpec, ScenarioSpec
from sim.scenario.validation import validate
from sim.scenario.vocabulary import canonical_key, fold
from sim.systems.base import RuleSystem

DEFAULT_THIEF = {"class": "thief", "level": 3}


def load(
    path: str | os.PathLike[str], overrides: Changes = (), *, rules: RuleSystem | None = None
) -> Scenario:
    """Reads a scenario file, a map file, or a bundled scenario by name.

    The overrides are as for `Scenario.changed`. Raises ScenarioError with every mistake found.
    `rules` is an instance of your own `sim.RuleSystem`, which then replaces the rule set.
    """
    return replace(open_source(path), system=_checked(rules)).load(overrides)


def loads(
    text: str, overrides: Changes = (), name: str = "scenario", *, rules: RuleSystem | None = None
) -> Scenario:
    """Reads a scenario from text. A map that it names is looked for in the current folder."""
    return Source(name, text.encode(), Path(), system=_checked(rules)).load(overrides)


def _checked(rules: RuleSystem | None) -> RuleSystem | None:
    if rules is None or isinstance(rules, RuleSystem):
        return rules
    raise FootpadError(
        "`rules` takes an instance of your own sim.RuleSystem, as in rules=MyDice(). For one of"
        ' Footpad\'s rule sets, use an override, as in ["rules=5e"].'
    )


def open_source(path: str | os.PathLike[str]) -> Source:
    name, file = printable(os.fspath(path)), Path(path)
    bundled = bundled_scenarios()
    if not os.path.isfile(file):  # noqa: PTH113 (unlike Path's, this takes any name)
        file = bundled.get(fold(name.removesuffix(".yaml")).replace(" ", "-"), file)
    data = read_file(file, name, also=list(bundled))
    if is_map(data, name):
        return Source(name, None, None, {Path(name).name: data})
    return Source(name, data, file.parent)


class PartialBuild(NamedTuple):
    """A scenario without its faulty parts. It can be played only if it has no problems."""

    scenario: Scenario | None  # None if there is no map to be had
    data: Keys  # what it says, with what that implies written out
    problems: tuple[Problem, ...]  # those that `load` would report
    all_problems: tuple[Problem, ...]  # with those of later stages, which may only follow from them


@dataclass(eq=False)
class Source:
    """The bytes that a scenario is made from. They are parsed once for all its variants."""

    name: str  # as the user gave it
    text: bytes | None  # None for a bare map, which is then the one entry in `maps`
    folder: Path | None  # where to look for maps; None when `maps` must hold them already
    maps: dict[str, bytes] = field(default_factory=dict)  # and any party file, by their typed names
    saved_plan: FloorPlan | None = None  # a saved game's finished plan, used in place of any map
    map_reader: Callable[[bytes, str, int | None], FloorPlan] = read_map
    system: RuleSystem | None = None  # a user's own, in place of the rule set that is named
    _plans: dict[object, FloorPlan] = field(default_factory=dict)  # of each file
    _parties: dict[str, Document] = field(default_factory=dict)
    _stacks: dict[object, FloorPlan] = field(default_factory=dict)  # of all the files together

    @classmethod
    def of(cls, document: Document, folder: Path | None = None) -> Source:
        return cls(document.name, None, folder).with_document(document)

    def with_document(self, document: Document) -> Source:
        """The same file after an edit. The maps that have been read are not read again."""
        source = replace(self, text=document.to_bytes())
        source.document = document
        return source

    def with_party(self, name: str, party: Document) -> Source:
        """The same file, after an edit to the party file that it names."""
        source = replace(self, maps=self.maps | {name: party.to_bytes()}, _parties={name: party})
        source.document = self.document
        return source

    @cached_property
    def document(self) -> Document:
        """The scenario's text or, for a bare map, the text that it stands for."""
        if self.text is not None:
            return Document.from_bytes(self.text, self.name)
        map_name = next(iter(self.maps))
        return Document("", self.name).edited(Set(("map",), map_name), Set(("garrison",), "normal"))

    def document_in(self, folder: Path, overrides: Sequence[str] = ()) -> Document:
        """Gives the text with these changes typed in, and its files named from another folder."""
        data, _ = self._typed(overrides)
        home = Path(self.name).parent if self.text is None else self.folder
        self._name_party_again(data)
        if home is not None:
            move_file_names(data, home, folder)
        return self.document.saying(data)

    def without_party_file(self, overrides: Sequence[str]) -> tuple[Document, list[str]]:
        """Gives a document and overrides that say the same, with any party file written in."""
        data, others, _ = self._with_party(overrides)
        return self.document.saying(data), others

    def load(self, changes: Changes = ()) -> Scenario:
        overrides = as_overrides(changes)
        data, assumed = self.data(overrides)
        return self._built(data, assumed, Mistakes(data, self.name), overrides)

    def load_partly(self) -> PartialBuild:
        """Builds as much of the scenario as is sound, as an editor needs in order to show it."""
        mistakes = Mistakes(Keys(), self.name, is_partial=True)
        try:
            mistakes.data, assumed = self.data()
            scenario = self._built(mistakes.data, assumed, mistakes, [])
        except ScenarioError as error:
            problems = mistakes.first_reported or error.problems
            return PartialBuild(None, mistakes.data, problems, (*problems, *error.problems))
        problems = mistakes.first_reported
        return PartialBuild(scenario, mistakes.data, problems, tuple(mistakes.problems))

    def _built(
        self, data: Keys, assumed: list[str], mistakes: Mistakes, overrides: list[str]
    ) -> Scenario:
        mistakes.problems += self.document.parsed.problems

        context = Context()
        first_keys = {key: data.value(key) for key in PreambleSpec.model_fields}
        # Its mistakes are reported below, with the rest.
        unreported = Mistakes(data, self.name, mistakes.is_partial)
        preamble = validate(PreambleSpec, first_keys, context, unreported)
        imported = None
        if preamble:
            _learn_words(preamble, context, mistakes)
            imported = self.saved_plan or self._imported_plan(preamble, mistakes)
            if imported or not preamble.has_map_files:
                context.places = place_names(data, imported)
        check_cut_names(self.document.commented_values, _names_in(data, context), mistakes)
        system, implied = (
            (self.system, []) if self.system else rules_named(data, context.vocabulary)
        )
        context.scale = system.scale
        assumed += implied + write_out_implied(data, context.vocabulary, system)
        found = len(mistakes.problems)
        spec = validate(ScenarioSpec, data, context, mistakes)
        if len(mistakes.problems) > found:
            mistakes.end_stage()
        if spec is None or (spec.has_map_files and imported is None):
            mistakes.raise_any()
        assert spec is not None
        if "units" not in spec.model_fields_set:
            spec.units = units_mostly_used(data, " ".join([self.document.text, *overrides]))
        if spec.units == Units.METRES:
            assumed += check_bare_lengths(data, mistakes)
        return assemble(spec, system, imported, context, mistakes, assumed, self, tuple(overrides))

    def data(self, overrides: Sequence[str] = ()) -> tuple[Keys, list[str]]:
        """What a file with these changes typed into it would say, and what that assumes."""
        data, assumed = self._typed(overrides)
        spell_out(data)
        return data, assumed

    def _typed(self, overrides: Sequence[str]) -> tuple[Keys, list[str]]:
        data, others, assumed = self._with_party(overrides)
        assumed += _add_missing_party(data) + number_the_party(data)
        apply_overrides(data, others, self.name)
        return data, assumed

    def _with_party(self, overrides: Sequence[str]) -> tuple[Keys, list[str], list[str]]:
        """Gives the data with its party file in it, the overrides left, and what is assumed."""
        if not (data := self.document.typed()):
            fix = "`footpad new` writes one to edit."
            raise ScenarioError(Problem("The file is empty.", fix, self.name))
        file, others = take_party_file(data, overrides)
        if file and file not in self._parties:
            folder = self.folder or (Path() if self.text is None else None)  # a bare map has none
            self._parties[file] = Document.from_bytes(self._file_bytes(file, folder), file)
        return data, others, add_party(data, self._parties[file]) if file else []

    def _name_party_again(self, data: Keys) -> None:
        """Puts the party file's name back in place of its contents, unless those were changed."""
        own = self.document.typed()
        if file_key(own) is None:
            return
        unchanged, _ = self._typed(())
        if all(data.value(key) == unchanged.value(key) for key in TRAVELS):
            kept = {key: it for key, it in data.items() if canonical_key(key) not in TRAVELS}
            typed = {
                key: it for key, it in own.items() if key in kept or canonical_key(key) in TRAVELS
            }
            data.clear()
            data.update(typed | kept)  # in the order of the file

    def _imported_plan(self, preamble: PreambleSpec, mistakes: Mistakes) -> FloorPlan | None:
        feet = round(preamble.square.amount) if preamble.square else None
        if preamble.square and (
            preamble.square.in_squares or not 1 <= (feet or 0) <= MAX_SQUARE_FEET
        ):
            cause = f"A square's side is 1 to {MAX_SQUARE_FEET} ft, as in 5 ft or 1.5 m."
            mistakes.add(["square"], cause)
            mistakes.raise_any()
        if not preamble.has_map_files:
            return None
        on_ground = (
            [*preamble.levels][ground_among([*preamble.levels])] if preamble.levels else None
        )
        named: list[tuple[str | None, str | None, bool]] = [(None, preamble.map, True)]
        named += [(it, preamble.levels[it].map, it == on_ground) for it in preamble.levels]
        files = {}
        for level, file, is_ground in named:
            try:
                if file:
                    files[level] = self._plan_of(file, feet, is_ground)
            except ScenarioError as error:
                if self.text is None:
                    raise
                mistakes.add(["map"] if level is None else ["levels", level, "map"], str(error))
                return None
        stack = (
            preamble.map,
            feet,
            *((name, it.height, it.map) for name, it in preamble.levels.items()),
        )
        if stack not in self._stacks:
            self._stacks[stack] = plan_from_files(preamble, files, mistakes)
        return self._stacks[stack]

    def _plan_of(self, file: str, feet: int | None, is_ground: bool) -> FloorPlan:
        if (key := (file, feet, is_ground)) not in self._plans:
            name = self.name if self.text is None else file
            reader = self.map_reader if is_ground else partial(read_map, is_ground=False)
            self._plans[key] = reader(self._file_bytes(file, self.folder), name, feet)
        return self._plans[key]

    def _file_bytes(self, name: str, folder: Path | None) -> bytes:
        if name not in self.maps:
            if folder is None:
                raise ScenarioError(Problem("The map or party cannot be changed here.", file=name))
            relative = os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111 (never raises)
            self.maps[name] = read_file(folder / relative, name)
        return self.maps[name]


def _add_missing_party(data: Keys) -> list[str]:
    """Writes the default thief and a map's exit into the data, where `--set` can reach them."""
    if data.value("map") and data.find("goal") is None and data.find("exit") is None:
        data["exit"] = START
    if data.value("sneakers"):
        return []
    data[data.find("sneakers") or "sneakers"] = as_tree({"Thief": DEFAULT_THIEF})
    return ["No party was given, so the default is one level 3 thief with Dex +0 and Mind 50."]


def _names_in(data: Keys, context: Context) -> list[str]:
    sentries = data.value("sentries")
    places = context.places.names if context.places else []
    return [*places, *sentries] if isinstance(sentries, Keys) else places


def _learn_words(preamble: PreambleSpec, context: Context, mistakes: Mistakes) -> None:
    for name, trait in preamble.traits.items():
        # Giving known gear other Surprise steps leaves the rest of what it does.
        given = trait.model_dump(include={"keen", "stealthy", *trait.model_fields_set})
        context.vocabulary.add_trait(name, **given)
    for word, meanings in preamble.words.items():
        try:
            context.vocabulary.learn(word, meanings)
        except ValueError as error:
            mistakes.add(["words", word], str(error))
