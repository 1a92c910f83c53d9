"""The commented scenario that users start from, where they have no map file."""

from importlib.resources import files


def typed_starter() -> str:
    return files(__package__).joinpath("starter.yaml").read_text(encoding="utf-8")
