"""Starts a draft: a floor, and a reason to break into it."""

from sim.generate.building import build_floor
from sim.generate.draft import Draft
from sim.generate.luck import Luck
from sim.generate.prose import filled
from sim.generate.stocking import LONGEST_ROUND, post_in, round_from
from sim.generate.themes import Theme

TASKS = ("steal", "steal", "rescue", "rescue", "take_out", "eavesdrop", "tail", "reach", "disable")
EARSHOT = "40 ft"  # enough to listen through a door to someone just inside it
AT_HEEL = "30 ft"  # too near for anyone to be tailed through a door
MARKS_VIGILANCE = 30


def new_draft(theme: Theme, rooms: int, luck: Luck) -> Draft:
    task = luck.pick(TASKS)
    heart = luck.pick(theme.cells if task == "rescue" else theme.hearts)
    floor, room = build_floor(theme, rooms, heart, luck), heart.name
    mark, bell = luck.pick(theme.marks), luck.pick(theme.bells)
    hook = filled(
        luck.pick(theme.hooks[task]),
        room=room,
        mark=mark,
        bell=bell,
        prize=luck.pick(theme.prizes),
        patron=luck.pick(theme.patrons),
        prisoner=luck.pick(theme.prisoners),
    )
    draft = Draft(luck.pick(theme.titles), floor, task, hook)
    goal: dict[str, object] = {task: room}
    if task == "steal":
        goal["minutes"] = luck.between(1, 3)
    elif task == "disable":
        goal[task], draft.alarms[bell] = bell, {"at": room}
    elif task == "tail":
        goal = {task: mark, "minutes": luck.between(2, 4), "within": AT_HEEL}
        stops = round_from(room, floor, LONGEST_ROUND, luck)
        draft.sentries[mark] = {"patrol": stops, "vigilance": MARKS_VIGILANCE}
    elif task in ("take_out", "eavesdrop"):
        goal[task], draft.posts[room] = mark, mark
        sheet = post_in(floor.rooms[room], luck) | {"vigilance": MARKS_VIGILANCE}
        draft.sentries[mark] = sheet | {"alertness": "busy"}
        if task == "take_out":
            draft.sentries[mark] |= {"ac": luck.between(6, 9), "hp": 1}
        else:
            goal |= {"minutes": luck.between(3, 5), "within": EARSHOT}
    draft.goals.append(goal)
    return draft
