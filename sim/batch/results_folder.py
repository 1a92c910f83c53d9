"""Writes a folder of results whole or not at all, and never over anything that would be lost."""

import hashlib
import json
import re
import shutil
import unicodedata
import uuid
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from sim.batch.compiler import source_digest
from sim.disk import probe_writable
from sim.errors import FootpadError
from sim.scenario.scenario import Scenario

Writer = Callable[[Path], object]

MANIFEST = ".footpad.json"  # what these results are of, and a digest of each file as we wrote it
ALL_SOURCES = ("**/*.py", "**/*.toml")  # an importer or a garrison changes results as a rule does
DEFAULT_HOME = Path("results")


def slug(name: str) -> str:
    """A name that is safe in a path on any system."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return re.sub(r"[^a-z0-9]+", "-", plain)[:40].strip("-") or "scenario"


def fingerprint(scenarios: Iterable[Scenario], *settings: object) -> str:
    """Equal for two jobs only if they would give the same results."""
    digest = hashlib.sha256(repr((source_digest(ALL_SOURCES), settings)).encode())
    for scenario in scenarios:
        source = scenario.source
        for part in (source.text or b"", *source.maps.values(), repr(scenario.overrides).encode()):
            digest.update(hashlib.sha256(part).digest())
        digest.update(scenario.name.encode())
    return digest.hexdigest()


@dataclass(frozen=True)
class Destination:
    """`chosen` is the user's folder. Without one, a folder in `home` is named after the job."""

    name: str
    fingerprint: str
    chosen: Path | None = None
    home: Path = DEFAULT_HOME

    def check(self, files: Collection[str]) -> None:
        """Refuses now what would be refused after a long batch."""
        folder = self._pick(files, partial=False)
        try:
            probe_writable(folder)
        except OSError as error:
            raise _cannot_write(folder, error) from None

    def write(self, files: Mapping[str, Writer], partial: bool = False) -> Path:
        folder = self._pick(files, partial)
        staging = None
        try:
            staging = self._staging_for(folder)
            for name, writer in files.items():
                writer(staging / name)
            digests = {name: _digest(staging / name) for name in files}
            self._pick_or_refuse(folder, files, partial)  # another command may have been quicker
            self._publish(staging, folder, digests)
        except OSError as error:
            raise _cannot_write(folder, error) from None
        finally:
            if staging:
                shutil.rmtree(staging, ignore_errors=True)
        return folder

    def _pick(self, files: Collection[str], partial: bool) -> Path:
        if self.chosen:
            return self._pick_or_refuse(self.chosen, files, partial)
        stem = f"{slug(self.name)}-{self.fingerprint[:6]}"
        folders = (self.home / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
        return next(folder for folder in folders if not self._objection(folder, files, partial))

    def _pick_or_refuse(self, folder: Path, files: Collection[str], partial: bool) -> Path:
        if objection := self._objection(folder, files, partial):
            raise FootpadError(f"{folder}: {objection} Give another folder with --out.")
        return folder

    def _objection(self, folder: Path, files: Collection[str], partial: bool) -> str:
        try:
            if folder.is_file():
                return "This is a file, not a folder."
            known = _read_manifest(folder)
            present = [
                name for name in (*files, *known.get("files", ())) if (folder / name).exists()
            ]
            if present and known and known.get("fingerprint") != self.fingerprint:
                return "It holds different results, which are left as they are."
            if present and known and partial:
                return "It holds results of this batch already, which are left as they are."
            for name in set(present) & set(files):
                if known.get("files", {}).get(name) != _digest(folder / name):
                    return f"{name} is there already, and is not as Footpad wrote it."
        except OSError as error:
            raise _cannot_write(folder, error) from None
        return ""

    def _staging_for(self, folder: Path) -> Path:
        """On the same disk as the folder, so that moving files into it cannot run out of room."""
        home = folder if folder.is_dir() else folder.parent
        home.mkdir(parents=True, exist_ok=True)
        (staging := home / f".footpad-{uuid.uuid4().hex}").mkdir()
        return staging

    def _publish(self, staging: Path, folder: Path, digests: dict[str, str]) -> None:
        earlier = _read_manifest(folder)
        kept = earlier["files"] if earlier.get("fingerprint") == self.fingerprint else {}
        manifest = {"fingerprint": self.fingerprint, "files": kept | digests}
        (staging / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
        try:
            if not folder.exists():
                staging.rename(folder)
                return
        except OSError:
            if not folder.is_dir():  # if it is, the same command has just made it
                raise
        for name in (*digests, MANIFEST):
            (staging / name).replace(folder / name)


def _read_manifest(folder: Path) -> dict:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return (
        manifest if isinstance(manifest, dict) and isinstance(manifest.get("files"), dict) else {}
    )


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _cannot_write(folder: Path, error: OSError) -> FootpadError:
    return FootpadError(
        f"{folder}: The results cannot be written ({error.strerror or error}). Earlier results are"
        " untouched. Give another folder with --out, or use --no-save."
    )
