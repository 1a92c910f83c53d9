import pytest

import sim
from sim.creatures import exact_creature
from sim.scenario.fighting import Scale, sentry_numbers, sneaker_numbers
from sim.scenario.keys.figures import SentrySpec
from tests.helpers import play, row_of_rooms


def sentry(name, **keys):
    return row_of_rooms(sentries={name: {"at": "b", **keys}}).sentries[0]


def sneaker(name="Ash", **keys):
    return row_of_rooms(sneakers={name: keys}).sneakers[0]


def stat_line(it):
    return it.hp, it.ac, it.attack, it.damage.text, it.attacks


@pytest.mark.parametrize(
    ("name", "hit_dice", "attack"),
    [("rat", "1d2", 0), ("goblin", "1d8-1", 0), ("porter", "1d8", 0), ("ogre", "4d8+1", 4)],
)
def test_old_school_hit_dice(name, hit_dice, attack):
    numbers = sentry(name).fighting
    assert (numbers.hp_dice.text, numbers.attack) == (hit_dice, attack)


def test_an_ordinary_guard_has_the_defaults_of_the_keys():
    spec, numbers = SentrySpec(), sentry("porter").fighting
    assert stat_line(numbers) == (spec.hp, spec.ac, spec.attack, spec.damage.text, 1)
    assert (numbers.morale, numbers.harmless) == (8, False)


@pytest.mark.parametrize(
    ("name", "line"), [("ogre", (59, 11, 6, "2d8+4", 1)), (None, (11, 16, 3, "1d6+1", 1))]
)
def test_the_fifth_edition_scale_has_the_books_numbers(name, line):
    creature = name and exact_creature(name)
    assert stat_line(sentry_numbers(SentrySpec(), creature, Scale.FIFTH_EDITION)) == line


def test_typed_numbers_win():
    keys = {"hp": "3d8+2", "ac": "4 [15]", "attack": "+2", "damage": "2-8", "morale": 10}
    numbers = sentry("troll", **keys).fighting
    assert (stat_line(numbers), numbers.morale) == ((15, 15, 2, "2d4", 3), 10)
    assert numbers.hp_dice.text == "3d8+2"


def test_the_creature_can_be_named_or_denied():
    assert sentry("Grum", creature="Ogres").fighting.hp == 19
    assert sentry("ogre", creature="none").fighting.hp == 4
    assert sentry("Wolf", animal=False).creature is None
    with pytest.raises(sim.ScenarioError, match="Did you mean 'hobgoblin'"):
        sentry("Grum", creature="hobgobiln")


def test_who_is_harmless_and_who_is_mindless():
    assert sentry("scullery maid").fighting.harmless
    assert not sentry("cook", harmless=False).fighting.harmless
    assert sentry("old Tom", harmless=True).fighting.harmless
    skeleton = sentry("Skeleton 2").fighting
    assert (skeleton.mindless, skeleton.morale, skeleton.shoots) == (True, 12, True)


@pytest.mark.parametrize(
    ("keys", "old_school", "fifth_edition"),
    [
        (
            {"class": "dwarf fighter 5", "armour": "plate and shield", "dex": "+1"},
            (26, 18, 2, "1d8", 1),
            (42, 20, 7, "1d8+4", 2),
        ),
        ({"class": "thief 3", "dex": "+3"}, (9, 15, 1, "1d6", 1), (23, 14, 5, "1d6+3", 1)),
        ({"class": "magic-user"}, (4, 10, 0, "1d4", 1), (8, 10, 5, "1d10", 1)),
        ({"class": "cleric", "hp": 11, "ac": 17}, (11, 17, 0, "1d6", 1), (11, 17, 5, "1d8+3", 1)),
    ],
)
def test_a_sneakers_numbers_come_from_its_class_level_and_armour(keys, old_school, fifth_edition):
    loaded = row_of_rooms(sneakers={"Ash": keys})
    assert stat_line(loaded.sneakers[0].fighting) == old_school
    book = sneaker_numbers(loaded.spec.sneakers["Ash"], "Ash", Scale.FIFTH_EDITION)
    assert stat_line(book) == fifth_edition


def test_a_class_in_a_sneakers_name_counts():
    assert sneaker("Fighter").fighting.hp == 8


def test_a_name_brings_senses_and_strength_and_says_so():
    loaded = row_of_rooms(
        sentries={"2 drow": "b", "wolves": {"at": "b", "count": 2, "hp": 9}, "porter": "c"}
    )
    drow, _, porter, wolf, _ = loaded.sentries
    assert (drow.observer.darkvision, drow.spec.hp, drow.spec.animal) == (120, 5, False)
    assert (wolf.observer.scent, wolf.spec.hp, wolf.spec.animal) == (60, 9, True)
    assert (porter.observer.darkvision, porter.observer.scent) == (0, 0)
    brought = "drow (darkvision 120 ft, 5 hp) and wolf (opens no door, scent 60 ft)."
    assert brought in " ".join(loaded.assumed)


def test_a_typed_sense_wins():
    assert sentry("goblin", darkvision=False).observer.darkvision == 0
    assert sentry("goblin", darkvision=30).observer.darkvision == 30


def test_the_dark_hides_a_thief_from_a_man_and_not_from_an_orc():
    def unseen(name):
        loaded = row_of_rooms("light=dark", sentries={name: "b"})
        return sum(play(loaded, run).outcome == "clean" for run in range(40))

    assert unseen("warder") > unseen("orc") + 10


def test_a_low_armour_class_is_said_to_be_ascending():
    assumed = row_of_rooms(sneakers={"Ash": {"class": "fighter", "ac": 4}}).assumed
    assert "Ash's AC 4 is ascending. If it is descending, write 15." in assumed


@pytest.mark.parametrize(
    ("entry", "is_said"),
    [
        ("2 hook horrors: {at: hall}", True),
        ("2 hook horrors: {at: hall, hp: 23}", False),
        ("2 hook horrors: {at: hall, creature: none}", False),
        ("2 ogres: {at: hall}", False),
        ("night watchmen: {at: hall}", False),
    ],
)
def test_a_monster_that_fights_as_an_ordinary_guard_is_named(entry, is_said):
    assumed = sim.loads(f"rooms: {{yard: 20x20, hall: 20x20}}\nsentries: {{{entry}}}").assumed
    said = [it for it in assumed if "fight as ordinary guards" in it]
    assert len(said) == is_said and all("guards: 2 hook horrors." in it for it in said)
