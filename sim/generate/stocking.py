"""Gives a floor its mission, its guards and its hazards."""

from sim.generate.draft import Draft, Floor, Guard, Hazard, Mission
from sim.generate.luck import Luck
from sim.generate.themes import Theme

TASKS = ("steal", "steal", "take_out", "eavesdrop", "tail", "reach")
MINUTES = {"steal": (1, 3), "eavesdrop": (3, 5), "tail": (3, 5)}
ROOMS_FOR_A_POST, ROOMS_FOR_A_PATROL, ROOMS_FOR_A_HAZARD = 4, 10, 6
LONGEST_ROUND = 4  # different rooms


def stock(floor: Floor, theme: Theme, luck: Luck) -> Draft:
    draft = Draft(luck.pick(theme.titles), floor, _mission(floor, theme, luck))
    entrance, *others = floor.inside
    add_post(draft, entrance, theme, luck)
    for room in [room for room in others if room in theme.dormitories][:1]:
        sleepers = Guard("sleeper", [room], _vigilance(luck), "asleep", luck.between(2, 4))
        draft.guards.append(sleepers)
    for room in luck.some(unguarded(draft), len(others) // ROOMS_FOR_A_POST):
        add_post(draft, room, theme, luck)
    for room in luck.some(others, max(1, len(floor.rooms) // ROOMS_FOR_A_PATROL)):
        add_patrol(draft, room, theme, luck)
    for room in luck.some(others, len(floor.rooms) // ROOMS_FOR_A_HAZARD):
        add_hazard(draft, room, theme, luck)
    return draft


def unguarded(draft: Draft) -> list[str]:
    posts = [guard.rooms[0] for guard in draft.everyone if len(guard.rooms) == 1]
    return [room for room in draft.floor.inside if room not in posts]


def add_post(draft: Draft, room: str, theme: Theme, luck: Luck) -> None:
    alertness = luck.pick(("bored", "normal", "normal"))
    name = f"{room} {luck.pick(theme.posts)}"
    draft.guards.append(Guard(name, [room], _vigilance(luck), alertness))


def add_patrol(draft: Draft, room: str, theme: Theme, luck: Luck) -> None:
    """Nothing is added once the theme has run out of names."""
    taken = [guard.name for guard in draft.guards]
    if names := [name for name in theme.patrols if name not in taken]:
        rooms = _round_from(room, draft.floor, luck)
        draft.guards.append(
            Guard(luck.pick(names), rooms, _vigilance(luck), lantern=luck.one_in(2))
        )


def add_hazard(draft: Draft, room: str, theme: Theme, luck: Luck) -> None:
    taken = [hazard.name for hazard in draft.hazards]
    if names := [name for name in theme.hazards if name not in taken]:
        difficulty, feet = 10 * luck.between(-1, 2), 10 * luck.between(1, 2)
        draft.hazards.append(Hazard(luck.pick(names), room, difficulty, feet))


def _vigilance(luck: Luck) -> int:
    return 5 * luck.between(8, 12)


def _round_from(room: str, floor: Floor, luck: Luck) -> list[str]:
    """A circuit if the walk comes round to its start, and otherwise there and back."""
    walk = [room]
    while len(walk) < LONGEST_ROUND:
        onward = [other for other in floor.beside(walk[-1]) if other not in walk]
        if not onward:
            break
        walk.append(luck.pick(onward))
    return walk if room in floor.beside(walk[-1]) else walk + walk[-2:0:-1]


def _mission(floor: Floor, theme: Theme, luck: Luck) -> Mission:
    task, name, room = luck.pick(TASKS), luck.pick(theme.marks), floor.heart
    hook = luck.pick(theme.hooks[task]).format(mark=name, prize=luck.pick(theme.prizes), room=room)
    mission = Mission(task, room, hook, luck.between(*MINUTES.get(task, (0, 0))))
    if task == "tail":
        mission.mark = Guard(name, _round_from(room, floor, luck), _vigilance(luck))
    elif task in ("take_out", "eavesdrop"):
        mission.mark = Guard(name, [room], _vigilance(luck), "busy")
    return mission
