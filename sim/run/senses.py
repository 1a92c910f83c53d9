"""What sneakers can make out between two minutes, and what a sentry whom they saw could."""

from typing import NamedTuple

from sim.engine.garrison.modes import attention
from sim.engine.perception import awareness
from sim.engine.perception.light import ground_of, shines_on
from sim.engine.perception.senses import facing_of
from sim.engine.state.scene import Scene, line_between
from sim.rules.senses import Alertness, Concealment, Observer, Perception, is_in_front, perceive
from sim.run.figures import SentryView, SneakerView
from sim.run.floor import Floor
from sim.run.scene import a_minute_on
from sim.sentinels import NO_DOOR


class Sighting(NamedTuple):
    """What a look at a sentry tells."""

    square: int
    facing: tuple[int, int] = (0, 0)  # east and south; both are 0 if it looks all round
    alertness: Alertness = Alertness.NORMAL
    is_suspicious: bool = False
    is_walking: bool = False
    has_light: bool = False


class _Room(NamedTuple):
    squares: set[int]
    edge: list[int]  # those with a step through a door, or into another place


class Senses:
    """Answers questions about sight and hearing, from any square that a sneaker might be on."""

    def __init__(self, scene: Scene, floor: Floor) -> None:
        self._scene, self._floor = scene, floor
        self._rooms: dict[int, _Room] = {}  # by each of its squares

    def floor_in_view(self, sneaker: SneakerView, origin: int) -> set[int]:
        """Gives the squares in view, and the whole of the room that this one is in."""
        room = self._room_around(origin)
        found, edge, tried = set(room.squares), list(room.edge), set[int]()
        while edge:
            for square, door in self._floor.steps_from(edge.pop()):
                if square not in found and square not in tried and not self._floor.is_shut(door):
                    tried.add(square)
                    if awareness.sees_floor(self._scene, sneaker._figure, origin, square):
                        found.add(square)
                        edge.append(square)
        return found

    def _room_around(self, origin: int) -> _Room:
        """Gives what is taken in whole from a square. It is kept, since a field may be vast."""
        squares, steps_from = self._scene.squares, self._floor.steps_from
        if squares[origin].in_corridor:
            return _Room({origin}, [origin])
        if origin not in self._rooms:
            room, queue = _Room({origin}, []), [origin]
            for square in queue:
                inside = [
                    it.target
                    for it in steps_from(square)
                    if it.door == NO_DOOR and squares[it.target].area == squares[origin].area
                ]
                if len(inside) < len(steps_from(square)):
                    room.edge.append(square)
                queue += [it for it in inside if it not in room.squares]
                room.squares.update(inside)
            self._rooms |= dict.fromkeys(room.squares, room)
        return self._rooms[origin]

    def makes_out(self, sneaker: SneakerView, origin: int, square: int) -> bool:
        """Says whether someone there would be seen, or is so near that its sounds place it."""
        line = line_between(self._scene, origin, square)
        is_near = line.is_clear and line.feet <= awareness.GROPING_FEET
        return is_near or awareness.sees_square(self._scene, sneaker._figure, origin, square)

    def hears(self, origin: int, sentry: SentryView, listening: bool) -> bool:
        is_walking = sentry.moved > 0
        return awareness.hears_sentry(self._scene, origin, sentry._figure, is_walking, listening)

    def lights_up(self, sentry: SentryView, squares: set[int]) -> bool:
        """Says whether a light that it carries falls on any of these squares."""
        here = sentry.square
        return sentry.carries_light and any(shines_on(self._scene, here, it) for it in squares)

    def sighting_of(self, sentry: SentryView) -> Sighting:
        east, south = facing_of(self._scene, sentry._figure, sentry.moved, sentry.moved)
        return Sighting(
            sentry.square,
            (int(east), int(south)),
            Alertness(attention(a_minute_on(self._scene), sentry._figure)),
            sentry.suspicious,
            sentry.moved > 0,
            sentry.carries_light,
        )

    def perception_by(self, seen: Sighting, square: int, has_light: bool) -> Perception:
        """Gives what a sentry with the usual senses, as it was seen, makes out of someone."""
        scene, sight = self._scene, self._scene.sight
        is_lit = has_light or (seen.has_light and shines_on(scene, seen.square, square))
        east, south = (axis[square] - axis[seen.square] for axis in (sight.x, sight.y))
        return perceive(
            scene.system,
            scene.rules,
            Observer(awake=seen.alertness != Alertness.ASLEEP),
            line_between(scene, seen.square, square),
            is_in_front(*seen.facing, east, south),
            ground_of(scene, square, is_lit, seen.square),
            Concealment(),
            scene.rules.notice_range,
        )
