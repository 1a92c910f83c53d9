import pytest

from sim.phrases import chance_text, the, the_one_called


@pytest.mark.parametrize(
    ("name", "as_a_thing", "as_a_figure"),
    [
        ("gong", "the gong", "the gong"),
        ("Great Bell", "the Great Bell", "Great Bell"),
        ("The Watch", "The Watch", "The Watch"),
        ("a lost monk", "a lost monk", "a lost monk"),
        ("room 7", "room 7", "room 7"),
        ("5 Barracks", "5 Barracks", "5 Barracks"),
        ("Hesk's den", "Hesk's den", "Hesk's den"),
        ("captain's dog", "the captain's dog", "the captain's dog"),
    ],
)
def test_a_name_gets_an_article_where_english_has_one(name, as_a_thing, as_a_figure):
    assert (the(name), the_one_called(name)) == (as_a_thing, as_a_figure)


def test_a_chance_is_written_as_it_is_rolled():
    assert (chance_text(2, 6), chance_text(30, 100)) == ("2 in 6", "30%")
