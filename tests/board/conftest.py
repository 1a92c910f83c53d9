import pytest

from tests.board.boards import INN, serving


@pytest.fixture
def folder(tmp_path):
    """The board's own. What is beside it is out of bounds."""
    (folder := tmp_path / "campaign").mkdir()
    (folder / "inn.yaml").write_bytes(INN.encode())
    return folder


@pytest.fixture
def board(folder):
    with serving(folder) as client:
        yield client


@pytest.fixture
def inn(board):
    return board.open("inn.yaml")
