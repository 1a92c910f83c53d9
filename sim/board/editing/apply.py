"""Carries a gesture out, or refuses it and changes nothing."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from sim.board.editing.corridor_gestures import DrawCorridor, SlideCorridor
from sim.board.editing.door_gestures import MoveDoor, PlaceDoor
from sim.board.editing.form_gestures import SetField
from sim.board.editing.gesture import Gesture
from sim.board.editing.level_gestures import AddLevel, FitPicture, SetPicture, SlidePicture
from sim.board.editing.own_words import Define
from sim.board.editing.paint_gestures import Paint
from sim.board.editing.party_gestures import AddSneaker, ChooseParty
from sim.board.editing.removal import RemoveThing
from sim.board.editing.room_gestures import DrawRoom, Reshape
from sim.board.editing.side_effects import side_effects
from sim.board.editing.stair_gestures import DrawStairs
from sim.board.editing.suggested_edits import ApplyEdits
from sim.board.editing.token_gestures import AddStop, MoveToken, PlaceToken, StandStill
from sim.board.editing.transaction import Transaction, removals
from sim.board.editing.writing_out import write_out_garrison, write_out_goal
from sim.board.problems import beside_its_field, words_of
from sim.board.snapshot import Snapshot
from sim.board.things import things_in
from sim.errors import FootpadError, Problem, ScenarioError
from sim.maps.floorplan import TYPED, Position
from sim.scenario.build.garrison import SentryKeys
from sim.scenario.document import Set
from sim.scenario.keys.maps import MapSpec

AnyGesture = Annotated[
    AddLevel | AddSneaker | AddStop | ApplyEdits | ChooseParty | Define | DrawCorridor | DrawRoom
    | DrawStairs | FitPicture | MoveDoor | MoveToken | Paint | PlaceDoor | PlaceToken | RemoveThing
    | Reshape | SetField | SetPicture | SlideCorridor | SlidePicture | StandStill,
    Field(discriminator="do"),
]  # fmt: skip


def apply_gesture(gesture: Gesture, before: Snapshot) -> Transaction:
    """Gives the finished transaction. Its dungeon may be unplayable, but its map is not broken."""
    try:
        change = _holding_the_rest(gesture, before)
    except ScenarioError as error:
        raise FootpadError(words_of(error.problems[0])) from None
    if _garrison_has_moved(before, change) and change.subject != ("garrison",):
        change.notes.append("The automatic guards have been posted afresh, to suit that.")
    for problem in _new_problems(before, change.snapshot):
        if _is_refused(problem, change):
            wording = beside_its_field if isinstance(gesture, SetField) else words_of
            raise FootpadError(wording(problem))
    change.notes += side_effects(before, change, getattr(gesture, "path", change.made))
    return change


def _holding_the_rest(gesture: Gesture, before: Snapshot) -> Transaction:
    """Makes a gesture, having written out the goal and the garrison if it would move them."""
    change, first = _attempt(gesture, before), []
    if change.reposts_garrison:
        return change
    if _goal_has_drifted(gesture, before, change.snapshot):
        held = _attempt(gesture, before, write_out_goal)
        if not _new_problems(before, held.snapshot):  # as there are if it has been cut off
            change, first = held, [write_out_goal]
    if _garrison_has_moved(before, change):
        change = _attempt(gesture, before, *first, write_out_garrison)
    return change


def _attempt(
    gesture: Gesture, before: Snapshot, *first: Callable[[Transaction], None]
) -> Transaction:
    change = Transaction(before)
    for write_out in first:
        write_out(change)
    gesture.apply(change)
    if change.reshapes:  # paint goes with the floor that it was on
        paths = (it.path[:2] for it in _new_problems(before, change.snapshot))
        stranded = [it for it in paths if it[:1] == ("patches",)]
        change.edit(*removals([("patches",)] if change.snapshot.is_blank else stranded))
    after = change.snapshot
    if before.scenario and after.scenario and after.units != before.units:
        if not (before.typed("units") or after.typed("units")):  # they went by its lengths
            change.edit(Set(("units",), before.units.value))
    return change


def _goal_has_drifted(gesture: Gesture, before: Snapshot, after: Snapshot) -> bool:
    """Whether an assumed goal has moved. While rooms are being drawn, it is meant to."""
    is_drawn = before.plan and before.plan.source == TYPED and not isinstance(gesture, MoveToken)
    was, now = (_assumed_goal(it) for it in (before, after))
    return bool(was and now) and was != now and not is_drawn


def _assumed_goal(snapshot: Snapshot) -> Position | None:
    goal = things_in(snapshot).get(("goal", 0))
    if goal and goal.is_supplied and goal.squares:
        return snapshot.index.plan.squares[goal.squares[0]].position
    return None


def _garrison_has_moved(before: Snapshot, change: Transaction) -> bool:
    was, now = before.scenario, change.snapshot.scenario
    if not (was and now and was.garrison):
        return False
    if now.garrison == was.garrison or change.snapshot.typed("garrison") == "none":
        return False
    return _postings(before, was.garrison) != _postings(change.snapshot, now.garrison)


def _postings(snapshot: Snapshot, garrison: SentryKeys) -> SentryKeys:
    """A garrison's keys with positions for its places, whose names may have changed."""

    def position(place: str) -> Position | None:
        square = snapshot.square_of(place)
        return None if square is None else snapshot.index.plan.squares[square].position

    return {
        name: keys | {"at": None, "patrol": list(map(position, keys.get("patrol") or [keys["at"]]))}
        for name, keys in garrison.items()
    }


def _new_problems(before: Snapshot, after: Snapshot) -> list[Problem]:
    known = {problem.cause for problem in before.build.all_problems}
    return [it for it in after.build.all_problems if it.cause not in known and not after.is_blank]


def _is_refused(problem: Problem, change: Transaction) -> bool:
    breaks_the_map = bool(problem.path) and problem.path[0] in MapSpec.model_fields
    is_its_own = change.subject and problem.path[: len(change.subject)] == change.subject
    return bool(breaks_the_map or is_its_own)
