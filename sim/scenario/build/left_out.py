"""Takes out of a map file the lamps and stairs that the scenario lists under `leave_out`."""

from collections.abc import Iterable
from dataclasses import replace

from sim.errors import suggest
from sim.maps.alterations import without_links
from sim.maps.floorplan import FloorPlan, Position
from sim.maps.lighting import relit
from sim.scenario.document import Mistakes
from sim.scenario.places import Place
from sim.scenario.vocabulary import fold


def stairway_name(plan: FloorPlan, ends: Iterable[Position]) -> str:
    """Names a stair by its two squares, as in "ground 3,4 to upper 3,4"."""
    return " to ".join(str(Place(plan.levels[level].name, (x, y))) for level, x, y in sorted(ends))


def without_left_out(plan: FloorPlan, names: list[str], mistakes: Mistakes) -> FloorPlan:
    if not names:
        return plan
    stairways = {
        stairway_name(plan, (plan.squares[it].position for it in link)): link
        for link in plan.stairways
    }
    known = [*(it.name for it in plan.lamps), *(it.name for it in plan.stairs), *stairways]
    gone = set(map(fold, names))
    unknown = gone - set(map(fold, known))
    for number, name in enumerate(names):
        if fold(name) in unknown:
            cause = f"The map file has no lamp or stairs called '{name}'. {suggest(name, known)}"
            mistakes.add(["leave_out", number], cause.strip())
    links = {link for name, link in stairways.items() if fold(name) in gone}
    plan = replace(
        without_links(plan, links),
        doors=[door for door in plan.doors if not links.issuperset(door.links)],
        stairs=[it for it in plan.stairs if fold(it.name) not in gone],
    )
    lamps = tuple(it for it in plan.lamps if fold(it.name) not in gone)
    return plan if lamps == plan.lamps else relit(replace(plan, lamps=lamps))
