"""What the party can see and hear. No other part of the game looks at a sentry's whereabouts."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from sim.agents import Sentry
from sim.engine.awareness import BREATHING_FEET, FOOTSTEPS_FEET, sees_floor, sees_square
from sim.engine.illumination import bearer_lighting
from sim.engine.modes import attention
from sim.engine.movement import is_shut
from sim.engine.scene import Scene, feet_between
from sim.engine.skills import nearest_sentry
from sim.rules.contest import Alertness
from sim.sentinels import NOBODY, NOWHERE
from sim.solo.player import SoloInfiltration
from sim.solo.snapshots import Knowledge

# In feet. Shut doors muffle sounds just as they do for the sentries.
GLOW = 90
LISTENING = 1.5  # times as far


class Sign(IntEnum):
    HEARD = 0
    GLOW = 1
    SEEN = 2


class Contact(NamedTuple):
    sentry: int
    sense: Sign
    doing: str  # a word of `_activity`

    @property
    def is_closing_in(self) -> bool:
        return self.doing in ("coming", "chasing")


def links_from(scene: Scene, square: int) -> Sequence:
    at = scene.squares[square]
    return scene.links[at.first_link : at.end_link]


class Senses:
    def __init__(self, model: SoloInfiltration, knowledge: Knowledge) -> None:
        self.model, self.knowledge = model, knowledge

    def sees(self, origin: int, square: int) -> bool:
        return sees_square(self.model.scene, self.model.sharpest_eyes, origin, square)

    def floor_from(self, origin: int) -> set[int]:
        """The squares in view, and the whole of the room that this one is in."""
        scene, found = self.model.scene, {origin}
        edge, tried = [origin], {origin}
        while edge:
            for link in links_from(scene, edge.pop()):
                if link.target in tried or is_shut(scene, link.door):
                    continue
                tried.add(link.target)
                if sees_floor(scene, self.model.sharpest_eyes, origin, link.target):
                    found.add(link.target)
                    edge.append(link.target)
        return found

    def hazards_from(self, origin: int) -> set[int]:
        scene, eyes = self.model.scene, self.model.sharpest_eyes
        return {it.number for it in scene.hazards if sees_floor(scene, eyes, origin, it.square)}

    def contacts(self) -> list[Contact]:
        """Nearest first among those in sight."""
        here, peek = self.model.lead.square, self.knowledge.peek
        found = {it.sentry: it for it in self.contacts_from(here, self.knowledge.listening)}
        if peek != NOWHERE:
            found |= {it.sentry: it for it in self.contacts_from(peek) if it.sense == Sign.SEEN}
        return sorted(found.values(), key=lambda it: (-it.sense, self.feet_to(it.sentry)))

    def in_sight(self) -> list[Sentry]:
        """Those still standing."""
        seen = [self.model.sentries[it.sentry] for it in self.contacts() if it.sense == Sign.SEEN]
        return [sentry for sentry in seen if not sentry.down]

    def feet_to(self, sentry: int) -> int:
        """For one in sight. What is seen round a door is not muffled by it."""
        scene, square = self.model.scene, self.model.sentries[sentry].square
        feet = feet_between(scene, self.model.lead.square, square)
        if self.knowledge.peek == NOWHERE:
            return feet
        return min(feet, scene.square_feet + feet_between(scene, self.knowledge.peek, square))

    def contacts_from(self, origin: int, listening: bool = False) -> Iterator[Contact]:
        scene = self.model.scene
        nearest = nearest_sentry(scene, origin)
        for sentry in filter(lambda sentry: sentry.has_cell, self.model.sentries):
            feet = feet_between(scene, origin, sentry.square)
            is_lit = sentry.carries_light and not sentry.down
            if self.sees(origin, sentry.square):
                yield Contact(sentry.number, Sign.SEEN, self._activity(sentry, origin))
            elif is_lit and feet <= GLOW:
                yield Contact(sentry.number, Sign.GLOW, self._activity(sentry, origin))
            elif not sentry.down and feet <= self._carries(sentry, origin, listening, nearest):
                yield Contact(sentry.number, Sign.HEARD, self._activity(sentry, origin))

    def _carries(self, sentry: Sentry, origin: int, listening: bool, nearest: int) -> float:
        """Of guards who stand still, only the nearest is heard without listening for it."""
        if sentry.quarry != NOBODY and sentry in self.model.pursuers:
            return FOOTSTEPS_FEET * LISTENING
        if listening:
            return LISTENING * (FOOTSTEPS_FEET if sentry.moved else BREATHING_FEET)
        if sentry.moved:
            return (
                BREATHING_FEET if self.model.scene.squares[origin].masks_sound else FOOTSTEPS_FEET
            )
        return BREATHING_FEET if sentry.number == nearest else -1

    def _activity(self, sentry: Sentry, origin: int) -> str:
        scene = self.model.scene
        if sentry.down:
            return "down"
        if sentry.quarry != NOBODY and sentry in self.model.pursuers:
            return "chasing"
        if sentry.moved:
            before, now = (
                feet_between(scene, origin, at) for at in (sentry.path[0], sentry.square)
            )
            return "coming" if now < before else "going" if now > before else "moving"
        return "asleep" if attention(scene, sentry) == Alertness.ASLEEP else "still"

    def is_lit_by_hand(self) -> bool:
        """Whether a carried light falls on the party, which it can tell without seeing whose."""
        return bearer_lighting(self.model.scene, self.model.lead.square, 1, 1) != NOBODY

    def take_in(self, walked: Sequence[int]) -> None:
        """Adds to the party's knowledge whatever it saw along these squares, and sees now."""
        known, scene = self.knowledge, self.model.scene
        for square in [*walked, *([] if known.peek == NOWHERE else [known.peek])]:
            known.squares |= self.floor_from(square)
            known.hazards |= self.hazards_from(square)
        for square in walked:
            at = scene.squares[square]
            if not at.in_corridor and known.trail[-1:] != [at.area]:
                known.trail.append(at.area)
        for name, square in list(known.last_seen.items()):
            if self.sees(walked[-1], square):
                del known.last_seen[name]
        for sentry in self.in_sight():
            known.last_seen[sentry.name] = sentry.square
            if not (sentry.moved or sentry.suspicious):
                known.posts[sentry.name] = sentry.square
