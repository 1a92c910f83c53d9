"""Lengths as whole numbers of squares."""

from sim.scenario.units import Length


def in_squares(length: Length, square_feet: int, what: str, assumed: list[str], least: int) -> int:
    """Rounds a length to whole squares, and says so if that changes it."""
    squares = max(length.squares(square_feet), least)
    if abs(squares * square_feet - (feet := length.feet(square_feet))) > 0.01:
        hint = f" If you counted squares, write {feet:g} squares." if feet < square_feet else ""
        assumed.append(
            f"{what} of {feet:.4g} ft is rounded to {squares * square_feet} ft,"
            f" a whole number of {square_feet} ft squares.{hint}"
        )
    return squares
