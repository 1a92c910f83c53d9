"""Words a scenario's problems for someone who is at the board, and not typing a file."""

import re

from sim.errors import Problem, printable

_REWORDED = {
    "`footpad check` draws the map.": "",
    "Add a corridor, or open a way under doors.": "Join them with a corridor, a door or stairs.",
    "Change it under doors.": "Click it with Door to change it.",
}
_HOW_TO_DEFINE = re.compile(r" (?:Your own goes under traits|To keep your own word), .*")


def words_of(problem: Problem, with_file: bool = False) -> str:
    """Gives the cause and the fix. One that has a form to lead to needs no file and line."""
    words = str(problem) if with_file else f"{problem.cause} {problem.fix}"
    if (
        problem.path[-1:] == ("map",) or not problem.path
    ):  # the hint may name a file outside the board's folder
        words = words.partition(" Did you mean ")[0]
    for in_a_file, on_the_board in _REWORDED.items():
        words = words.replace(in_a_file, on_the_board)
    return printable(_HOW_TO_DEFINE.sub(" Add your own in the Dungeon tab.", words).strip())


def beside_its_field(problem: Problem) -> str:
    """Gives the words without the name of the key, which the field's label has said."""
    return re.sub(r"^The (?:key '[^']+'|'[^']+' of .+?): ", "", words_of(problem))
