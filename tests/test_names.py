"""A name means one thing in the whole project, and released names keep working."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

SOURCES = sorted((Path(__file__).parents[1] / "sim").rglob("*.py"))


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def test_no_two_modules_share_a_name():
    assert repeated(file.stem for file in SOURCES if file.stem != "__init__") == []


def types_defined_in(file):
    for node in ast.parse(file.read_bytes()).body:
        match node:
            case ast.ClassDef(name=name):
                yield name
            case ast.Assign(value=ast.Call(func=ast.Name(id="TypeVar"))):
                pass
            case ast.Assign(targets=[ast.Name(id=name)]) if re.match("[A-Z][a-z]", name):
                yield name


def test_no_two_classes_or_type_aliases_share_a_name():
    assert repeated(name for file in SOURCES for name in types_defined_in(file)) == []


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
