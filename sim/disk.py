"""Finds out, before a long job, whether its results could be written."""

import tempfile
from pathlib import Path


def probe_writable(folder: Path) -> None:
    """Raises OSError unless this folder could be made and written in. It leaves nothing behind."""
    nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
    tempfile.TemporaryFile(dir=nearest).close()
