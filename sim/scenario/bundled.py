"""The scenarios that come with Footpad."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def bundled_scenarios() -> dict[str, Path]:
    """By name. A wheel holds them inside the package; a checkout has them beside it."""
    installed = _PACKAGE / "bundled"
    folder = installed if installed.is_dir() else _PACKAGE.parent / "scenarios"
    return {file.stem: file for file in sorted(folder.glob("*.yaml"))}
