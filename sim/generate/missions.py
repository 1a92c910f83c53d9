"""Starts a draft: a floor, and a reason to break into it."""

from sim.generate.camps import build_camp
from sim.generate.draft import Draft
from sim.generate.floors import build_floor
from sim.generate.garrisons import CIVILIAN
from sim.generate.prose import filled, title
from sim.generate.rng import Rng
from sim.generate.stocking import LONGEST_ROUND, post_in, round_from
from sim.generate.themes import Theme

TASKS = ("steal", "steal", "rescue", "rescue", "take_out", "eavesdrop", "tail", "reach", "disable")
EARSHOT = "40 ft"  # enough to listen through a door to someone just inside it
AT_HEEL = "30 ft"  # too near for anyone to be tailed through a door
MARKS_VIGILANCE = 30


def new_draft(theme: Theme, task: str, rooms: int, rng: Rng) -> Draft:
    heart = rng.pick(theme.cells if task == "rescue" else theme.hearts)
    build = build_camp if theme.is_open_air else build_floor
    floor, room = build(theme, rooms, heart, rng), heart.name
    mark, bell = rng.pick(theme.marks), rng.pick(theme.bells)
    hook = filled(
        rng.pick(theme.hooks[task]),
        room=room,
        mark=mark,
        bell=bell,
        prize=rng.pick(theme.prizes),
        patron=rng.pick(theme.patrons),
        prisoner=rng.pick(theme.prisoners),
    )
    draft = Draft(title(theme, rng), floor, task, hook)
    goal: dict[str, object] = {task: room}
    if task == "steal":
        goal["minutes"] = rng.between(1, 3)
    elif task == "disable":
        goal[task], draft.alarms[bell] = bell, {"at": room}
    elif task == "tail":
        goal = {task: mark, "minutes": rng.between(2, 4), "within": AT_HEEL}
        stops = round_from(room, floor, LONGEST_ROUND, rng)
        draft.sentries[mark] = {"patrol": stops, "vigilance": MARKS_VIGILANCE}
    elif task in ("take_out", "eavesdrop"):
        goal[task], draft.posts[room] = mark, mark
        sheet = post_in(floor.rooms[room], rng) | {"vigilance": MARKS_VIGILANCE}
        draft.sentries[mark] = sheet | {"alertness": "busy"}
        if task == "take_out":
            draft.sentries[mark]["creature"] = CIVILIAN  # so that one blow can be enough
        else:
            goal |= {"minutes": rng.between(3, 5), "within": EARSHOT}
    draft.mark = mark if mark in draft.sentries else ""
    draft.goals.append(goal)
    return draft
