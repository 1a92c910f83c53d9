"""A name means one thing in the whole project, and released names keep working."""

import ast
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[1] / "sim").rglob("*.py"))


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def test_no_two_modules_share_a_name():
    assert repeated(file.stem for file in SOURCES if file.stem != "__init__") == []


def test_no_two_classes_share_a_name():
    nodes = (node for file in SOURCES for node in ast.parse(file.read_bytes()).body)
    assert repeated(node.name for node in nodes if isinstance(node, ast.ClassDef)) == []


@pytest.mark.parametrize(
    "name",
    [
        "sim.report.files.report_files",
        "sim.solo.generation.generate",
        "sim.solo.generation.load_party",
    ],
)
def test_names_in_the_manual_of_the_first_release(name):
    module, _, function = name.rpartition(".")
    assert callable(getattr(import_module(module), function))
