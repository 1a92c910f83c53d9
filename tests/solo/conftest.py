import io
import sys

import pytest


@pytest.fixture
def play(footpad, monkeypatch):
    """`footpad play`, in an empty folder, with commands typed into it."""

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return footpad("play", *arguments)

    return run
