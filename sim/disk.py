"""Writes files safely: in a hidden staging folder first, and then moved into place whole.

Faults are raised as OSError, for the caller to put into words that suit its command.
"""

import errno
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

# Seconds. Windows refuses to replace a file while another program has it open, and a virus
# scanner or a sync client lets go within moments. Excel does not.
RETRY_PAUSES = (0.05, 0.1, 0.2, 0.4)
LONGEST_STEM = 80
_STAGING = re.compile(r"\.footpad-[0-9a-f]{32}")
_DRAFT, _LOCK = "draft", "lock"
_SECONDS_TO_BEGIN = 60  # by when a living writer has surely locked its staging folder
_SECONDS_TO_BREAK = 0.2  # for the library to clear the marker of a process that has died
# How some network drives answer a call to lock or to flush.
_UNSUPPORTED = {errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL}


class InUse(OSError):
    """Another Footpad command holds the lock."""


def replace_file(file: Path, data: str | bytes) -> None:
    """Writes a file, which at every instant is either the old one or the new one, whole."""
    file = Path(os.path.realpath(file))  # so that a link stays a link
    with _drafted(file, data) as draft:
        with suppress(OSError):  # there may be no old file, and not every disk keeps permissions
            shutil.copymode(file, draft)
        move_into_place(draft, file)


def create_file(file: Path, data: str | bytes) -> None:
    """Writes a new file, and raises FileExistsError rather than write over anything."""
    with _drafted(file, data) as draft:
        file.touch(exist_ok=False)  # takes the name, against any other writer
        try:
            move_into_place(draft, file)
        except BaseException:
            file.unlink(missing_ok=True)
            raise


def replace_or_divert(file: Path, data: str | bytes) -> Path:
    """Replaces a file, or writes one beside it if that is refused. Returns the file written."""
    try:
        replace_file(file, data)
    except PermissionError:
        file = unused_name(file)
        create_file(file, data)
    return file


def move_into_place(draft: Path, target: Path) -> None:
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)


def file_stem(title: str) -> str:
    """Makes a file's name from a title: one that every system allows, and that hides nothing."""
    stem = re.sub(r"[^\w()]+", "-", title)[:LONGEST_STEM].strip("-") or "dungeon"
    is_windows_device = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem, re.IGNORECASE)
    return f"{stem}-1" if is_windows_device else stem


def numbered_names(path: Path) -> Iterator[Path]:
    """Gives crypt.yaml, crypt-2.yaml, crypt-3.yaml and so on without end."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unused_name(path: Path) -> Path:
    return next(name for name in numbered_names(path) if not os.path.lexists(name))


def probe_writable(folder: Path) -> None:
    """Raises OSError unless this folder could be made and written in. It leaves nothing behind."""
    nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
    # Not with `tempfile`, which on Windows takes a refusal for a name in use, and tries for hours.
    _new_staging_folder(nearest).rmdir()


def lock_beside(file: Path) -> AbstractContextManager[None]:
    """Keeps other Footpad commands from a file. Entering it raises InUse if one was first."""
    file = Path(os.path.realpath(file))
    return _locked(file.with_name(f".{file.name}.lock"))


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """Gives a free path on this folder's disk, at which to draft a file or a folder.

    Whatever is still there afterwards is removed, and so is what killed commands left here.
    """
    folder.mkdir(parents=True, exist_ok=True)
    _clear_abandoned(folder)
    staging = _new_staging_folder(folder)
    try:
        with _locked(staging / _LOCK):
            yield staging / _DRAFT
    finally:
        shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _drafted(file: Path, data: str | bytes) -> Iterator[Path]:
    with staged(file.parent) as draft:
        with draft.open("wb") as stream:
            stream.write(data.encode(errors="replace") if isinstance(data, str) else data)
            stream.flush()
            try:
                os.fsync(stream.fileno())
            except OSError as error:
                if error.errno not in _UNSUPPORTED:
                    raise
        yield draft


def _new_staging_folder(folder: Path) -> Path:
    staging = folder / f".footpad-{uuid.uuid4().hex}"
    staging.mkdir()
    return staging


def _clear_abandoned(folder: Path) -> None:
    """Removes the staging folders of dead writers, which are those that nobody has locked."""
    for staging in folder.glob(".footpad-*"):
        if not _STAGING.fullmatch(staging.name) or staging.is_symlink():
            continue
        with suppress(OSError):  # it is in use, or another command has just cleared it
            age = time.time() - staging.stat().st_mtime
            if (staging / _DRAFT).exists() or age > _SECONDS_TO_BEGIN:
                with _locked(staging / _LOCK):
                    pass
                shutil.rmtree(staging)


def marker_of(lock_file: Path) -> Path:
    """Gives the file that stands for a lock, on a disk that has none."""
    return lock_file.with_name(f"{lock_file.name}-held")


@contextmanager
def _locked(lock_file: Path) -> Iterator[None]:
    """Holds the system's lock, or a marker file on a disk that has no locks."""
    from filelock import FileLock, SoftFileLock, Timeout

    with ExitStack() as held:
        try:
            try:
                held.enter_context(FileLock(lock_file, blocking=False, thread_local=False))
                held.callback(_remove_lock_file, lock_file)
            except OSError as error:
                if error.errno not in _UNSUPPORTED:
                    raise
                _remove_lock_file(lock_file)
                marker = marker_of(lock_file)
                held.enter_context(SoftFileLock(marker, _SECONDS_TO_BREAK, thread_local=False))
        except Timeout:
            raise InUse(lock_file) from None
        yield


def _remove_lock_file(lock_file: Path) -> None:
    with suppress(OSError):  # Windows refuses, and there the library removes it
        lock_file.unlink()
