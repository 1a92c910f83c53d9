"""Matches what users type to the words of the rules."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain

from sim.errors import suggest
from sim.phrases import word_for
from sim.rules.door_kinds import DoorKind
from sim.rules.traits import CLASS_TRAITS, GEAR_TRAITS, Trait

_KIND_NAMES = {"carried_light": "carried light", "yes_no": "yes or no"}
_KEYS_BY_PLACE = {
    "distance": ("length", "within"),
    "range": ("within",),
    "number": ("count",),
    "within": ("minutes",),
    **dict.fromkeys(("time", "time limit"), ("minutes",)),
    **dict.fromkeys(("stops", "pause", "pauses", "waits"), ("wait",)),
    **dict.fromkeys(("in", "room", "post", "location"), ("at",)),
}
OWN_WORD_KINDS = ("light", "terrain", "door", "alertness", "class", "armour")
# In a phrase, these meanings give way to any other, in this order: "chain and leather" is noisy.
_GIVES_WAY = {
    "door": ("closed", "bars"),
    "terrain": ("plain",),
    "light": ("normal",),
    "alertness": ("normal",),
    "armour": ("quiet",),
    "class": ("other",),
    "carried_light": ("yes",),
}
# What "no rain" and the like mean. "No torches" could be dim or dark, so light is not here.
_WHEN_ABSENT = {"terrain": "plain", "armour": "quiet", "carried_light": "no"}
_DOOR_NOUNS = {
    DoorKind.OPEN: "doorway",
    DoorKind.CLOSED: "door",
    DoorKind.BARS: "bars",
    DoorKind.WINDOW: "window",
    DoorKind.FENCE: "fence",
}
_DENIALS = {"no", "not", "without", "never", "none"}
_HAVE_SEVERAL_MEANINGS = ("terrain", "door")


@lru_cache(maxsize=100_000)
def fold(text: str) -> str:
    """The form in which keys, names and words are compared."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return re.sub(r"[\s_\-‐–—]+", " ", plain).strip()


@lru_cache(maxsize=100_000)
def canonical_key(key: str) -> str:
    """A key's name in the schema."""
    return _everyday_words()["key"].get(fold(key), (fold(key),))[0].replace(" ", "_")


def key_among(key: str, known: Collection[str]) -> str | None:
    """The one of a section's keys that is meant. Some words mean one thing here, another there."""
    for meaning in (canonical_key(key), *_KEYS_BY_PLACE.get(fold(key), ())):
        if meaning in known:
            return meaning
    return None


def other_spellings(known: Collection[str]) -> list[str]:
    """The other words, in lower case, that stand for any of a section's keys."""
    words = (*_everyday_words()["key"], *_KEYS_BY_PLACE)
    return [word for word in words if word not in known and key_among(word, known)]


def door_noun(kind: DoorKind, is_window: bool = False) -> str:
    """Names a kind of door, as in "doorway", "locked door" or "shut window"."""
    if is_window:
        return f"{'shut' if kind == DoorKind.CLOSED else word_for(kind)} window"
    return _DOOR_NOUNS.get(kind) or f"{word_for(kind)} door"


def split_list(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;→]| and | & |->", text) if part.strip()]


@cache
def _word_table() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text(encoding="utf-8"))


@cache
def _everyday_words() -> dict[str, dict[str, tuple[str, ...]]]:
    return {
        kind: {
            word: (meaning,) for meaning, words in meanings.items() for word in (meaning, *words)
        }
        for kind, meanings in _word_table().items()
        if kind != "filler"
    }


class Vocabulary:
    """The everyday words and the known gear, with a scenario's own added."""

    def __init__(self) -> None:
        self.meanings = {kind: dict(words) for kind, words in _everyday_words().items()}
        self.traits: dict[str, Trait] = CLASS_TRAITS | GEAR_TRAITS

    def look_up(self, kind: str, word: str) -> tuple[str, ...]:
        """What a word or a phrase means. Terrain and doors can be several things at once."""
        known = self.meanings[kind]
        if meaning := known.get(fold(word)) or known.get(fold(word).removesuffix(f" {kind}")):
            return meaning
        meanings = self._meanings_in(kind, re.findall(r"[^\s,;/&+().]+", fold(word)))
        if len(meanings) > 1 and kind not in _HAVE_SEVERAL_MEANINGS:
            raise ValueError(f"'{word}' could be {' or '.join(meanings)}. Choose one.")
        if meanings:
            return meanings
        fix = suggest(word, known, listed=(meaning[0] for meaning in known.values()))
        if fold(word).partition(" ")[0] in _DENIALS:
            fix = f"Say what it is, and not what it lacks. {fix}"
        elif kind in OWN_WORD_KINDS and not fix.startswith("Did"):
            fix += f" To keep your own word, say which it means, as in words: {{{word}: ...}}."
        name = _KIND_NAMES.get(kind, kind)
        raise ValueError(f"'{word}' is not a word that Footpad knows for {name}. {fix}")

    def _meanings_in(self, kind: str, words: list[str]) -> tuple[str, ...]:
        """Gives the meanings in a phrase such as "creaky door", or none if a word is unknown."""
        known, fillers = self.meanings[kind], _word_table()["filler"]
        meanings: list[str] = []
        while words:
            lengths = range(min(len(words), 3), 0, -1)
            length = next((n for n in lengths if " ".join(words[:n]) in known), 0)
            if words[0] in _DENIALS and length <= 1:
                is_all_denied = not meanings and self._meanings_in(kind, words[1:3])
                if kind not in _WHEN_ABSENT or len(words) > 3 or not is_all_denied:
                    return ()
                return (_WHEN_ABSENT[kind],)
            if length:
                meanings += known[" ".join(words[:length])]
            elif words[0] not in (*fillers["any"], *fillers.get(kind, ())):
                return ()
            words = words[length or 1 :]
        meanings = list(dict.fromkeys(meanings))
        for weak in _GIVES_WAY.get(kind, ()):
            if weak == "closed" and set(meanings) == {"closed", "window"}:
                continue  # a shut window is not the same as any window
            if weak in meanings and len(meanings) > 1:
                meanings.remove(weak)
        return tuple(meanings)

    def learn(self, word: str, meanings: Iterable[str]) -> None:
        """Adds a word to each kind that its meanings belong to."""
        meanings = list(meanings)
        everyday = _everyday_words()
        for meaning in meanings:
            if not any(fold(meaning) in everyday[kind] for kind in OWN_WORD_KINDS):
                choices = [known for kind in OWN_WORD_KINDS for known in everyday[kind]]
                raise ValueError(f"'{meaning}' is not a known word. {suggest(meaning, choices)}")
        for kind in OWN_WORD_KINDS:
            found = [
                everyday[kind][fold(one)][0] for one in meanings if fold(one) in everyday[kind]
            ]
            if len(set(found)) > 1 and kind != "terrain":
                raise ValueError(f"'{word}' cannot mean both {found[0]} and {found[1]}.")
            if found:
                self.meanings[kind][fold(word)] = tuple(found)

    def trait(self, name: str) -> str:
        """The name under which a piece of gear, or a class with Surprise steps, is known."""
        others = (self.meanings[kind].get(fold(name), ()) for kind in ("class", "gear"))
        for spelling in chain([fold(name)], *others):
            if spelling in self.traits:
                return spelling
        raise ValueError(
            f"'{name}' is not gear that Footpad knows. {suggest(name, self.traits)} Your own goes"
            f" under traits, as in traits: {{{name}: {{stealthy: 1}}}}."
        )

    def add_trait(self, name: str, **values: int) -> None:
        self.traits[fold(name)] = self.traits.get(fold(name), Trait())._replace(**values)
