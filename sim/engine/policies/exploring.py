"""Finding the way for a party that does not know the map. It goes only by what it has sensed.

It knows which way its goal lies. It makes for the unexplored floor that seems to lead there, keeps
wide of the posts that it has come upon, and searches for secret doors when nothing else is left.
"""

from enum import IntEnum

from sim.engine.actions.doors import try_at
from sim.engine.actions.movement import add_step, is_barred, path_end
from sim.engine.codes import Status
from sim.engine.garrison.modes import is_awake
from sim.engine.garrison.movement import clear_flood, flood
from sim.engine.party.goals import has_arrived
from sim.engine.perception.light import ground_of, shines_on
from sim.engine.perception.senses import concealment_of, faces
from sim.engine.policies.heap import pop, push
from sim.engine.state.figures import Sentry, Sneaker
from sim.engine.state.scene import Scene, line_between
from sim.engine.state.tables import GoalRow, LinkRow
from sim.maps.lines_of_sight import straight_feet
from sim.rules.detours import PULL_OF_GOAL, STEPS_IN_A_TRY, fear_of
from sim.rules.dice import Purpose, die, stir
from sim.rules.senses import (
    MEETING_FEET,
    Observer,
    Perception,
    Sense,
    by_sight,
    felt_feet,
    is_audible,
)
from sim.rules.shared import seldom_called, shared
from sim.sentinels import NO_PATH, NOBODY, NOWHERE

SEARCHES = 6  # minutes in one place
FEARED_WITHIN = 120  # feet from a post
MOST_FEAR = 100  # steps of detour
WHIM = 16

PATCH_SQUARES = 4  # across
SETTLED = -1  # in place of a square's cost, once the search has gone on from it
SQUARE_SPAN, STEPS_SPAN = 1 << 20, 1 << 12


class Sought(IntEnum):
    GOAL = 0
    UNEXPLORED = 1
    UNSEARCHED = 2
    SNEAKER = 3


@seldom_called
def note_post(scene: Scene, sneaker: Sneaker, sentry: Sentry) -> None:
    """Marks as feared what any guard there could see or hear, whatever this one's senses."""
    if sentry.known_at == sentry.square:
        return
    sentry.known_at = sentry.square
    scene.clock.things_learnt += 1
    observer = Observer(is_awake(scene, sentry), 0, 0, False, False, scene.rules.darkvision)
    hidden, earshot = concealment_of(scene, sneaker), scene.rules.notice_range // 2
    reached = flood(scene, sentry, sentry.square, FEARED_WITHIN // scene.square_feet, NOWHERE)
    for square in scene.flooded[:reached]:
        line = line_between(scene, sentry.square, square)
        lit = sneaker.carries_light or (
            sentry.carries_light and shines_on(scene, sentry.square, square)
        )
        ground = ground_of(scene, square, lit, sentry.square)
        view = by_sight(observer, line, faces(scene, sentry, 0, 0, square), ground, hidden)
        is_heard = felt_feet(line.feet, observer.awake) <= earshot and is_audible(observer, hidden)
        scene.feared[square] = min(scene.feared[square] + _fear_at(view, is_heard), MOST_FEAR)


@shared
def _fear_at(view: Perception, is_heard: bool) -> int:
    if view.feet == 0 or (view.in_plain_sight and view.feet <= MEETING_FEET):
        return MOST_FEAR
    is_only_heard = is_heard and view.sense != Sense.SEEN
    return fear_of(Sense.HEARD.value if is_only_heard else view.sense, view.in_plain_sight)


@seldom_called
def plot_by_what_is_known(scene: Scene, sneaker: Sneaker, goal: GoalRow, most: int) -> None:
    """Plots a path toward the goal, or else toward what might lead to it."""
    sneaker.turn.plotted = 0
    if has_arrived(scene, goal, sneaker.square):
        return
    is_stale = (
        sneaker.tactics.chosen_when != scene.clock.things_learnt or sneaker.status == Status.FOUND
    )
    if (
        is_stale
        or sneaker.tactics.heading_for == NOWHERE
        or sneaker.tactics.heading_for == sneaker.square
    ):
        sneaker.tactics.heading_for = _choose(scene, sneaker, goal)
        sneaker.tactics.chosen_when = scene.clock.things_learnt
    target = sneaker.tactics.heading_for
    if target != NOWHERE and _seek(scene, sneaker, target, Sought.SNEAKER.value, goal) != NOWHERE:
        while sneaker.turn.plotted < most and path_end(sneaker) != target:
            add_step(scene, sneaker, scene.flooded_from[path_end(sneaker)])


@shared
def _choose(scene: Scene, sneaker: Sneaker, goal: GoalRow) -> int:
    """Chooses where to head. If a mark is not met with, it lies in wait where that has been."""
    site = _site_of(scene, goal)
    target = NOWHERE
    if site != NOWHERE and (scene.known[site] or goal.within or goal.in_passing):
        target = _seek(scene, sneaker, sneaker.square, Sought.GOAL.value, goal)
    for sought in (Sought.UNEXPLORED, Sought.GOAL, Sought.UNSEARCHED):
        if target == NOWHERE:
            target = _seek(scene, sneaker, sneaker.square, sought.value, goal)
    return target


@shared
def _site_of(scene: Scene, goal: GoalRow) -> int:
    return goal.square if goal.sentry == NOBODY else scene.sentries[goal.sentry].known_at


@seldom_called
def _seek(scene: Scene, sneaker: Sneaker, origin: int, sought: int, goal: GoalRow) -> int:
    """Finds the cheapest square of the kind sought, by way of known floor, or else NOWHERE."""
    squares, costs = scene.flooded, scene.flood_steps
    lodestar = sneaker.square if sought == Sought.SNEAKER else _site_of(scene, goal)
    pull = PULL_OF_GOAL if sought == Sought.UNEXPLORED or sought == Sought.UNSEARCHED else 1
    clear_flood(scene)
    squares[0], squares[1], costs[origin] = origin, NOWHERE, 1
    size, end = push(scene.frontier, 0, origin), 1
    while size:
        square, size = pop(scene.frontier, size) % SQUARE_SPAN, size - 1
        cost = costs[square]
        if cost == SETTLED:
            continue
        if _is_sought(scene, sneaker, square, sought, goal):
            return square
        costs[square] = SETTLED
        for link in scene.links[scene.squares[square].first_link : scene.squares[square].end_link]:
            known_cost = costs[link.target]
            step = NO_PATH if known_cost == SETTLED else _cost_of_step(scene, sneaker, link, sought)
            if step == NO_PATH or 0 < known_cost <= cost + step:
                continue
            if known_cost == 0:
                squares[end], squares[end + 1] = link.target, NOWHERE
                end += 1
            costs[link.target], scene.flooded_from[link.target] = cost + step, square
            size = push(scene.frontier, size, _rank(scene, link.target, lodestar, pull))
    return NOWHERE


@shared
def _rank(scene: Scene, square: int, lodestar: int, pull: int) -> int:
    """Packs a square into a number that sorts by its promise, and then by nearness to the end."""
    steps_left = 0
    if lodestar != NOWHERE:
        steps_left = straight_feet(scene.sight, square, lodestar) // scene.square_feet
    promise = scene.flood_steps[square] + pull * steps_left
    return (promise * STEPS_SPAN + min(steps_left, STEPS_SPAN - 1)) * SQUARE_SPAN + square


@shared
def _is_sought(scene: Scene, sneaker: Sneaker, square: int, sought: int, goal: GoalRow) -> bool:
    if sought == Sought.GOAL:
        return has_arrived(scene, goal, square)
    if sought == Sought.UNEXPLORED:
        return scene.known[square] == 0
    if sought == Sought.UNSEARCHED:
        return scene.times_searched[square] < SEARCHES
    return square == sneaker.square


@shared
def _cost_of_step(scene: Scene, sneaker: Sneaker, link: LinkRow, sought: int) -> int:
    is_known = scene.known[link.target] != 0
    if not is_known and sought != Sought.UNEXPLORED:
        return NO_PATH
    cost = 1 + scene.feared[link.target] if is_known else _whim_against(scene, link.target)
    if is_barred(scene, sneaker, link.door):
        attempt = try_at(scene, sneaker, link.door)
        if attempt.purpose == Purpose.FIND_DOOR or attempt.needed == 0:
            return NO_PATH
        cost += STEPS_IN_A_TRY * attempt.sides // attempt.needed
    return cost


@shared
def _whim_against(scene: Scene, square: int) -> int:
    """Gives a cost that is fixed for a run and a patch of the map, so that parties differ."""
    sight = scene.sight
    patch = stir(stir(0, sight.x[square] // PATCH_SQUARES), sight.y[square] // PATCH_SQUARES)
    return die(scene.clock.run_key, patch, Purpose.SEARCH, 0, WHIM)
