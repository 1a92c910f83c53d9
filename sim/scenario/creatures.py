"""What kind of creature a sentry is, as far as its name tells."""

import re

_HUMANS = re.compile(
    r"\b(acolyte|apprentice|archmage|assassin|bandit|berserker|captain|commoner|cult(ist)?|druid"
    r"|gladiator|guard|human|knight|mage|man|noble|priest|scout|sentry|servant|soldier|spy|thug"
    r"|veteran|warrior|watch(man)?|woman)s?\b",
    re.IGNORECASE,
)
_BEASTS = (
    r"bat|bear|beetle|boar|cat|centipede|crocodile|(bull|lap|watch)?dog|frog|geese|goose|horse"
    r"|(blood|boar|hell|wolf)?hound|hyena|jackal|leopard|lion|lizard|mastiff|owlbear|panther|rat"
    r"|scorpion|snake|spider|stirge|tiger|toad|wolf|wolves|worg"
)
_LURKERS = (
    r"cube|darkmantle|fungi|fungus|jellies|jelly|lurker|mimic|mou?ld|ooze|piercer|pudding|roper"
    r"|shrieker|slime|trapper"
)
# All that may go with such a word. Anything else could make it a person, as in Captain Wolf.
_BEFORE = (
    r"an?|the|\d[\dd+x]*|two|three|four|five|six|\w+['’]s|(pack|swarm) of|attack|guard|hunting|war"
    r"|watch|chained|sleeping|big|old|wild|cave|dire|giant|hell|poisonous|winter|wolf"
    r"|black|brown|gelatinous|gr[ae]y|green|ochre|violet|yellow"
)
_AFTER = r"[ \d#x()]*| (at|by|in|near|on) .*"


def is_human(name: str) -> bool:
    return bool(_HUMANS.search(name)) and not is_beast(name)


def is_beast(name: str) -> bool:
    return _is_one_of(_BEASTS, name)


def is_lurker(name: str) -> bool:
    """A monster that waits for its prey to come to it."""
    return _is_one_of(_LURKERS, name)


def _is_one_of(kinds: str, name: str) -> bool:
    return bool(re.fullmatch(rf"(({_BEFORE}) )*({kinds})s?({_AFTER})", name, re.IGNORECASE))
