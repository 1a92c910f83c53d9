"""Changes to rooms and corridors: their light, their cover, their floors and their hazards."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sim.analysis.changes import Change, Subject, Weight, graded
from sim.analysis.focus import Focus
from sim.analysis.walks import area_text
from sim.rules.conditions import Light, Terrain
from sim.rules.contest import Alertness
from sim.scenario.document import Remove, Set
from sim.scenario.vocabulary import word_for

_COVER = Terrain.COVER | Terrain.DEEP_COVER
_FOOTING = Terrain.NOISY | Terrain.SOFT
_DARKER = {
    Light.DARK: "Put out the lights in {}",
    Light.DIM: "Dim the lights in {}",
    Light.NORMAL: "Lower the light in {} from bright to normal",
}
_BRIGHTER = {
    Light.DIM: "Light {} dimly",
    Light.NORMAL: "Give {} normal light",
    Light.BRIGHT: "Light {} brightly",
}


def lights(focus: Focus) -> Iterator[Change]:
    """Nobody is left to keep watch in the dark, or to sleep in a glare. The sky is left alone."""
    squares = focus.plan.squares
    counts = Counter((it.area, it.light if it.ambient is None else it.ambient) for it in squares)
    usual = {area: light for (area, light), _ in reversed(counts.most_common())}
    for area in focus.areas:
        now = usual[area]
        if now is None or now == Light.MOONLIT or focus.plan.areas[area].outdoors:
            continue
        posted = [sentry.spec for sentry in focus.posts.get(area, ())]
        awake = [it for it in posted if it.alertness != Alertness.ASLEEP]
        needs_light = any(not (it.darkvision or it.light) for it in awake)
        darker = range(Light.DIM if needs_light else Light.DARK, now)
        yield from graded([_relit(focus, area, Light(it), eases=True) for it in darker])
        if area in focus.trodden_areas and len(awake) == len(posted) and not _is_end(focus, area):
            brighter = range(Light.BRIGHT, now, -1)
            yield from graded([_relit(focus, area, Light(it), eases=False) for it in brighter])


def _relit(focus: Focus, area: int, light: Light, eases: bool) -> Change:
    text = (_DARKER if eases else _BRIGHTER)[light]
    return _changed(focus, area, text, "light", word_for(light), eases)


def cover(focus: Focus) -> Iterator[Change]:
    for area, now in _grounds(focus):
        bare = now & ~_COVER & ~Terrain.OPEN
        if now & _COVER:
            yield _regrounded(focus, area, "Clear the cover out of {}", bare, eases=False)
        if not now & _COVER:
            yield _regrounded(focus, area, "Put some cover in {}", bare | Terrain.COVER, eases=True)
        elif Terrain.DEEP_COVER not in now and focus.plan.areas[area].is_room:
            deep = bare | Terrain.DEEP_COVER
            yield _regrounded(focus, area, "Add more cover to {}", deep, eases=True)


def floors(focus: Focus) -> Iterator[Change]:
    for area, now in _grounds(focus):
        plain = now & ~_FOOTING
        if Terrain.NOISY in now:
            yield _regrounded(focus, area, "Make the footing in {} quiet", plain, eases=True)
        elif Terrain.SOFT in now:
            yield _regrounded(focus, area, "Make the soft footing in {} hard", plain, eases=False)
        else:
            text = "Make the footing in {} noisy, as with gravel or creaking boards"
            yield _regrounded(focus, area, text, plain | Terrain.NOISY, eases=False)
            text = "Make the footing in {} soft, as with rugs or moss"
            yield _regrounded(focus, area, text, plain | Terrain.SOFT, eases=True)


def _grounds(focus: Focus) -> Iterator[tuple[int, Terrain]]:
    """A climb has no floor to furnish."""
    for area in focus.trodden_areas:
        terrain = focus.plan.squares[focus.plan.areas[area].middle].terrain
        if Terrain.CLIMB not in terrain:
            yield area, terrain


def _regrounded(focus: Focus, area: int, text: str, terrain: Terrain, eases: bool) -> Change:
    words = [word_for(it) for it in terrain] or ["plain"]
    return _changed(focus, area, text, "terrain", words if len(words) > 1 else words[0], eases)


def _is_end(focus: Focus, area: int) -> bool:
    return area in focus.steps.area[focus.ends]


def _changed(focus: Focus, area: int, text: str, key: str, value: Any, eases: bool) -> Change:
    name, middle = focus.plan.areas[area].name, focus.plan.areas[area].middle
    number = focus.scenario.corridor_numbers.get(name)
    entry = ("rooms", name) if number is None else ("corridors", number)
    edits = (Set((*entry, key), value),)
    text = text.format(area_text(focus.plan, area))
    return Change(text, edits, Subject("area", name), eases, (middle,))


def hazards(focus: Focus) -> Iterator[Change]:
    if not focus.scenario.rules.contest:
        return
    for hazard in sorted(focus.scenario.hazards, key=lambda it: focus.feet_from_ways[it.square]):
        yield Change(
            f"Remove {hazard.name}",
            (Remove(("hazards", hazard.name)),),
            Subject("hazard", hazard.name),
            eases=True,
            squares=(hazard.square,),
            weight=Weight.FIRM,
            also_touches=(focus.scenario.area_name(hazard.square),),
        )
