"""Reads `--vary path=a,b,c`."""

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from sim.errors import FootpadError
from sim.limits import MAX_VARIANTS
from sim.scenario.vocabulary import fold

_NUMBER = r"([-+]?\d{1,9})\s*([^\d\s.:]*)"
_RANGE = re.compile(rf"{_NUMBER}\s*\.\.\s*{_NUMBER}(?:\s*:\s*{_NUMBER})?")
# A quote opens only at the start of a value, so 30' and the servants' passage are plain text.
_PIECE = re.compile(r"""(?:^|(?<=[,\[{:]))\s*(?:"(?:\\.|[^"\\])*"|'(?:''|[^'])*')|.""", re.DOTALL)


class Sweep(NamedTuple):
    path: str
    values: tuple[str, ...]


def read_sweeps(arguments: Sequence[str], scenarios: int = 1) -> list[Sweep]:
    sweeps = [_read_sweep(argument) for argument in arguments]
    paths = [fold(sweep.path) for sweep in sweeps]
    for sweep in sweeps:
        if paths.count(fold(sweep.path)) > 1:
            raise FootpadError(f"--vary has {sweep.path} twice. List all its values together.")
    _check_count(scenarios * prod(len(sweep.values) for sweep in sweeps))
    return sweeps


def _check_count(variants: int) -> None:
    if variants > MAX_VARIANTS:
        raise FootpadError(
            f"That makes {variants:,} variants, past the limit of {MAX_VARIANTS}. Vary fewer"
            " things, or give a range a step, as in 30..90:10."
        )


def _read_sweep(argument: str) -> Sweep:
    path, equals, text = argument.partition("=")
    try:
        if not equals or not path.strip():
            raise ValueError("Write it as path=a,b,c, as in pace=careful,hurried.")
        values = [value for item in _split(text) for value in _spelled_out(item)]
    except ValueError as error:
        raise FootpadError(f"--vary {argument}: {error}") from None
    return Sweep(path.strip(), tuple(dict.fromkeys(values)))


def _split(text: str) -> Iterator[str]:
    """At the commas that are outside brackets and quotes."""
    item, depth = "", 0
    for piece in _PIECE.findall(text):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and not depth:
            yield item.strip()
            item = ""
        else:
            item += piece
    if depth:
        raise ValueError("Its brackets do not pair up.")
    yield item.strip()


def _spelled_out(item: str) -> list[str]:
    if not item:
        raise ValueError("A value is missing. To remove something, give null.")
    if not (match := _RANGE.fullmatch(item)):
        if re.match(r"[-+]?\d[^\"']*\.\.", item):
            raise ValueError("A range is of whole numbers, as in 1..6, or 30..90:10 with a step.")
        return [item]
    first, last, step = int(match[1]), int(match[3]), abs(int(match[5] or 1))
    units = set(filter(None, match.group(2, 4, 6)))
    if not step or len(units) > 1:
        raise ValueError("A range has one unit and a step above 0, as in 30..90ft:10.")
    numbers = range(first, last + 1, step) if first <= last else range(first, last - 1, -step)
    _check_count(len(numbers))
    return [f"{number}{''.join(units)}" for number in numbers]
