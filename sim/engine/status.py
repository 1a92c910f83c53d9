"""How a sneaker's part in a run ends, or its goals do."""

from sim.engine.codes import Status
from sim.engine.events import Deed, DeedDone, GaveUp, SneakerChanged
from sim.engine.figures import SneakerRecord
from sim.engine.scene import Scene, tell
from sim.engine.table_rows import NO_WAY
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


@shared
def is_in_play(sneaker: SneakerRecord) -> bool:
    return sneaker.status <= Status.FOUND


@shared
def has_done_tasks(scene: Scene, sneaker: SneakerRecord) -> bool:
    """Whether all that is left is to get out."""
    return not sneaker.gave_up and scene.goals[sneaker.goal].tasks_left == 0


@shared
def gets_out_at(sneaker: SneakerRecord, square: int) -> bool:
    """Whether a flight that ends on this square takes it off the map, and past pursuit."""
    return sneaker.leaving and square == sneaker.way_out


@shared
def set_status(scene: Scene, sneaker: SneakerRecord, status: Status) -> None:
    sneaker.status = status
    tell(scene, SneakerChanged(sneaker.number, status.value, NOBODY))


@shared
def catch(scene: Scene, sneaker: SneakerRecord, captor: int) -> None:
    sneaker.status = Status.CAUGHT
    scene.row.caught += 1
    scene.tallies.sneaker_caught[sneaker.number] += 1
    tell(scene, SneakerChanged(sneaker.number, Status.CAUGHT.value, captor))


@shared
def leave(scene: Scene, sneaker: SneakerRecord) -> None:
    set_status(scene, sneaker, Status.FINISHED if has_done_tasks(scene, sneaker) else Status.FLED)


@shared
def take_up_goal(sneaker: SneakerRecord, goal: int) -> None:
    sneaker.goal, sneaker.progress, sneaker.minutes_lurking = goal, 0, 0
    sneaker.minutes_yielded, sneaker.fewest_steps_left = 0, NOWHERE
    sneaker.heading_for = NOWHERE


@shared
def give_up(scene: Scene, sneaker: SneakerRecord) -> None:
    """Heads for the way out. One who has done its tasks has nothing to give up."""
    if not sneaker.gave_up and not has_done_tasks(scene, sneaker):
        sneaker.gave_up = True
        tell(scene, GaveUp(sneaker.number))
    take_up_goal(sneaker, sneaker.retreat)


@shared
def note_progress(scene: Scene) -> None:
    """How far the foremost of those who can win the run has come along its planned walk."""
    for sneaker in scene.sneakers:
        if sneaker.on_mission and not sneaker.gave_up and sneaker.status != Status.CAPTIVE:
            scene.row.progress = max(scene.row.progress, _percent_done(scene, sneaker))


@shared
def _percent_done(scene: Scene, sneaker: SneakerRecord) -> int:
    if sneaker.status == Status.FINISHED:
        return 100
    goal = scene.goals[sneaker.goal]
    left = goal.steps_after
    if goal.way != NO_WAY:
        left += scene.steps_left[goal.way][sneaker.square]
    return 99 * max(sneaker.planned_steps - left, 0) // max(sneaker.planned_steps, 1)


@shared
def tell_deed(scene: Scene, sneaker: SneakerRecord, deed: Deed, thing: int) -> None:
    tell(scene, DeedDone(sneaker.number, deed.value, thing))
