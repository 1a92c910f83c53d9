"""Lengths as whole numbers of squares."""

from sim.phrases import Units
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
            f" a whole number of {units.length(square_feet)} squares.{hint}"
        )
    return squares
