"""Lengths, sizes, percentages and dice, as people type them. Each raises ValueError on a miss."""

import re
from typing import NamedTuple

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d{1,9}(?:[.,]\d{1,9})?|\.\d{1,9}"
_LENGTH = re.compile(rf"({_NUMBER})[\s-]*(.*?)\.?")
_FEET_IN = {
    **dict.fromkeys(("", "'", "’", "′", "ft", "foot", "feet"), 1.0),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 5 / 1.5),  # as games convert
    **dict.fromkeys(("yd", "yds", "yard", "yards"), 3.0),
}
_SQUARES = ("sq", "square", "squares")
_DICE = re.compile(r"(?:(\d{0,2})d(\d{1,3}))?([+-]?\d{1,3})?")


class Length(NamedTuple):
    """In feet, or in squares, whose size is not known until the map is."""

    amount: float
    in_squares: bool = False

    def feet(self, square_feet: int) -> float:
        return self.amount * square_feet if self.in_squares else self.amount

    def squares(self, square_feet: int) -> int:
        """To the nearest square, with halves going up."""
        return int(self.feet(square_feet) / square_feet + 0.5 + 1e-9)


class Dice(NamedTuple):
    number: int
    sides: int
    plus: int


def _plain(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise ValueError("A single value belongs here, not a list or a group of keys.")
    return re.sub(r"[–—−‐]", "-", " ".join(str(value).casefold().split()))


def length(value: object) -> Length:
    if match := _LENGTH.fullmatch(_plain(value)):
        number, unit = match.groups()
        thousands = re.fullmatch(r"\d{1,3}(?:,\d{3})+", number)
        amount = float(number.replace(",", "" if thousands else "."))
        if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number):
            raise ValueError(f"'{value}' could be a decimal or thousands. Leave out the point.")
        if unit in _SQUARES:
            return Length(amount, in_squares=True)
        if unit in _FEET_IN:
            return Length(round(amount * _FEET_IN[unit], 6))
    raise ValueError(f"'{value}' is not a length. Write it as 30, 30 ft, 9 m or 3 squares.")


def size(value: object) -> tuple[Length, Length]:
    if isinstance(value, str) and (side := re.fullmatch(r"(.*\d.*[^\d ]) square", _plain(value))):
        value = [side[1]] * 2  # 30 ft square
    sides = value if isinstance(value, list) else re.split(r"[x×*]|by", _plain(value))
    if len(sides) != 2:
        raise ValueError(f"'{value}' is not a size. Give both sides, as in 30x40.")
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


def whole_number(value: object, units: str = "") -> int:
    if match := re.fullmatch(
        rf"([+-]?) ?(\d{{1,9}})(?:[.,]0{{1,2}})? ?(?:{units})?", _plain(value)
    ):
        return int(match[1] + match[2])
    raise ValueError(f"'{value}' is not a whole number.")


def dex_modifier(value: object) -> int:
    modifier = whole_number(value)
    if abs(modifier) > 10 or (modifier > 5 and not _plain(value).startswith("+")):
        raise ValueError(
            f"{value} looks like a Dexterity score, but dex is the modifier. Write the bonus that"
            " the score gives, with its sign, as in +2."
        )
    return modifier


def percent(value: object) -> int:
    if re.fullmatch(r"0?[.,]\d*[1-9]\d*", text := _plain(value)):
        meant = float(text.replace(",", ".")) * 100
        raise ValueError(f"'{value}' is less than 1%. If you mean {meant:g}%, write that.")
    return whole_number(value, units="%|percent|per cent")


def minutes(value: object) -> int:
    if match := re.fullmatch(r"(\d{1,4}(?:\.\d+)?) ?(?:h|hr|hrs|hour|hours)", _plain(value)):
        return round(float(match[1]) * 60)
    return whole_number(value, units=r"mins?\.?|minutes?")


def dice(value: object) -> Dice:
    match = _DICE.fullmatch(text := _plain(value).replace(" ", ""))
    if not match or not text or (match[2] and not (int(match[2]) and int(match[1] or 1))):
        raise ValueError(f"'{value}' is not a roll of dice. Write it as 1d6, 2d4+1 or 3.")
    number = int(match[1] or 1) if match[2] else 0
    return Dice(number, int(match[2] or 1), int(match[3] or 0))
