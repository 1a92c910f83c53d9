"""What the party senses and remembers. It sees and hears by the engine's own rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sim.agents import Sentry
from sim.engine import awareness
from sim.engine.exposure import facing_of
from sim.engine.illumination import shines_on
from sim.engine.modes import attention
from sim.engine.movement import door_between, is_shut, kind_to, step_toward
from sim.engine.scene import Scene, feet_between, line_between
from sim.engine.table_rows import LinkRow
from sim.rules.contest import Alertness
from sim.rules.door_kinds import DoorKind
from sim.sentinels import NO_DOOR, NOWHERE
from sim.solo.player import SoloInfiltration


@dataclass(frozen=True)
class Sighting:
    """What a look at a guard tells."""

    square: int
    facing: tuple[int, int] = (0, 0)  # east and south; both are 0 if it looks all round
    alertness: int = Alertness.NORMAL
    is_suspicious: bool = False
    is_walking: bool = False
    has_light: bool = False


@dataclass
class Knowledge:
    """What the party has learnt. Sentries go by name."""

    squares: set[int] = field(default_factory=set)
    hazards: set[int] = field(default_factory=set)
    trail: list[int] = field(default_factory=list)  # the rooms entered, in order
    last_seen: dict[str, Sighting] = field(default_factory=dict)
    heard_at: dict[str, int] = field(default_factory=dict)  # so that one sound is news only once
    studied: set[str] = field(default_factory=set)
    is_briefed: bool = False
    peek: int = NOWHERE  # these two last only until the next minute
    listening: bool = False


class Sign(IntEnum):
    HEARD = 0
    GLOW = 1  # of its light, on floor that is in view
    SEEN = 2


class Activity(Enum):
    DOWN = auto()
    CHASING = auto()
    COMING = auto()
    GOING = auto()
    MOVING = auto()
    ASLEEP = auto()
    STILL = auto()


class Contact(NamedTuple):
    sentry: Sentry
    sign: Sign
    doing: Activity

    @property
    def is_closing_in(self) -> bool:
        return self.doing in (Activity.COMING, Activity.CHASING)


def links_from(scene: Scene, square: int) -> Sequence[LinkRow]:
    at = scene.squares[square]
    return scene.links[at.first_link : at.end_link]


class Senses:
    """The party's, between two minutes. It keeps what it works out, so it is made anew for each."""

    def __init__(self, model: SoloInfiltration, knowledge: Knowledge) -> None:
        self.model, self.scene, self.knowledge = model, model.scene, knowledge
        self.here = model.lead.square
        self._eyes = max(model.members or model.company, key=lambda member: member.darkvision)
        self._floors: dict[int, set[int]] = {}

    def is_secret(self, door: int) -> bool:
        return door != NO_DOOR and kind_to(self.scene, self.model.lead, door) == DoorKind.SECRET

    def floor_from(self, origin: int) -> set[int]:
        """The squares in view, and the whole of the room that this one is in."""
        if origin not in self._floors:
            found, edge, tried = {origin}, [origin], {origin}
            while edge:
                for link in links_from(self.scene, edge.pop()):
                    if link.target not in tried and not is_shut(self.scene, link.door):
                        tried.add(link.target)
                        if awareness.sees_floor(self.scene, self._eyes, origin, link.target):
                            found.add(link.target)
                            edge.append(link.target)
            self._floors[origin] = found
        return self._floors[origin]

    @cached_property
    def vantages(self) -> list[int]:
        return [self.here] if self.knowledge.peek == NOWHERE else [self.here, self.knowledge.peek]

    @cached_property
    def in_view(self) -> set[int]:
        return set().union(*map(self.floor_from, self.vantages))

    def hazards_from(self, origin: int) -> set[int]:
        return {it.number for it in self.scene.hazards if it.square in self.floor_from(origin)}

    def makes_out(self, origin: int, square: int) -> bool:
        """Whether someone there would be seen, or is so near that its sounds would place it."""
        line = line_between(self.scene, origin, square)
        is_near = line.is_clear and line.feet <= awareness.GROPING_FEET
        return is_near or awareness.sees_square(self.scene, self._eyes, origin, square)

    @cached_property
    def contacts(self) -> list[Contact]:
        """Those in sight come first, and of them the nearest."""
        found = {it.sentry: it for it in self.contacts_from(self.here, self.knowledge.listening)}
        for origin in self.vantages[1:]:
            found |= {it.sentry: it for it in self.contacts_from(origin) if it.sign == Sign.SEEN}
        return sorted(found.values(), key=lambda it: (-it.sign, self.feet_to(it.sentry.square)))

    @cached_property
    def guards_in_sight(self) -> list[Sentry]:
        return [it.sentry for it in self.contacts if it.sign == Sign.SEEN and not it.sentry.down]

    @cached_property
    def bodies_in_sight(self) -> list[Sentry]:
        return [it.sentry for it in self.contacts if it.sentry.down]

    @property
    def is_anyone_about(self) -> bool:
        return any(not contact.sentry.down for contact in self.contacts)

    def feet_to(self, square: int) -> int:
        """What is seen round a door is not muffled by it."""
        return min(
            steps * self.scene.square_feet + feet_between(self.scene, origin, square)
            for steps, origin in enumerate(self.vantages)
        )

    def contacts_from(self, origin: int, listening: bool = False) -> Iterator[Contact]:
        for sentry in self.model.sentries:
            if sentry.has_cell and not sentry.body_hidden:
                if (sign := self._sign_of(sentry, origin, listening)) is not None:
                    yield Contact(sentry, sign, self._activity(sentry, origin))

    def _sign_of(self, sentry: Sentry, origin: int, listening: bool) -> Sign | None:
        scene = self.scene
        if self.makes_out(origin, sentry.square):
            return Sign.SEEN
        if sentry.down:
            return None
        if sentry.carries_light:
            if any(shines_on(scene, sentry.square, square) for square in self.floor_from(origin)):
                return Sign.GLOW
        if not awareness.hears_sentry(scene, origin, sentry, sentry.moved > 0, listening):
            return None
        # A sound that came through a secret door would point straight at it.
        steps = pairwise(self.sound_path(origin, sentry.square))
        return None if any(self.is_secret(door_between(scene, *it)) for it in steps) else Sign.HEARD

    def sound_path(self, origin: int, source: int) -> list[int]:
        """From the listener back along the way that a sound came. Along a clear line, no way."""
        path = [origin]
        if not line_between(self.scene, origin, source).is_clear:
            while (onward := step_toward(self.scene, path[-1], source)) != NOWHERE:
                path.append(onward)
        return path

    def _activity(self, sentry: Sentry, origin: int) -> Activity:
        if sentry.down:
            return Activity.DOWN
        if sentry in self.model.pursuers:
            return Activity.CHASING
        if not sentry.moved:
            is_asleep = attention(self.scene, sentry) == Alertness.ASLEEP
            return Activity.ASLEEP if is_asleep else Activity.STILL
        last_step = sentry.path[sentry.moved - 1], sentry.square
        before, now = (feet_between(self.scene, origin, square) for square in last_step)
        if before == now or not now:
            return Activity.MOVING
        return Activity.COMING if now < before else Activity.GOING

    def sighting_of(self, sentry: Sentry) -> Sighting:
        east, south = facing_of(self.scene, sentry, sentry.moved, sentry.moved)
        return Sighting(
            sentry.square,
            (int(east), int(south)),
            int(attention(self.model.scene_ahead, sentry)),
            sentry.suspicious,
            sentry.moved > 0,
            sentry.carries_light,
        )

    def is_news(self, contact: Contact, before: list[Contact]) -> bool:
        """A guard newly sensed, or one who has turned this way. One left at a post is no news."""
        sentry, known = contact.sentry, self.knowledge
        was = next((it for it in before if it.sentry is sentry), None)
        if contact.is_closing_in and (was is None or was.doing != contact.doing):
            return True
        if sentry.down or (was is not None and was.sign >= contact.sign):
            return False
        if sentry.name in known.last_seen and known.last_seen[sentry.name].square == sentry.square:
            return False
        is_old_sound = known.heard_at.get(sentry.name) == sentry.square
        return contact.sign == Sign.SEEN or not (is_old_sound or contact.doing == Activity.GOING)

    def take_in(self, walked: Sequence[int]) -> None:
        """Adds to the party's knowledge whatever it saw along these squares, and senses now."""
        known = self.knowledge
        for square in walked:
            known.squares |= self.floor_from(square)
            known.hazards |= self.hazards_from(square)
            at = self.scene.squares[square]
            if not at.in_corridor and known.trail[-1:] != [at.area] and square != known.peek:
                known.trail.append(at.area)
        for name, sighting in list(known.last_seen.items()):
            is_gone = any(self.makes_out(origin, sighting.square) for origin in self.vantages)
            if is_gone or sighting.is_walking:
                del known.last_seen[name]
        for sentry in self.guards_in_sight:
            known.last_seen[sentry.name] = self.sighting_of(sentry)
        for contact in self.contacts:
            known.heard_at[contact.sentry.name] = contact.sentry.square
