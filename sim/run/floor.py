"""The floor as a run has left it: its ways, doors, lights, keys and bells."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.engine.actions import deeds, movement, strikes
from sim.engine.codes import can_sound
from sim.engine.perception import light, proximity
from sim.engine.state.scene import Scene, line_between
from sim.rules.conditions import Light
from sim.rules.door_kinds import DoorKind
from sim.rules.senses import Line
from sim.run.figures import SneakerView
from sim.scenario.scenario import Scenario
from sim.sentinels import NO_DOOR, NOBODY, NOWHERE


class Step(NamedTuple):
    target: int
    door: int  # or NO_DOOR


class Floor:
    """Answers questions about the floor. Squares, doors, keys and bells go by number."""

    def __init__(self, scenario: Scenario, scene: Scene) -> None:
        self._plan, self._scene = scenario.plan, scene
        self._steps: dict[int, list[Step]] = {}

    def steps_from(self, square: int) -> Sequence[Step]:
        if square not in self._steps:
            at = self._scene.squares[square]
            links = self._scene.links[at.first_link : at.end_link]
            self._steps[square] = [Step(link.target, link.door) for link in links]
        return self._steps[square]

    def line(self, origin: int, target: int) -> Line:
        return line_between(self._scene, origin, target)

    def walks_from(self, origin: int) -> Sequence[int]:
        """Gives the walk to each square in feet, with shut doors adding to it."""
        return self._scene.distances.walk(origin)

    def shortest_walk(self, origin: int, target: int) -> list[int]:
        """Gives the squares by which a sound would go, whatever doors are shut."""
        path = [origin]
        while (onward := movement.step_toward(self._scene, path[-1], target)) != NOWHERE:
            path.append(onward)
        return path

    def is_at_hand(self, origin: int, target: int) -> bool:
        return proximity.is_at_hand(self._scene, origin, target)

    def needs_climb(self, origin: int, target: int) -> bool:
        """Says whether a step is up a wall or over a fence, and so has to be rolled."""
        return movement.needs_climb(self._scene, origin, target)

    def can_throw(self, origin: int, target: int) -> bool:
        return deeds.can_throw(self._scene, origin, target)

    def can_strike(self, origin: int, target: int) -> bool:
        return strikes.actions_to_strike(self._scene, origin, target) != strikes.CANNOT_STRIKE

    def door_between(self, origin: int, target: int) -> int:
        return movement.door_between(self._scene, origin, target)

    def door_kind(self, door: int, sneaker: SneakerView | None = None) -> DoorKind:
        """Gives a door as it now is, or as a sneaker finds it, who may know its secret."""
        if door == NO_DOOR:
            return DoorKind.OPEN
        if sneaker is None:
            return DoorKind(self._scene.doors[door])
        return DoorKind(movement.kind_to(self._scene, sneaker._figure, door))

    def is_shut(self, door: int) -> bool:
        return movement.is_shut(self._scene, door)

    def bars(self, door: int, sneaker: SneakerView) -> bool:
        """Says whether it would take that sneaker a try to get through a door."""
        return movement.is_barred(self._scene, sneaker._figure, door)

    def light(self, square: int) -> Light:
        """Gives the light on a square, apart from any that is carried."""
        now = light.light_at(self._scene, square)
        is_as_built = now == self._scene.squares[square].light
        built = self._plan.squares[square].light  # which may be moonlight
        return built if is_as_built and built is not None else Light(now)

    def is_lit_by_hand(self, square: int) -> bool:
        return light.bearer_lighting(self._scene, square, 1, 1) != NOBODY

    def lit_from(self, square: int) -> int:
        """Gives the area whose lights shine on a square."""
        return self._scene.squares[square].lit_from

    def is_doused(self, area: int) -> bool:
        return bool(self._scene.doused[area])

    def would_darken(self, area: int, square: int) -> bool:
        """Says whether putting out the lights of an area would leave a square any darker."""
        at = self._scene.squares[square]
        return at.lit_from == area and at.light_if_doused < light.light_at(self._scene, square)

    @property
    def keys_held(self) -> list[int]:
        return [key for key, is_held in enumerate(self._scene.keys_held) if is_held]

    def can_sound(self, bell: int) -> bool:
        return can_sound(self._scene.bell_states[bell])
