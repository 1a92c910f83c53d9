"""What a game master could change about the dungeon and its garrison."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from sim.analysis.changes import Change, Paths, yaml_list
from sim.analysis.focus import Focus
from sim.analysis.sentry_changes import Garrison
from sim.analysis.walks import area_text, door_text
from sim.rules.conditions import Light, Terrain
from sim.rules.door_kinds import DoorKind
from sim.scenario.vocabulary import word_for

_COVER = Terrain.COVER | Terrain.DEEP_COVER
_FOOTING = Terrain.NOISY | Terrain.SOFT
_LIGHT_TEXTS = {
    Light.DARK: "Put out every light in {}",
    Light.DIM: "Make the light in {} dim",
    Light.NORMAL: "Give {} ordinary light",
    Light.BRIGHT: "Light {} brightly",
}


def dungeon_changes(focus: Focus, drastic: bool = False) -> list[Change]:
    """The kinds take turns, each with its likeliest first, so that any first few are a fair lot."""
    building, garrison = _Building(focus), Garrison(focus)
    kinds: list[Iterable[Change]] = [
        garrison.removals(),
        garrison.sharpenings() if drastic else (),
        garrison.additions(),
        building.lights(),
        building.doors(),
        garrison.adjustments(),
        building.floors(),
        garrison.moves(),
        building.hazards(),
    ]
    return [change for turn in zip_longest(*kinds) for change in turn if change]


class _Building:
    def __init__(self, focus: Focus) -> None:
        self.focus, self.scenario, self.plan = focus, focus.scenario, focus.scenario.plan
        self.paths = Paths(self.scenario)

    def lights(self) -> Iterator[Change]:
        squares = self.focus.tables.squares
        lights = Counter(zip(squares["area"].tolist(), squares["light"].tolist(), strict=True))
        usual = {area: light for (area, light), _ in reversed(lights.most_common())}
        for area in self.focus.areas:
            if usual[area] < Light.BRIGHT and area in self.focus.walked_areas:
                yield self.relight(area, range(Light.BRIGHT, usual[area], -1), eases=False)
            if usual[area] > Light.DARK:
                yield self.relight(area, range(Light.DARK, usual[area]), eases=True)

    def relight(self, area: int, levels: range, eases: bool) -> Change:
        path = f"{self.paths.area(area)}.light"
        fullest, *milder = (
            Change(
                _LIGHT_TEXTS[it].format(area_text(self.plan, area)),
                (f"{path}={word_for(it)}",),
                path,
                eases,
            )
            for it in map(Light, levels)
        )
        return fullest._replace(milder=tuple(milder))

    def floors(self) -> Iterator[Change]:
        for area in self.focus.areas:
            now = self.plan.squares[self.plan.areas[area].middle].terrain
            if area not in self.focus.walked_areas and not self.focus.found_in[area]:
                continue
            if Terrain.NOISY in now:
                text = "Give {} a soft floor in place of its noisy one"
                yield self.refloor(area, text, now & ~_FOOTING | Terrain.SOFT, eases=True)
            else:
                text = "Give {} a noisy floor, such as gravel"
                yield self.refloor(area, text, now & ~_FOOTING | Terrain.NOISY, eases=False)
            if now & _COVER:
                yield self.refloor(area, "Clear the cover out of {}", now & ~_COVER, eases=False)
            else:
                text = "Put cover in {}, such as crates"
                yield self.refloor(area, text, now & ~Terrain.OPEN | Terrain.COVER, eases=True)

    def refloor(self, area: int, text: str, terrain: Terrain, eases: bool) -> Change:
        path = f"{self.paths.area(area)}.terrain"
        words = yaml_list(map(word_for, terrain)) if terrain else "plain"
        return Change(text.format(area_text(self.plan, area)), (f"{path}={words}",), path, eases)

    def doors(self) -> Iterator[Change]:
        for door in self.focus.doors:
            kind, is_used = self.plan.doors[door].kind, door in self.focus.walked_doors
            if kind == DoorKind.OPEN and is_used:
                yield self.rehang(door, "Put a locked door in {}", DoorKind.LOCKED, eases=False)
            if kind == DoorKind.OPEN:  # a shut door muffles, so it may help either side
                yield self.rehang(door, "Put a shut door in {}", DoorKind.CLOSED)
            if kind == DoorKind.CLOSED and is_used:
                yield self.rehang(door, "Lock {}", DoorKind.LOCKED, eases=False)
            if kind == DoorKind.CLOSED:
                yield self.rehang(door, "Leave {} open", DoorKind.OPEN, eases=False)
            if kind in (DoorKind.LOCKED, DoorKind.STUCK):
                text = "Unlock {}" if kind == DoorKind.LOCKED else "Unstick {}"
                yield self.rehang(door, text, DoorKind.CLOSED, eases=True)
            if kind == DoorKind.BARS:
                yield self.rehang(door, "Take out {}", DoorKind.OPEN, eases=True)

    def rehang(self, door: int, text: str, kind: DoorKind, eases: bool | None = None) -> Change:
        path = self.paths.door(door)
        overrides = (f"{path}={word_for(kind)}",)
        return Change(text.format(door_text(self.plan, door)), overrides, path, eases)

    def hazards(self) -> Iterator[Change]:
        for hazard in self.scenario.hazards:
            path = self.paths.entry("hazards", hazard.name)
            yield Change(f"Remove {hazard.name}", (f"{path}=null",), path, eases=True)
