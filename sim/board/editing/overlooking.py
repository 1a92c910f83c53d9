"""Takes away the view from a room, or gives it to another."""

from sim.board.editing.refitting import ENDS
from sim.board.editing.transaction import Transaction
from sim.board.things import Thing, is_window
from sim.errors import FootpadError
from sim.scenario.document import Remove, Set


def remove_view(change: Transaction, view: Thing) -> None:
    """Removes a view, whether it is typed or comes by a window. The window stays."""
    snapshot, plan = change.snapshot, change.snapshot.index.plan
    room = plan.squares[view.squares[0]]
    change.edit(Remove(view.path))
    for window in filter(is_window, plan.doors):
        entry = snapshot.origins.corridor(window.name)
        squares = (snapshot.square_of(snapshot.typed(*entry, key)) for key in ENDS) if entry else ()
        ends = [plan.squares[it] for it in squares if it is not None]
        if any(it.area == room.area for it in ends) and any(it.level < room.level for it in ends):
            change.edit(Set((*snapshot.origins.door(window.name), "view"), False))


def move_view(change: Transaction, view: Thing, square: int) -> None:
    plan = change.snapshot.index.plan
    was, now = plan.area_at(view.squares[0]), plan.area_at(square)
    if now == was or now.walk:
        raise FootpadError(f"The view is from all of {was.name}. Drag it to another room.")
    seen = sorted({*was.overlooks, *now.overlooks})
    remove_view(change, view)
    change.made = ("rooms", now.name, "overlooks")
    change.edit(Set(change.made, [plan.areas[it].name for it in seen]))
