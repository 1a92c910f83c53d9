"""The creatures of the fifth-edition SRD, found by the names that people give them."""

import csv
import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

Words = tuple[str, ...]

LONGEST_NAME = 4  # words
_PLURALS = {
    "children$": "child", "geese$": "goose", "fungi$": "fungus", "men$": "man", "ves$": "f",
    "ies?$": "y", "(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$": "", "(?<=[^su])s$": "",
}  # fmt: skip
_WHERE_OR_WITH = ("at", "behind", "by", "from", "in", "near", "of", "on", "outside", "with")


class Creature(NamedTuple):
    """A creature's numbers, as the book gives them. Lengths are in feet."""

    name: str
    hit_dice: str
    hp: int
    ac: int
    attack: int
    damage: str  # of one attack
    attacks: int  # in a round
    speed: int
    fly: int
    swim: int
    darkvision: int
    blindsight: int
    perception: int
    passive_perception: int
    smell: bool = False  # whether it has a keen nose
    ranged: bool = False
    human: bool = False
    animal: bool = False
    mindless: bool = False
    lurker: bool = False  # it waits for its prey to come to it
    harmless: bool = False


@lru_cache(maxsize=10_000)
def creature_named(name: str) -> Creature | None:
    """Finds the creature in a name such as `3 ogres`, `Skeleton 2` or `goblin sentries`.

    The name has to end in the creature, or in the creature and its role, so `goblin slayer Hild`
    is none. Nor is a plain `guard`, which is what any sentry is taken for.
    """
    outside_brackets = re.sub(r"[(\[].*?[)\]]", " ", name)
    for part in (outside_brackets, *re.findall(r"[(\[](.*?)[)\]]", name)):
        if creature := _creature_in(part):
            return None if creature.name == "guard" else creature
    return None


def exact_creature(name: str) -> Creature | None:
    """Finds the creature with just this name, in the singular or the plural."""
    return _creatures().get(_singular_words(name))


def names_a_guard(name: str) -> bool:
    """Says whether a name is plainly an ordinary guard's, as `night watch` and `Sgt Hesk` are."""
    return not _words("guards").isdisjoint(_singular_words(name))


def creature_names() -> list[str]:
    return sorted(creature.name for creature in _creatures().values())


def _creature_in(name: str) -> Creature | None:
    typed = _noun_phrase(name)
    words = tuple(map(_singular, typed))
    if "and" in words or re.search(r" [+&] \D", name):
        return None
    roles = 0
    while roles < len(words) and words[-1 - roles] in _words("roles"):
        roles += 1
    # The creature before a role comes first, since an orc priest sees as an orc does.
    ends = range(len(words) - roles, len(words) + 1)
    found = [(end, *match) for end in ends if (match := _ending(words[:end]))]
    for end, start, creature in found:
        if any(later_start <= start for later_end, later_start, _ in found if later_end > end):
            continue  # it is only part of a longer name, such as "bandit captain"
        is_emblem = creature.animal or words[end - 1] in _words("emblems")
        if end < len(words) and is_emblem:
            continue
        if not (creature.animal and _is_a_person(typed[:start], typed[end - 1])):
            return creature
    return None


def _noun_phrase(name: str) -> list[str]:
    """Gives the words that say what a thing is, without its owner, number, label or post."""
    name = re.sub(r".*['’]s ", "", name)
    typed = [word for word in re.findall(r"[^\W_]+", name) if not re.search(r"\d", word)]
    if len(typed) > 1 and len(typed[-1]) == 1:
        typed.pop()
    start = 0
    for at, word in enumerate(typed[1:], 1):
        if word.casefold() in _WHERE_OR_WITH:
            whole = _ending(tuple(map(_singular, typed)))
            if whole and whole[0] < at:  # as in "swarm of rats"
                break
            if _singular(typed[at - 1]) not in _words("groups"):
                return typed[start:at]
            start = at + 1
    return typed[start:]


def _ending(words: Words) -> tuple[int, Creature] | None:
    """Finds the longest name that the words end in. Gives where it starts, and its creature."""
    starts = range(max(len(words) - LONGEST_NAME, 0), len(words))
    return next(((at, it) for at in starts if (it := _creatures().get(words[at:]))), None)


def _is_a_person(before: list[str], animal: str) -> bool:
    """Tells `Captain Wolf` and `Jack Lion` from `Guard Dog` and `kennel dog`."""
    words = set(map(_singular, before))
    return bool(words & _words("titles") or (animal.istitle() and words - _words("epithets")))


def _singular(word: str) -> str:
    """Gives one spelling to a noun and its plural. It need not be a real word."""
    word = word.casefold()
    for ending, replacement in _PLURALS.items():
        if re.search(ending, word):
            return re.sub(ending, replacement, word)
    return word


def _singular_words(name: str) -> Words:
    return tuple(map(_singular, re.findall(r"[^\W_]+", name)))


@cache
def _names() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("names.toml").read_text(encoding="utf-8"))


@cache
def _words(kind: str) -> frozenset[str]:
    return frozenset(map(_singular, _names()[kind]))


@cache
def _creatures() -> dict[Words, Creature]:
    """Reads the table. An alias keeps its own name, so that a goose is not called a raven."""
    lines = files(__package__).joinpath("srd.csv").read_text(encoding="utf-8").splitlines()
    creatures = {}
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        values: dict[str, Any] = dict.fromkeys(row.pop("tags").split(), True)
        values |= {key: Creature.__annotations__[key](text) for key, text in row.items()}
        for name in (row["name"], *_names()["aliases"].get(row["name"], ())):
            creatures[_singular_words(name)] = Creature(**values)._replace(name=name)
    return creatures
