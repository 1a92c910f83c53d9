"""Lengths as whole numbers of squares."""

from sim.phrases import METRES_IN_A_FOOT, Units, counted
from sim.scenario.units import Length


def in_squares(
    length: Length, square_feet: int, units: Units, what: str, assumed: list[str], least: int
) -> int:
    """Rounds a length to whole squares, and says so if that changes it."""
    squares = max(length.squares(square_feet), least)
    if abs(squares * square_feet - (feet := length.feet(square_feet))) > 0.01:
        may_be_squares = feet < square_feet and units == Units.FEET
        hint = f" If you counted squares, write {feet:g} squares." if may_be_squares else ""
        assumed.append(
            f"{what} of {units.length(feet)} is rounded to {units.length(squares * square_feet)},"
            f" which is {counted(squares, 'square')}.{hint}"
        )
    return squares


def rounded_square(typed: Length, feet: int, units: Units) -> str:
    """What is said of a square whose side is not a whole number of feet."""
    if units == Units.FEET:
        return f"A square of {typed.amount:.3g} ft is rounded to {feet} ft, a whole number of feet."
    given, used = (f"{side * METRES_IN_A_FOOT:.3g} m" for side in (typed.amount, feet))
    return f"A square of {given} counts as {used}, since lengths go in steps of 0.3 m."
