"""The commented scenario that users start from, where they have no map file."""

from importlib.resources import files

from sim.scenario.document.emitting import inline

yaml_text = inline


def typed_starter() -> str:
    return files(__package__).joinpath("starter.yaml").read_text(encoding="utf-8")
