"""What the party sees and hears, by the engine's own rules."""

from collections.abc import Iterator, Sequence
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from sim.rules.door_kinds import DoorKind
from sim.rules.senses import Alertness
from sim.run import Run, SentryView, Sighting, SneakerView
from sim.sentinels import NOWHERE
from sim.solo.knowledge import Knowledge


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


class SensedGuard(NamedTuple):
    """A guard whom the party sees or hears, or whose light it sees."""

    sentry: SentryView
    sign: Sign
    doing: Activity

    @property
    def is_closing_in(self) -> bool:
        return self.doing in (Activity.COMING, Activity.CHASING)

    @property
    def guess(self) -> Sighting:
        """What the party makes of one who is out of sight."""
        return Sighting(
            self.sentry.square,
            alertness=Alertness.ASLEEP if self.doing == Activity.ASLEEP else Alertness.NORMAL,
            is_suspicious=self.sentry.suspicious,
            is_walking=self.sentry.moved > 0,
            has_light=self.sign == Sign.GLOW,
        )


class Senses:
    """What the party senses between two minutes. It caches, so it is made anew for each."""

    def __init__(
        self, run: Run, knowledge: Knowledge, group: Sequence[SneakerView] | None = None
    ) -> None:
        self.run, self.party, self.floor, self.knowledge = run, run.party, run.floor, knowledge
        self.plan, self.lead = run.scenario.plan, group[0] if group else run.party.lead
        self.here = self.lead.square
        lookers = group or run.party.members or run.party.company
        self._eyes = max(lookers, key=lambda it: it.darkvision)
        self._floors: dict[int, set[int]] = {}

    def door_kind(self, door: int) -> DoorKind:
        return self.floor.door_kind(door, self.lead)

    def is_secret(self, door: int) -> bool:
        return self.door_kind(door) == DoorKind.SECRET

    def room_of(self, square: int) -> int | None:
        area = self.plan.squares[square].area
        return area if self.plan.areas[area].is_room else None

    def has_key(self, sentry: SentryView) -> bool:
        """Says whether it has a key that the party lacks."""
        keys, held = enumerate(self.run.scenario.keys), self.floor.keys_held
        return any(key.holder == sentry.number and number not in held for number, key in keys)

    def floor_from(self, origin: int) -> set[int]:
        """Gives the squares in view, and the whole of the room that this one is in."""
        if origin not in self._floors:
            self._floors[origin] = self.run.senses.floor_in_view(self._eyes, origin)
        return self._floors[origin]

    @cached_property
    def vantages(self) -> list[int]:
        return [self.here] if self.knowledge.peek == NOWHERE else [self.here, self.knowledge.peek]

    @cached_property
    def in_view(self) -> set[int]:
        theirs = (it.floor_from(it.here) for it in self._lookouts)
        return set().union(*map(self.floor_from, self.vantages), *theirs)

    @cached_property
    def _lookouts(self) -> list["Senses"]:
        """The senses of those who wait elsewhere."""
        return [Senses(self.run, self.knowledge, [member]) for member in self.party.waiting]

    @cached_property
    def lookouts_beset(self) -> list[SneakerView]:
        """Those who wait elsewhere, and can tell that someone is coming their way."""
        beset = (
            it for it in self._lookouts if any(one.is_closing_in for one in it.sensed_from(it.here))
        )
        return [it.lead for it in beset]

    def hazards_from(self, origin: int) -> set[int]:
        hazards = enumerate(self.run.scenario.hazards)
        return {number for number, it in hazards if it.square in self.floor_from(origin)}

    def makes_out(self, origin: int, square: int) -> bool:
        return self.run.senses.makes_out(self._eyes, origin, square)

    @cached_property
    def sensed(self) -> list[SensedGuard]:
        """The guards who are sensed: first those in sight, and of them the nearest."""
        found = {it.sentry: it for it in self.sensed_from(self.here, self.knowledge.listening)}
        elsewhere = [self.sensed_from(origin) for origin in self.vantages[1:]]
        for sensed in (*elsewhere, *(it.sensed_from(it.here) for it in self._lookouts)):
            found |= {it.sentry: it for it in sensed if it.sign == Sign.SEEN}
        return sorted(found.values(), key=lambda it: (-it.sign, self.feet_to(it.sentry.square)))

    @cached_property
    def guards_in_sight(self) -> list[SentryView]:
        return [it.sentry for it in self.sensed if it.sign == Sign.SEEN and not it.sentry.down]

    @cached_property
    def bodies_in_sight(self) -> list[SentryView]:
        return [it.sentry for it in self.sensed if it.sentry.down]

    @property
    def foes_in_sight(self) -> list[SentryView]:
        """Those who are in the contact in hand, as far as the party can tell."""
        return [sentry for sentry in self.guards_in_sight if sentry.in_contact]

    @property
    def is_anyone_about(self) -> bool:
        return any(not guard.sentry.down for guard in self.sensed)

    def feet_to(self, square: int) -> int:
        """Gives the distance to a square. What is seen round a door is not muffled by it."""
        return min(
            steps * self.plan.square_feet + self.run.feet_between(origin, square)
            for steps, origin in enumerate(self.vantages)
        )

    def sensed_from(self, origin: int, listening: bool = False) -> Iterator[SensedGuard]:
        for sentry in self.run.sentries:
            if (sentry.is_on_map or sentry.down) and not sentry.body_hidden:
                if (sign := self._sign_of(sentry, origin, listening)) is not None:
                    yield SensedGuard(sentry, sign, self._activity(sentry, origin))

    def _sign_of(self, sentry: SentryView, origin: int, listening: bool) -> Sign | None:
        is_at_grips = sentry.in_contact and sentry in self.run.contact.at_grips
        if is_at_grips or self.makes_out(origin, sentry.square):
            return Sign.SEEN
        if sentry.down:
            return None
        if sentry.carries_light and self.run.senses.lights_up(sentry, self.floor_from(origin)):
            return Sign.GLOW
        if not self.run.senses.hears(origin, sentry, listening):
            return None
        # A sound that came through a secret door would point straight at it.
        steps = pairwise(self.sound_path(origin, sentry.square))
        return (
            None
            if any(self.is_secret(self.floor.door_between(*it)) for it in steps)
            else Sign.HEARD
        )

    def sound_path(self, origin: int, source: int) -> list[int]:
        """Traces a sound back from the listener. Along a clear line, it has no way to trace."""
        if self.floor.line(origin, source).is_clear:
            return [origin]
        return self.floor.shortest_walk(origin, source)

    def _activity(self, sentry: SentryView, origin: int) -> Activity:
        if sentry.down:
            return Activity.DOWN
        if sentry in self.party.pursuers:
            return Activity.CHASING
        if not sentry.moved:
            is_asleep = sentry.attention == Alertness.ASLEEP
            return Activity.ASLEEP if is_asleep else Activity.STILL
        last_step = sentry.walked[-2:]
        before, after = (self.run.feet_between(origin, square) for square in last_step)
        if before == after or not after:
            return Activity.MOVING
        return Activity.COMING if after < before else Activity.GOING

    def is_news(self, guard: SensedGuard, before: list[SensedGuard]) -> bool:
        """Says whether a guard is newly sensed, or has turned this way.

        One left at a post is not.
        """
        sentry, known = guard.sentry, self.knowledge
        was = next((it for it in before if it.sentry is sentry), None)
        # One who is only heard searching turns this way and that, and sounds the same.
        is_casting_about = sentry.suspicious and guard.sign == Sign.HEARD
        has_turned = was is not None and was.doing != guard.doing and not is_casting_about
        if guard.is_closing_in and (was is None or has_turned):
            return True
        if sentry.down or (was is not None and was.sign >= guard.sign):
            return False
        if sentry.name in known.last_seen and known.last_seen[sentry.name].square == sentry.square:
            return False
        is_old_sound = known.heard_at.get(sentry.name) == sentry.square
        return guard.sign == Sign.SEEN or not (is_old_sound or guard.doing == Activity.GOING)

    def take_in(self, walked: Sequence[int]) -> None:
        """Adds to the party's knowledge whatever it saw along these squares, and senses now."""
        known = self.knowledge
        for square in walked:
            known.squares |= self.floor_from(square)
            known.hazards |= self.hazards_from(square)
            room = self.room_of(square)
            if room is not None and known.trail[-1:] != [room] and square != known.peek:
                known.trail.append(room)
        chasing = {sentry.name for sentry in self.party.pursuers}
        for memory in (known.last_seen, known.posts_heard):
            for name, sighting in list(memory.items()):
                is_gone = any(self.makes_out(origin, sighting.square) for origin in self.vantages)
                if is_gone or sighting.is_walking or name in chasing:
                    del memory[name]
        for sentry in self.guards_in_sight:
            known.last_seen[sentry.name] = self.run.senses.sighting_of(sentry)
        for guard in self.sensed:
            sentry = guard.sentry
            known.heard_at[sentry.name] = sentry.square
            known.posts_heard.pop(sentry.name, None)
            if guard.sign != Sign.SEEN and not (sentry.moved or sentry.suspicious):
                known.posts_heard[sentry.name] = guard.guess
