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
    r"|scorpion|snake|spider|stirge|swarm|tiger|toad|wolf|wolves|worg"
)
_LURKERS = (
    r"cube|darkmantle|fungi|fungus|jellies|jelly|lurker|mimic|mou?ld|ooze|piercer|pudding|roper"
    r"|shrieker|slime|trapper"
)


def is_human(name: str) -> bool:
    return bool(_HUMANS.search(name)) and not is_beast(name)


def is_beast(name: str) -> bool:
    return _is_one_of(_BEASTS, name)


def is_lurker(name: str) -> bool:
    """A monster that waits for its prey to come to it."""
    return _is_one_of(_LURKERS, name)


def _is_one_of(kinds: str, name: str) -> bool:
    """A guard dog or a dog at the gate is a dog. A dog handler or a guard with a dog is not."""
    subject = re.split(r" (?:at|by|in|near|of|on|with) ", name.lower())[0]
    return " and " not in subject and bool(re.search(rf"\b({kinds})s?[ \d]*$", subject))
