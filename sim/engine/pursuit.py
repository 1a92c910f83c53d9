"""Pursuers, and whether they reach their quarry."""

from sim.engine.codes import Status
from sim.engine.figures import SentryRecord, SneakerRecord
from sim.engine.movement import take_steps
from sim.engine.scene import Scene
from sim.engine.sentry_movement import can_reach, plot_for_sentry
from sim.engine.status import catch, gets_out_at
from sim.rules.shared import seldom_called, shared


@shared
def pursuit_steps(pursuer: SentryRecord) -> int:
    """Two moves a minute, but the first move of a chase is lost."""
    return pursuer.stride * (2 if pursuer.minutes_chasing else 1)


@shared
def would_catch(scene: Scene, pursuer: SentryRecord, sneaker: SneakerRecord, steps: int) -> bool:
    """Whether a run of so many steps goes through the pursuer, or ends within its reach."""
    start = pursuer.path[0]
    if scene.squares[start].in_corridor:
        first_counted = 1 if pursuer.minutes_chasing else sneaker.stride + 1
        for step in range(first_counted, steps + 1):
            if sneaker.path[step] == start:
                return True
    end = sneaker.path[steps]
    if gets_out_at(sneaker, end):
        return False
    return can_reach(scene, pursuer, start, end, pursuit_steps(pursuer))


@seldom_called
def pursue(scene: Scene, pursuer: SentryRecord) -> None:
    quarry = scene.sneakers[pursuer.quarry]
    pursuer.pace = pursuit_steps(pursuer)
    plot_for_sentry(scene, pursuer, quarry.square, pursuer.pace)
    take_steps(pursuer, min(pursuer.plotted, pursuer.pace))
    on_its_trail = quarry.status == Status.FOUND and not pursuer.fooled_for
    if on_its_trail and would_catch(scene, pursuer, quarry, quarry.moved):
        catch(scene, quarry, pursuer.number)


@shared
def is_pursued(scene: Scene, sneaker: SneakerRecord) -> bool:
    for sentry in scene.sentries:  # noqa: SIM110 (shared code cannot use a generator)
        if sentry.quarry == sneaker.number:
            return True
    return False
