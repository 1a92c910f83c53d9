"""Lengths, sizes, percentages and dice, as people type them. Each raises ValueError on a miss."""

import re
from functools import lru_cache
from typing import NamedTuple

from sim.phrases import METRES_IN_A_FOOT
from sim.rules.classes import Scale
from sim.rules.house_rules import USUAL_DC

_THOUSANDS = r"\d{1,3}(?:,\d{3})+(?:\.\d{1,9})?"
_NUMBER = _THOUSANDS + r"|\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9}"
_LENGTH = re.compile(rf"({_NUMBER})[\s-]*(.*?)\.?")
METRES = ("m", "metre", "metres", "meter", "meters")
IN_METRES = re.compile(rf"\d[\s-]*(?:{'|'.join(METRES)})\b", re.IGNORECASE)
_FEET_IN = {
    **dict.fromkeys(("", "'", "’", "′", "ft", "foot", "feet"), 1.0),
    **dict.fromkeys(METRES, 1 / METRES_IN_A_FOOT),
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3.0),
}
_SQUARES = ("sq", "sqs", "square", "squares")
_MINUTES_IN = {**dict.fromkeys(("h", "hr", "hour"), 60), "turn": 10}  # a turn of exploration
# The modifier that a Dexterity score gives in old-school games, by the least score that gives it.
_DEX_MODIFIERS = {18: 3, 16: 2, 13: 1, 9: 0, 6: -1}
_LARGEST_BONUS = 20  # on a d20, of those that need no sign
_DCS = range(1, 31)
_THAC0S = range(13, 21)  # lower ones are likelier to be bonuses
_LEAST_PASSIVE_SCORE, _MOST_PASSIVE_SCORE = 6, 30
_USUAL_SIDES = (3, 4, 6, 8, 10, 12, 20)
RANGE = r"\d{1,3} ?(?:[-–]|to|or) ?\d{1,3}"  # as in 2-8
_DICE = re.compile(r"(?:(\d{0,2})d(\d{1,3}))?([+-]?\d{1,3})?")


class Length(NamedTuple):
    """A length in feet, or in squares, whose size is not known until the map is."""

    amount: float
    in_squares: bool = False

    def feet(self, square_feet: int) -> float:
        return self.amount * square_feet if self.in_squares else self.amount

    def squares(self, square_feet: int) -> int:
        """Gives the length to the nearest square, with halves going up."""
        return int(self.feet(square_feet) / square_feet + 0.5 + 1e-9)


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int

    @property
    def average(self) -> int:
        """Gives the average roll, rounded down as a stat block has it."""
        return self.number * (self.sides + 1) // 2 + self.plus

    @property
    def text(self) -> str:
        """Gives the dice as they are typed, as in "1d6", "2d4+1" or "3"."""
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}{self.plus:+}".removesuffix("+0")


def _plain(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError("A single value belongs here, not a list or a group of keys.")
    return _plain_text(str(value))


@lru_cache(maxsize=10_000)  # every variant of a scenario reads the same few values
def _plain_text(typed: str) -> str:
    text = re.sub(r"[–—−‐]", "-", " ".join(typed.casefold().split()))
    return re.sub(r"^(?:about|roughly|around|approx\.?|~) ?(?=\d)", "", text)


def length(value: object) -> Length:
    if match := _LENGTH.fullmatch(_plain(value).removesuffix(" long")):
        number, unit = match.groups()
        thousands = re.fullmatch(_THOUSANDS, number)
        amount = float(number.replace(",", "" if thousands else "."))
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
            raise ValueError(f"'{value}' could be a decimal or thousands. Leave out the point.")
        if unit in _SQUARES:
            return Length(amount, in_squares=True)
        if unit in _FEET_IN:
            return Length(round(amount * _FEET_IN[unit], 6))
    raise ValueError(f"'{value}' is not a length. Write it as 30, 30 ft, 9 m or 3 squares.")


def size(value: object) -> tuple[Length, Length]:
    sides = value if isinstance(value, list) else _sides(_plain(value))
    if len(sides) != 2:
        raise ValueError(f"'{value}' is not a size. Give both sides, as in 30x40 or 30 ft square.")
    width, depth = (_plain(side) for side in sides)
    # In "9 x 12 m" the one unit serves both sides.
    if re.fullmatch(_NUMBER, width) and (match := _LENGTH.fullmatch(depth)):
        width += f" {match[2]}"
    try:
        both = length(width), length(depth)
    except ValueError:
        raise ValueError(f"'{value}' is not a size. Write it as 30x40, or 9 by 12 m.") from None
    if not all(side.amount for side in both):
        raise ValueError(f"A room of {value} has no floor. The smallest is one square.")
    return both


def _sides(text: str) -> list[str]:
    if match := re.fullmatch(r"([\d.,]+ ?[^\d x×*]+?) ?(?:square|sq\.?)|(.+) across", text):
        return [match[1] or match[2]] * 2
    if match := re.fullmatch(r"(\d+) ?(?:[x×*]|by) ?(\d+) ?(square|sq\.?)", text):
        width, depth = int(match[1]), int(match[2])
        # 4x6 square can only count squares, but 20x20 square may be a square room of 20 ft.
        if width % 5 == depth % 5 == 0 and min(width, depth) >= 10:
            both = f"{width}x{depth}"
            raise ValueError(
                f"'{text}' could be in feet or in squares. Write {both} ft, or {both} squares."
            )
    return re.split(r"[x×*]|by", text)


def whole_number(value: object, units: str = "") -> int:
    if match := re.fullmatch(
        rf"([+-]?) ?(\d{{1,9}})(?:[.,]0{{1,2}})? ?(?:{units})?", _plain(value)
    ):
        return int(match[1] + match[2])
    raise ValueError(f"'{value}' is not a whole number.")


def dex_modifier(value: object, scale: Scale = Scale.OLD_SCHOOL) -> int:
    """Reads Dexterity as a modifier, a score, or both, as in 16 (+2)."""
    if both := re.fullmatch(r"\d{1,2} ?[(/] ?([+-]? ?\d{1,2}) ?\)?", _plain(value)):
        value = f"{whole_number(both[1]):+}"
    number = whole_number(value)
    if is_dex_score(value) and scale == Scale.FIFTH_EDITION:
        return (number - 10) // 2
    if is_dex_score(value):
        return next(modifier for least, modifier in _DEX_MODIFIERS.items() if number >= least)
    if abs(number) > 10:
        raise ValueError(
            f"{value} is neither a Dexterity score nor a modifier. Write it as 16, or as +2."
        )
    return number


def is_dex_score(value: object) -> bool:
    return _plain(value).isdecimal() and min(_DEX_MODIFIERS) <= whole_number(value) <= 25


def points(value: object) -> int:
    """Reads percentage points, which are added to a chance or taken from it."""
    if re.fullmatch(r"0?[.,]\d*[1-9]\d*|1[.,]0+", text := _plain(value)):
        meant = float(text.replace(",", ".")) * 100
        raise ValueError(f"'{value}' looks like a fraction. If you mean {meant:g}%, write that.")
    return whole_number(value, units="%|percent|per cent")


def is_signed(value: object) -> bool:
    return _plain(value).startswith(("+", "-"))


def percent(value: object) -> int:
    """Reads a percentage, and asks about a number with a sign, which looks like a bonus."""
    number = points(value)
    if is_signed(value) and (_plain(value)[-1].isdecimal() or 0 < abs(number) <= _LARGEST_BONUS):
        raise ValueError(
            f"{value} looks like a bonus on a d20, but a percentage belongs here. An ordinary"
            f" figure is 50%, and each point of a bonus is worth 5, so {value} would be about"
            f" {percent_for_bonus(number)}%."
        )
    return number


def skill(value: object) -> int:
    """Reads a skill's percentage, and asks about a bare number that is too small to be one."""
    if (number := percent(value)) in range(1, 10) and _plain(value).isdecimal():
        raise ValueError(
            f"{value} could be a percentage, or a bonus on a d20. Write {number}% for the first."
            f" A bonus of +{number} would be about {percent_for_bonus(number)}%."
        )
    return number


def percent_for_bonus(bonus: int) -> int:
    return min(max(50 + 5 * bonus, 0), 200)


def stealth_bonus(value: object) -> int | None:
    """Reads Stealth as a bonus on a d20. Gives None if the value is a percentage."""
    number = points(value)
    is_bonus = _plain(value)[-1].isdecimal() and (is_signed(value) or number <= _LARGEST_BONUS)
    return number if is_bonus else None


def bonus(value: object) -> int:
    """Reads a bonus on a d20. A percentage is 50% for +0, and 5 more for each point."""
    as_bonus = stealth_bonus(value)
    return round((points(value) - 50) / 5) if as_bonus is None else as_bonus


def stealth(value: object) -> int:
    """Reads Stealth as the percentage of Mind."""
    bonus = stealth_bonus(value)
    return points(value) if bonus is None else percent_for_bonus(bonus)


def passive_perception(value: object) -> int:
    """Reads a passive score, or a bonus with its sign, to which it adds 10."""
    number = whole_number(value)
    if is_signed(value):
        return number + 10
    if number < _LEAST_PASSIVE_SCORE:
        raise ValueError(
            f"{value} is too low for a passive score. Is it a bonus? Then write +{number}, or the"
            f" score, which is {10 + number}."
        )
    if number > _MOST_PASSIVE_SCORE:
        raise ValueError(
            f"{value} is too high for a passive score. Is it a percentage? Then write vigilance:"
            f" {number}%."
        )
    return number


def dc(value: object) -> int:
    return whole_number(_plain(value).removeprefix("dc"))


def difficulty_class(value: object) -> int:
    """Reads a DC, which may be a bare number, as points of help against the usual DC."""
    is_dc = re.fullmatch(r"(?:dc ?)?\d{1,2}", _plain(value))
    return 5 * (USUAL_DC - dc(value)) if is_dc else difficulty(value)


def difficulty(value: object) -> int:
    """Reads points that help an even chance: as such, as a DC, or as the odds of a mishap."""
    if (odds := re.fullmatch(r"(\d{1,3})[ -]?in[ -]?([1-9]\d{0,2})", _plain(value))) and (
        int(odds[1]) <= int(odds[2])
    ):
        return round(50 - 100 * int(odds[1]) / int(odds[2]))
    if match := re.fullmatch(r"dc ?(\d{1,2})", _plain(value)):
        return 5 * (10 - int(match[1]))
    if (number := points(value)) in _DCS and _plain(value).isdecimal():
        raise ValueError(
            f"{value} could be a DC, or points that help the sneaker. Write DC {number} for the"
            f" first, or +{number} for the second."
        )
    return number


def attack_bonus(value: object) -> int:
    """Reads a bonus to hit, and asks about a bare number that may be a THAC0."""
    if (number := whole_number(value, units="to hit")) in _THAC0S and not is_signed(value):
        raise ValueError(
            f"{value} could be a bonus, or a THAC0. Write +{number} for the first, or"
            f" {19 - number:+} for the second."
        )
    return number


def armour_class(value: object) -> int:
    """Reads an ascending AC, which is the one in brackets where both are given, as in 7 [12]."""
    both = re.fullmatch(r"-?\d{1,2} ?\[(\d{1,2})\]", _plain(value))
    return whole_number(both[1] if both else value)


def minutes(value: object) -> int:
    if match := re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?(h|hr|hour|turn)s?", _plain(value)):
        return round(float(match[1]) * _MINUTES_IN[match[2]])
    try:
        return whole_number(value, units=r"mins?\.?|minutes?")
    except ValueError:
        raise ValueError(
            f"'{value}' is not a length of time. Write it as 20 minutes, 2 turns or 1 hour."
        ) from None


def dice(value: object) -> Dice:
    """Reads dice, a number, a range such as 2-8, or a stat block's 7 (2d6)."""
    text = re.sub(r"^\d+ ?\((.*d.*)\)$", r"\1", _plain(value))
    if re.fullmatch(RANGE, text):
        low, high = map(int, re.findall(r"\d+", text))
        if low < high:
            return _dice_for_range(low, high)
    match = _DICE.fullmatch(text := text.replace(" ", ""))
    if not match or not text or (match[2] and not (int(match[2]) and int(match[1] or 1))):
        raise ValueError(f"'{value}' is not a roll of dice. Write it as 1d6, 2d4+1, 2-8 or 3.")
    number = int(match[1] or 1) if match[2] else 0
    return Dice(number, int(match[2] or 1), int(match[3] or 0))


def _dice_for_range(low: int, high: int) -> Dice:
    """Gives the dice that old books mean by a range: 2-8 is 2d4, and 2-5 is 1d4+1."""
    if low and high % low == 0 and high // low in _USUAL_SIDES:
        return Dice(low, high // low, 0)
    return Dice(1, high - low + 1, low - 1)
