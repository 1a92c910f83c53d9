"""Puts a theme's phrases together into hooks and descriptions."""

import re

from sim.generate.luck import Luck
from sim.generate.themes import RoomIdea, Theme

_LEFT_ABOUT = (
    "Someone has left {} by the way in.",
    "You nearly tread on {}.",
    "{} lies in one corner.",
    "{} has been pushed out of the way.",
    "For some reason there is also {}.",
    "{} seems to have been forgotten here.",
    "{} has been put down in a hurry.",
    "Your foot finds {}.",
    "Against the far wall is {}.",
    "{} has been hidden here, badly.",
    "Nobody has claimed {}.",
    "There is {} where you would least expect it.",
    "{} is gathering dust.",
    "You have to step over {}.",
)


def filled(template: str, *words: str, **named: str) -> str:
    """A phrase that begins a sentence gets its capital."""
    text = template.format(*words, **named)
    return re.sub(r"(?:^|[.!?] )\w", lambda start: start[0].upper(), text)


def room_notes(ideas: list[RoomIdea], theme: Theme, luck: Luck) -> list[str]:
    """One of each room's own sights, and in most a thing that is found in no other."""
    oddities = list(zip(luck.shuffled(_LEFT_ABOUT), luck.shuffled(theme.things), strict=False))
    notes = []
    for idea in ideas:
        sentences = [luck.pick(idea.notes)]
        if oddities and not luck.one_in(3):
            sentences.append(filled(*oddities.pop()))
        notes.append(" ".join(sentences))
    return notes
