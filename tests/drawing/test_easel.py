"""The picture's pens and lettering."""

from itertools import groupby

import numpy as np
import pytest

from sim.drawing.easel import BOLD, ITALIC, REGULAR, Easel, TypeStyle
from sim.drawing.shapes import Pen, Shape


def inked(easel):
    return np.array(easel.picture().convert("L")) < 128


def test_a_shape_is_drawn_where_the_easel_measures_it():
    easel = Easel.blank(60, 60, "white")._replace(origin=(10, 20), unit=10)
    easel.draw([Shape(Pen("none", 0, "black"), [(1, 1), (3, 1), (3, 2), (1, 2)])])
    rows, columns = np.nonzero(inked(easel)[:40, :40])
    assert (columns.min(), rows.min(), len(rows)) == (20, 30, 200)


def test_dashes_keep_their_step_however_many_points_a_line_has():
    lines = [(10, 10), (190, 10)], [(x, 10) for x in range(10, 191, 5)]
    easels = [Easel.blank(200, 20, "white") for _ in lines]
    for easel, points in zip(easels, lines, strict=True):
        easel.draw([Shape(Pen("black", 4, dashed=True), points)])
    whole, in_pieces = (inked(easel)[10] for easel in easels)
    assert (whole == in_pieces).all()
    assert sum(is_ink for is_ink, _ in groupby(whole)) == 10  # one every 18 pixels


@pytest.mark.parametrize("face", [REGULAR, BOLD, ITALIC])
@pytest.mark.parametrize("text", ["Crypt", "Склеп", "龍"])
def test_words_are_centred_on_their_point_in_any_script(face, text):
    easel = Easel.blank(200, 100, "white")
    easel.write((100, 50), text, TypeStyle(20, face=face))
    rows, columns = np.nonzero(inked(easel))
    assert (columns.min() + columns.max()) / 2 == pytest.approx(100, abs=3)
    assert (rows.min() + rows.max()) / 2 == pytest.approx(50, abs=4)
