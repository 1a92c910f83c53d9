"""The player's own dice."""

import re

from sim.agents import Sneaker
from sim.engine.codes import Order, Status
from sim.engine.groups import Role, best_at, leads
from sim.rules.dice import Purpose, die
from sim.solo.player import SoloInfiltration

# Searching and moving silently are missing on purpose: seeing those dice would tell too much.
ROLLS = {
    Purpose.SNEAK: "Sneak",
    Purpose.STEALTH: "Stealth",
    Purpose.ATHLETICS: "Athletics",
    Purpose.SURPRISE: "Surprise",
    Purpose.PICK_LOCK: "Pick locks",
    Purpose.FORCE_DOOR: "Force the door",
    Purpose.BACKSTAB: "Backstab",
    Purpose.ATTACK: "Attack",
    Purpose.DAMAGE: "Damage",
    Purpose.INSIGHT: "Insight",
    Purpose.DECEPTION: "Deception",
    Purpose.LIFT_KEY: "Lift the key",
}


def _dice_name(count: int, sides: int) -> str:
    return f"{count if count > 1 else ''}d{sides}"


def read_dice(typed: str, count: int, sides: int) -> list[int]:
    """The faces, from each die or from their total. Raises ValueError if they cannot be rolled."""
    name = _dice_name(count, sides)
    if not re.fullmatch(r"[0-9]{1,4}(([\s+,&]|and|plus)+[0-9]{1,4})*", typed.lower()):
        raise ValueError(
            f"Type what the {name} shows, press Enter to have it rolled, or type stop."
        )
    if sides == 100 and typed == "00":
        return [100]
    numbers = [int(number) for number in re.findall("[0-9]+", typed)]
    if len(numbers) == count and all(1 <= number <= sides for number in numbers):
        return numbers
    if len(numbers) == 1 and count <= numbers[0] <= count * sides:
        each, over = divmod(numbers[0], count)
        return [each + (draw < over) for draw in range(count)]
    limits = "01 to 00, as one number" if sides == 100 else f"{count} to {count * sides}"
    raise ValueError(f"{name} cannot roll {typed}: it gives {limits}.")


class DieWanted(Exception):
    """The minute cannot go on until the player has rolled. It is then played again."""

    def __init__(self, prompt: str, name: str, sides: int, if_left: list[int]) -> None:
        super().__init__(prompt)
        self.prompt, self.name, self.sides = prompt, name, sides
        self.if_left = if_left  # the faces, if the roll is left to the game


class OwnDice:
    """Answers the model's calls for dice. `given` keeps every answer, so that undo rerolls none."""

    def __init__(self, model: SoloInfiltration, given: dict[str, list[int]]) -> None:
        self.model, self.given = model, given
        self.is_quiet = True  # whether the minute began with nobody sensed
        self._first_asked: dict[tuple[str, Purpose], int] = {}
        self._rollers = {member.key: member for member in model.party}
        model.scene = model.scene._replace(given_dice=self._die)
        model.before_rolling = self._roll_for_the_minute

    def begin_command(self) -> None:
        """While all is quiet, each kind of roll is asked for in only one minute of a command."""
        self._first_asked.clear()

    def _die(self, key: int, purpose: int, draw: int, sides: int) -> int | None:
        member = self._rollers.get(key)
        if member is None or purpose not in ROLLS:
            return None
        if purpose == Purpose.SURPRISE and self.model.scene.squares[member.spot].masks_sound:
            return None  # here the roll may be waived, and not being asked would show that it was
        if purpose == Purpose.DAMAGE:
            return self._faces(member, Purpose.DAMAGE, 0, member.damage_dice, sides)[draw]
        if purpose in (Purpose.SNEAK, Purpose.BACKSTAB):
            return self._faces(member, Purpose(purpose), 0, 2, sides)[draw]
        return self._faces(member, Purpose(purpose), draw, 1, sides)[0]

    def _roll_for_the_minute(self) -> None:
        """Whether these are needed depends on the guards, so they are asked for regardless."""
        scene, lead = self.model.scene, self.model.lead
        rollers = self.model.members
        if scene.rules.roll_as_worst:
            numbers = [best_at(scene, it, Role.GIVING_AWAY).number for it in rollers if leads(it)]
            rollers = [self.model.sneakers[number] for number in numbers]
        climbs = any(scene.squares[square].climb for square in lead.path[: lead.plotted + 1])
        is_strained = climbs or lead.actions_allowed > 1 or lead.order == Order.STRIKE
        for member in rollers:
            sneaks = member.status == Status.HIDDEN or member.order == Order.KEEP_STILL
            if scene.rules.sneak_table and sneaks and lead.order != Order.STRIKE:
                self._faces(member, Purpose.SNEAK, 0, 2, 6)
            if scene.rules.contest:
                if member.athletics and is_strained:
                    self._faces(member, Purpose.ATHLETICS, 0, 1, 100)
                self._faces(member, Purpose.STEALTH, 0, 1, 100)

    def _faces(
        self, member: Sneaker, purpose: Purpose, first: int, count: int, sides: int
    ) -> list[int]:
        clock = self.model.scene.clock
        name = f"{clock.minute} {member.name} {purpose.name} {first} {count}d{sides}"
        is_first = (
            self._first_asked.setdefault((member.name, purpose), clock.minute) == clock.minute
        )
        if name not in self.given:
            draws = range(first, first + count)
            faces = [die(clock.minute_key, member.key, purpose, draw, sides) for draw in draws]
            if is_first or not self.is_quiet:
                who = f"{member.name}'s " if self.model.company[1:] else ""
                dice = _dice_name(count, sides)
                prompt = f"Minute {clock.minute}, {who}{ROLLS[purpose]} ({dice})"
                raise DieWanted(prompt, name, sides, faces)
            self.given[name] = faces
        return self.given[name]
