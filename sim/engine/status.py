"""How a sneaker's part in a run ends, or its goals do."""

from sim.engine.events import GaveUp, SneakerChanged
from sim.engine.scene import Scene, tell
from sim.engine.state import SneakerState, Status
from sim.rules.shared import shared
from sim.sentinels import NOBODY, NOWHERE


@shared
def has_done_tasks(scene: Scene, sneaker: SneakerState) -> bool:
    """Whether all that is left is to get out."""
    return not sneaker.gave_up and scene.goals[sneaker.goal].tasks_left == 0


@shared
def gets_out_at(sneaker: SneakerState, square: int) -> bool:
    """Whether a flight that ends on this square takes it off the map, and past pursuit."""
    return sneaker.leaving and square == sneaker.way_out


@shared
def set_status(scene: Scene, sneaker: SneakerState, status: Status) -> None:
    sneaker.status = status
    tell(scene, SneakerChanged(sneaker.number, status.value, NOBODY))


@shared
def catch(scene: Scene, sneaker: SneakerState, captor: int) -> None:
    sneaker.status = Status.CAUGHT
    scene.row.caught += 1
    scene.tallies.sneaker_caught[sneaker.number] += 1
    tell(scene, SneakerChanged(sneaker.number, Status.CAUGHT.value, captor))


@shared
def leave(scene: Scene, sneaker: SneakerState) -> None:
    set_status(scene, sneaker, Status.FINISHED if has_done_tasks(scene, sneaker) else Status.FLED)


@shared
def take_up_goal(sneaker: SneakerState, goal: int) -> None:
    sneaker.goal, sneaker.progress, sneaker.minutes_lurking = goal, 0, 0
    sneaker.minutes_yielded, sneaker.fewest_steps_left = 0, NOWHERE


@shared
def give_up(scene: Scene, sneaker: SneakerState) -> None:
    """Heads for the way out. One who has done its tasks has nothing to give up."""
    if not sneaker.gave_up and not has_done_tasks(scene, sneaker):
        sneaker.gave_up = True
        tell(scene, GaveUp(sneaker.number))
    take_up_goal(sneaker, sneaker.retreat)
