"""What the forms show, and what typing in them does."""

import re

import pytest

from sim.board.things import SETTINGS, things_in
from sim.board.views.forms import form_of
from sim.board.views.listing import entries_of
from sim.errors import FootpadError
from sim.rules.conditions import Light, Terrain
from sim.scenario.bundled import bundled_scenarios
from sim.text.roster import orders_text
from tests.board.boards import INN
from tests.board.table import Table

COOK, WREN = ("sentries", "cook"), ("sneakers", "Wren")


def sheet_of(figure):
    """All that it is played with, but for its name."""
    return figure.spec.model_dump(warnings=False), figure.stride, figure.traits


@pytest.mark.parametrize("name", ["3 orcs", "mastiff", "goblins (2-5)", "giant spider"])
def test_a_guard_keeps_what_its_old_name_implied(name):
    table = Table(INN.replace("cook:", f"{name}:"))
    before = list(map(sheet_of, table.snapshot.playable().sentries))
    table.set("sentries", name, name="night shift")
    assert list(map(sheet_of, table.snapshot.playable().sentries)) == before


def test_a_new_name_may_imply_another_count():
    table = Table(INN.replace("cook:", "3 orcs:"))
    table.set("sentries", "3 orcs", name="5 orcs")
    assert len(table.snapshot.playable().sentries) == 5


def test_a_sneaker_keeps_the_class_and_level_that_its_words_implied():
    party = "  assassin: {level: 4}\n  Tam: {class: 6th level thief}\n"
    table = Table(INN.replace("sneakers:\n", f"sneakers:\n{party}"))
    table.set("sneakers", "assassin", name="Vex")
    table.set("sneakers", "Tam", **{"class": "ranger"})
    specs = table.snapshot.playable().spec.sneakers
    assert [(specs[it].calling, specs[it].level) for it in ("Vex", "Tam")] == [
        ("assassin", 4),
        ("ranger", 6),
    ]


def test_a_door_that_creaked_by_its_words_still_does():
    table = Table(INN.replace("vault, door: closed", "vault, door: creaky door"))
    table.set("corridors", 1, "door", door="locked")
    assert [door.name for door in table.plan.doors if door.creaks] == ["hall to vault"]


def test_notes_keep_their_lines():
    table = Table(INN + "notes: |\n  The hook.\n  The twist.\n")
    notes = table.field(("settings",), "notes").value
    table.set("settings", notes=notes + "\nThe end.")
    assert table.snapshot.document.text.endswith("|\n  The hook.\n  The twist.\n  The end.\n")


def test_in_metres_every_length_and_hint_is_in_metres():
    table = Table(
        "rooms: {hof: 9x9 m, saal: 9x9 m}\ncorridors: [{from: hof, to: saal, length: 30 m}]\n"
        "sentries: {cook: saal}"
    )
    table.set(*COOK, speed="12", darkvision="9")
    table.set("rooms", "hof", size="18x12")
    table.set("rooms", "saal", size="6x6")
    (cook,) = table.snapshot.playable().sentries
    assert (cook.stride, cook.observer.darkvision, len(table.floors()["hof"])) == (4, 30, 24)
    forms = [form_of(table.snapshot, path) for path in things_in(table.snapshot)]
    texts = [text for form in forms for it in form.fields for text in (it.value, it.usual, it.help)]
    assert "18x12 m" in texts and not [text for text in texts if " ft" in text or "feet" in text]


def test_shifts_wandering_and_timed_gear_are_typed_in_plain_words():
    table = Table()
    table.set(*COOK, **{"on_duty.from": "10", "on_duty.until": "40", "wanders.chance": "2 in 6"})
    table.set(*COOK, **{"wanders.chance": ""})
    table.set(*WREN, gear="elven cloak, invisibility for 10 minutes")
    table.set("corridors", 1, "door", door="secret, locked")
    spec = table.snapshot.playable().spec
    cook, (_, potion) = spec.sentries["cook"], spec.sneakers["Wren"].gear
    assert (cook.on_duty.start, cook.on_duty.until, cook.wanders) == (10, 40, None)
    assert potion.minutes == 10 and spec.corridors[1].door.once_found.name == "LOCKED"


@pytest.mark.parametrize("name", bundled_scenarios())
def test_every_form_takes_back_what_it_shows_and_shows_no_yaml(name):
    table = Table(
        bundled_scenarios()[name].read_text(encoding="utf-8"), bundled_scenarios()[name].parent
    )
    things = things_in(table.snapshot)
    for path in things:
        for field in form_of(table.snapshot, path).fields:
            assert not set("{}[]") & set(field.value + field.usual + field.help), (path, field)
    for thing in {it.kind: it for it in things.values()}.values():
        for field in form_of(table.snapshot, thing.path).fields:
            if field.value:
                table.set(*thing.path, **{field.key: field.value})
                assert table.field(thing.path, field.key).value == field.value
    assert table.snapshot.playable()


def test_a_form_leaves_out_what_its_rules_ignore_unless_it_is_typed():
    table = Table(INN + "  maid: pantry\nrules: surprise\n")
    keys = [
        {it.key for it in form_of(table.snapshot, ("sentries", name)).fields}
        for name in ("cook", "maid")
    ]
    assert keys[0] - keys[1] == {"vigilance"} and "scent" not in keys[0]


@pytest.mark.parametrize(
    ("rules", "own", "foreign"),
    [
        ("d100", {"Mind": "50%", "Vigilance": "50%", "Level": "1"}, "passive|fifth|thieves'"),
        (
            "5e",
            {"Stealth": "+10", "Passive Perception": "12", "DC to pick": "DC 15", "Level": "1"},
            "mind|vigilance|ladder|silently",
        ),
        (
            "bx",
            {"Hide in shadows": "30%", "Infravision": "", "Set off on": "2 in 6"},
            "mind|vigilance|ladder|passive|fifth",
        ),
    ],
)
def test_forms_hold_the_numbers_of_the_game_that_is_played(rules, own, foreign):
    plain = re.sub(r", (mind|vigilance): \d+%", "", INN).replace("cook", "guard")
    table = Table(f"rules: {rules}\n{plain}hazards:\n  wire: hall\n")
    fields = [
        field
        for path in things_in(table.snapshot)
        for field in form_of(table.snapshot, path).fields
    ]
    assert own.items() <= {(it.label, it.usual) for it in fields}
    assert not [it for it in fields if re.search(foreign, f"{it.label} {it.help}".lower())]


@pytest.mark.parametrize("rules", ["5e", "bx"])
def test_the_difficulty_that_a_form_calls_usual_is_the_one_in_force(rules):
    table = Table(f"rules: {rules}\n{INN}hazards:\n  wire: hall\n")
    before = table.snapshot.playable().hazards
    fields = form_of(table.snapshot, ("hazards", "wire")).fields
    table.set(
        "hazards", "wire", difficulty=next(it.usual for it in fields if it.key == "difficulty")
    )
    assert table.snapshot.playable().hazards == before


def test_the_prize_has_a_name_on_the_map_and_in_the_mission():
    table = Table()
    table.set("goal", 0, task="steal", name="the ruby")
    scenario = table.snapshot.playable()
    assert "steal the ruby from vault" in orders_text(scenario, scenario.sneakers[0].orders)


def test_gear_of_ones_own_is_made_worn_renamed_and_removed():
    table = Table()
    table.set(*table.do("define", section="traits"), unheard="+20", name="felt soles")
    table.set(*WREN, gear="felt soles, elven cloak")
    table.set("traits", "felt soles", name="slippers")
    with_them = table.snapshot.playable().sneakers[0].traits
    table.do("remove", path=("traits", "slippers"))
    (wren,) = table.snapshot.playable().sneakers
    assert with_them.unheard == wren.traits.unheard + 20 and wren.spec.gear == ["elven cloak"]
    assert "from Wren" in table.said
    with pytest.raises(FootpadError, match=r"Add your own in the Dungeon tab\.$"):
        table.set(*WREN, gear="slippers")


def test_a_word_of_ones_own_is_offered_and_keeps_its_meaning_when_renamed_or_removed():
    table, hall = Table(), ("rooms", "hall")
    table.set(*table.do("define", section="words"), means="dark, noisy", name="sewer")
    assert all("sewer" in table.field(hall, it).choices for it in ("light", "terrain"))
    table.set(*hall, light="sewer", terrain="cover, sewer")
    table.set("words", "sewer", name="drain")
    assert table.field(hall, "terrain").value == "cover, drain"
    table.do("remove", path=("words", "drain"))
    square = table.snapshot.playable().plan.squares[table.plan.square_at[0, 8, 1]]
    assert (square.light, square.terrain) == (Light.DARK, Terrain.COVER | Terrain.NOISY)


def test_the_classes_offered_are_those_of_the_game():
    table = Table()
    table.set(*SETTINGS, rules="5e")
    offered = set(table.field(WREN, "class").choices)
    assert "rogue" in offered
    assert offered.isdisjoint({"elf", "magic user", "pilot"})


def test_each_class_that_is_offered_is_played_as_that_class():
    table = Table()
    offered = table.field(WREN, "class").choices
    assert {"fighter", "wizard", "cleric", "thief"} <= set(offered)
    for name in offered:
        table.set(*WREN, **{"class": name})
        assert table.snapshot.playable().sneakers[0].spec.class_name == name


@pytest.mark.parametrize(
    ("kind", "note", "asks_for_a_key"),
    [("closed", "door", False), ("secret, locked", "door", True), ("open window", "window", False)],
)
def test_only_what_is_locked_asks_at_once_for_its_key(kind, note, asks_for_a_key):
    table, door = Table(), ("corridors", 1, "door")
    table.set(*door, door=kind)
    assert table.field(door, "key").common == asks_for_a_key
    assert form_of(table.snapshot, door).note == note
    assert ("window" in table.field(door, "door").help) == (note == "window")


def test_a_theft_is_listed_by_what_is_stolen():
    table = Table()
    table.set("goal", 0, task="steal", name="the ledger")
    assert table.field(("goal", 0), "steal").label == "Where"
    assert "Steal the ledger, in vault" in [it.note for it in entries_of(table.snapshot)["plan"]]
