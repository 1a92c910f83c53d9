"""A contact that waits for the player who commands the party, and the ways to settle it."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.engine.codes import Ending, Outcry
from sim.engine.contacts.blows import take_out
from sim.engine.contacts.contact import is_open, play_out, respond
from sim.engine.contacts.endings import flee, prevail, sound_alarm, surrender
from sim.engine.contacts.fight import call_for_help, come_to_blows, play_round
from sim.engine.contacts.sides import enlist, is_engaged, is_fighting, is_standing, rounds_to_close
from sim.engine.contacts.talk import can_talk, fail_to_talk
from sim.engine.garrison.modes import is_on_map
from sim.engine.party.status import is_in_play
from sim.engine.policies.judgement import choose_response
from sim.engine.state.scene import Scene
from sim.rules.encounters import Opening, Response
from sim.run.figures import SentryView, SneakerView


class ContactView:
    """The contact in hand. While it `is_open`, no minute can be played."""

    def __init__(
        self, scene: Scene, sneakers: list[SneakerView], sentries: list[SentryView]
    ) -> None:
        self._scene, self._sneakers, self._sentries = scene, sneakers, sentries

    @property
    def is_open(self) -> bool:
        return is_open(self._scene)

    @property
    def members(self) -> list[SneakerView]:
        """Those of the party who are in it, and on their feet."""
        return [it for it in self._sneakers if is_standing(it._figure)]

    @property
    def foes(self) -> list[SentryView]:
        """The sentries who are in it, and have neither fallen nor run."""
        return [it for it in self._sentries if is_fighting(it._figure)]

    @property
    def at_grips(self) -> list[SentryView]:
        """The foes who are fighting the party hand to hand, or have cornered it."""
        is_joined = self.is_cornered or self.rounds > 0
        return [it for it in self.foes if is_joined and is_engaged(self._scene, it._figure)]

    @property
    def is_finding(self) -> bool:
        """Whether the party was hidden until now, and not run down."""
        return self._scene.contact.is_finding

    @property
    def has_alarm(self) -> bool:
        """Whether a witness has shouted."""
        return self._scene.contact.has_alarm

    @property
    def opening(self) -> Opening:
        return Opening(self._scene.contact.opening)

    @property
    def rounds(self) -> int:
        """The number of rounds that have been fought."""
        return self._scene.contact.rounds

    @property
    def is_cornered(self) -> bool:
        return self._scene.contact.is_cornered

    @property
    def responses(self) -> list[Response]:
        """What the party can still choose to do. Once it has chosen, rounds are played."""
        contact = self._scene.contact
        if not self.is_open or contact.response != Response.JUDGE:
            return []
        is_possible = {
            Response.SILENCE: not contact.is_cornered and not contact.has_alarm,
            Response.TALK: can_talk(self._scene),
            Response.FIGHT: True,
            Response.FLEE: not contact.is_cornered,
            Response.STAND: True,
        }
        return [response for response, possible in is_possible.items() if possible]

    @property
    def judged(self) -> Response:
        """What the party would do if it were left to its orders."""
        return choose_response(self._scene)


def _require_open(scene: Scene) -> None:
    if not is_open(scene):
        raise ValueError("The party is in no contact.")


class Respond(NamedTuple):
    """The party does as its player chose. After a round, it can choose to flee or to give in."""

    response: Response

    def carry_out(self, scene: Scene) -> None:
        _require_open(scene)
        if scene.contact.rounds:
            scene.contact.is_cornered = False
        if self.response == Response.TALK and not can_talk(scene) and not scene.contact.is_cornered:
            fail_to_talk(scene)  # the party cannot always tell that a witness will not listen
        else:
            respond(scene, self.response)


class PlayRound(NamedTuple):
    """One round is rolled, once the party has chosen to fight."""

    fights_on: bool = False  # however it goes, until its player responds otherwise

    def carry_out(self, scene: Scene) -> None:
        _require_open(scene)
        if scene.contact.response == Response.JUDGE:
            raise ValueError("The party has not chosen what to do.")
        play_round(scene, self.fights_on)


class PlayOut(NamedTuple):
    """The rest of the contact is rolled, and whatever is still to choose is left to the party."""

    def carry_out(self, scene: Scene) -> None:
        play_out(scene)


def _engage(scene: Scene, foes: Sequence[int]) -> None:
    """Makes a contact of the commanded party and these foes, unless they are in one already."""
    contact = scene.contact
    if not is_open(scene):
        for sneaker in scene.sneakers:
            is_led = sneaker.sheet.is_commanded and not sneaker.tactics.is_waiting
            sneaker.in_contact = is_led and is_in_play(sneaker)
        party = [sneaker.number for sneaker in scene.sneakers if sneaker.in_contact]
        contact.head, contact.members, contact.witness = party[0], len(party), foes[0]
    for sentry in (scene.sentries[number] for number in foes):
        if is_on_map(sentry) and not sentry.in_contact:
            enlist(scene, sentry, rounds_to_close(scene, sentry))


class TurnAndFight(NamedTuple):
    """A party that is on the run opens a contact with these sentries."""

    foes: Sequence[int]

    def carry_out(self, scene: Scene) -> None:
        _engage(scene, self.foes)
        scene.contact.has_alarm = True
        call_for_help(scene)


def _fought_at_table(scene: Scene, foes: Sequence[int], is_heard: bool = True) -> None:
    _engage(scene, foes)
    come_to_blows(scene)
    if is_heard:
        sound_alarm(scene, Outcry.WITNESS_SURVIVED)


class FightWon(NamedTuple):
    """A fight was settled at the table: the foes are down, and the party is hidden again."""

    foes: Sequence[int]
    is_heard: bool = True

    def carry_out(self, scene: Scene) -> None:
        _fought_at_table(scene, self.foes, self.is_heard)
        for sentry in scene.sentries:
            if is_fighting(sentry) and sentry.number in self.foes:
                take_out(scene, sentry)
        prevail(scene, Ending.WON if scene.contact.has_alarm else Ending.SILENCED)


class FightEscaped(NamedTuple):
    """A fight was settled at the table: the party breaks away, with a free move."""

    foes: Sequence[int]

    def carry_out(self, scene: Scene) -> None:
        _fought_at_table(scene, self.foes)
        members = [sneaker for sneaker in scene.sneakers if is_standing(sneaker)]
        flee(scene)
        for member in members:
            member.free_moves = 1


class FightLost(NamedTuple):
    """A fight was settled at the table: those of the party who were in it are caught."""

    foes: Sequence[int]

    def carry_out(self, scene: Scene) -> None:
        _fought_at_table(scene, self.foes)
        surrender(scene)
