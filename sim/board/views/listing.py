"""Everything in a dungeon by name, in the groups of the page's Dungeon tab."""

from sim.board.snapshot import Snapshot
from sim.board.things import Thing, door_of, door_words, stops_of, task_of, things_in
from sim.board.web.models import Model
from sim.drawing.markers import sentry_letters
from sim.phrases import capital, counted
from sim.scenario.document import KeyPath

GROUPS = {
    "sneakers": ("sneaker",),
    "plan": ("orders", "goal", "settings", "house rules"),
    "sentries": ("guard",),
    "props": ("lamp", "bell", "hazard"),
    "rooms": ("room",),
    "ways": ("stair", "door", "corridor"),
    "levels": ("level",),
    "own": ("gear", "word"),
}
_NOTES = {
    "orders": "Start, exit, pace and tactics",
    "settings": "Day or night, the aim and the time limit",
    "house rules": "Ranges, alarms and pursuit",
}


class Entry(Model):
    """A row that leads to a thing's form."""

    path: KeyPath
    name: str
    note: str = ""
    letter: str = ""


def entries_of(snapshot: Snapshot) -> dict[str, list[Entry]]:
    # A sneaker's own goals and a corridor's own door are reached from its form.
    things = [it for it in things_in(snapshot).values() if len(it.path) <= 2]
    letters = sentry_letters(snapshot.scenario) if snapshot.scenario else {}
    groups = {
        title: [entry_for(snapshot, it) for kind in kinds for it in things if it.kind == kind]
        for title, kinds in GROUPS.items()
    }
    for entry in groups["sentries"]:
        entry.letter = letters.get(entry.name, "")
    groups["sentries"].sort(key=lambda it: (len(it.letter), it.letter))
    return groups


def entry_for(snapshot: Snapshot, thing: Thing) -> Entry:
    is_numbered = thing.kind in ("goal", "stop")
    name = f"{capital(thing.kind)} {int(thing.path[-1]) + 1}" if is_numbered else thing.name
    return Entry(path=thing.path, name=name, note=_note(snapshot, thing))


def _note(snapshot: Snapshot, thing: Thing) -> str:
    scenario = snapshot.scenario
    if thing.kind in _NOTES or scenario is None:
        return _NOTES.get(thing.kind, "")
    places = [scenario.area_name(square) for square in thing.squares]
    match thing.kind:
        case "sneaker":
            spec = scenario.spec.sneakers[thing.name]
            return f"Level {spec.level} {spec.class_name or ''}".rstrip()
        case "goal":
            goal = snapshot.typed(*thing.path) or {"reach": "".join(places)}
            task = task_of(goal)
            if task == "steal" and goal.get("name") and places:
                return f"Steal {goal['name']}, in {places[0]}"
            return capital(f"{task.replace('_', ' ')}: {goal[task]}") if task else ""
        case "guard" if stops := stops_of(snapshot, thing.name):
            squares = (snapshot.square_of(stop["at"]) for stop in stops)
            rooms = dict.fromkeys(scenario.area_name(it) for it in squares if it is not None)
            return f"Walks {', '.join(rooms)}"
        case "stop" if wait := snapshot.typed(*thing.path, "wait"):
            pause = counted(int(wait), "minute") if str(wait).isdecimal() else wait
            return f"In {''.join(places)}, for {pause}"
        case "guard" | "stop" if places:
            return f"In {places[0]}"
        case "lamp" | "bell" | "hazard" if places:
            return f"{capital(thing.kind)} in {places[0]}"
        case "stair":
            return f"From {places[0]} to {places[-1]}"
        case "door" if places:
            return capital(door_words(door_of(snapshot, thing)))
        case "corridor" | "gear" | "word":
            return capital(thing.kind)
    return ""
