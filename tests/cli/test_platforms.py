"""Windows and macOS, by imitation."""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from sim import phrases
from sim.cli import platforms

AWKWARD = st.text("ab é\\\"'&|<>^,;=@%$`!#(){}[]*", max_size=8)


def on_windows(monkeypatch, module, *arguments):
    windows = {"platform": "win32", "argv": ["footpad", *arguments]}
    monkeypatch.setattr(module, "sys", SimpleNamespace(**vars(sys) | windows))


def through_command_prompt(line):
    """The arguments that a program gets, by the rules of Microsoft's C runtime."""
    assert not set(re.sub(r'"[^"]*"', "", line)) & set("&|<>^"), "the shell would act on these"
    arguments, is_quoted = [""], False
    for slashes, quotes, other in re.findall(r'(\\*)("+)|(.)', line):
        arguments[-1] += "\\" * (len(slashes) // 2) + '"' * (len(slashes) % 2)
        left = len(quotes) - len(slashes) % 2
        while left:
            if is_quoted and left > 1:
                arguments[-1], left = arguments[-1] + '"', left - 2
            else:
                is_quoted, left = not is_quoted, left - 1
        if other == " " and not is_quoted:
            arguments.append("")
        else:
            arguments[-1] += other
    return arguments


@given(st.lists(AWKWARD, min_size=1, max_size=3))
def test_printed_arguments_can_be_pasted_into_either_kind_of_shell(arguments):
    if sys.platform != "win32":
        assert shlex.split(" ".join(map(phrases.quoted, arguments))) == arguments
    with pytest.MonkeyPatch.context() as patch:
        on_windows(patch, phrases)
        patch.setenv("PROMPT", "$P$G")
        assert through_command_prompt(" ".join(map(phrases.quoted, arguments))) == arguments


def test_powershell_is_given_nothing_to_expand(monkeypatch):
    on_windows(monkeypatch, phrases)
    monkeypatch.delenv("PROMPT", raising=False)
    assert phrases.quoted(r"games\keep.footpad") == r'"games\keep.footpad"'
    assert phrases.quoted("route=hall,vault") == '"route=hall,vault"'
    assert phrases.quoted("name=$(it's)") == "'name=$(it''s)'"


def test_stars_are_wildcards_on_windows_and_brackets_are_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("Crypt [20x30].dd2vtt", "Crypt 2.dd2vtt", "b.yaml", "a.yaml"):
        Path(name).touch()
    on_windows(monkeypatch, platforms, "Crypt [20x30].dd2vtt", "*.yaml", "*[20x30]*", "name=$PATH?")
    crypt = "Crypt [20x30].dd2vtt"
    assert platforms.command_line() == [crypt, "a.yaml", "b.yaml", crypt, "name=$PATH?"]


def test_windows_is_given_the_path_of_a_page_and_not_its_url(tmp_path, monkeypatch):
    commands = []

    def run(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", run)
    on_windows(monkeypatch, platforms)
    assert platforms.open_in_browser(tmp_path / "Zoé" / "report.html")
    assert commands[0][-1] == str(tmp_path.resolve() / "Zoé" / "report.html")


@pytest.mark.parametrize(("machine", "newest"), [("x86_64", "0.62.1"), ("arm64", "0.68.1")])
def test_a_mac_is_offered_only_a_numba_that_has_a_wheel_for_it(machine, newest):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    versions = ["0.62.1", "0.63.0", "0.68.1", "1.0.0"]
    for need in map(Requirement, project["project"]["dependencies"]):
        if need.name == "numba" and (need.marker is None or need.marker.evaluate(mac)):
            versions = list(need.specifier.filter(versions))
    assert versions[-1] == newest
