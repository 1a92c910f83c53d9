"""The single files that commands write. Nothing that is there already is ever written over."""

import os
from itertools import count
from pathlib import Path

from sim.disk import probe_writable
from sim.errors import FootpadError


def refuse_existing(file: Path | None, fix: str = "Give another name with --out.") -> None:
    """For use before the work begins, so that no wait is wasted."""
    if file and os.path.lexists(file):
        raise FootpadError(f"{file}: It is there already. {fix}")


def refuse_unwritable(file: Path | None) -> None:
    """Refuses now what `write_new_file` would refuse after the work, and leaves nothing behind."""
    refuse_existing(file)
    if file:
        try:
            probe_writable(file.parent)
        except OSError as error:
            raise _cannot_write(file, error) from None


def unused_scenario_file(stem: str) -> Path:
    files = (Path(f"{stem}-{copy}.yaml" if copy > 1 else f"{stem}.yaml") for copy in count(1))
    return next(file for file in files if not os.path.lexists(file))


def write_new_file(file: Path, text: str) -> None:
    """Never over a file that is there, and leaving no half of one behind."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        stream = file.open("x", encoding="utf-8", newline="")
    except OSError as error:
        refuse_existing(file)
        raise _cannot_write(file, error) from None
    try:
        with stream:
            stream.write(text)
    except OSError as error:
        file.unlink(missing_ok=True)
        raise _cannot_write(file, error) from None


def _cannot_write(file: Path, error: OSError) -> FootpadError:
    return FootpadError(
        f"{file}: It cannot be written ({error.strerror}). Give another name with --out."
    )
