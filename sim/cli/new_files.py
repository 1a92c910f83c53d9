"""Names for the files that commands write. Nothing that is there already is ever written over."""

import os
from itertools import count
from pathlib import Path

from sim.errors import FootpadError


def refuse_existing(file: Path | None, fix: str = "Give another name with --out.") -> None:
    """For use before the work begins, so that no wait is wasted."""
    if file and os.path.lexists(file):
        raise FootpadError(f"{file}: It is there already. {fix}")


def unused_scenario_file(stem: str) -> Path:
    files = (Path(f"{stem}-{copy}.yaml" if copy > 1 else f"{stem}.yaml") for copy in count(1))
    return next(file for file in files if not os.path.lexists(file))
