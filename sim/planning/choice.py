"""The plan that a scenario is played by."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from sim.planning.borrowing import borrowed_plan
from sim.planning.playouts import Playouts
from sim.planning.search import Search
from sim.prepare.arrays import ScenarioArrays, arrays_of
from sim.prepare.plan import Plan
from sim.prepare.planner import Planner
from sim.scenario.scenario import Scenario
from sim.systems.registry import is_built_in

# By scenario, and then by the plan that was borrowed, if any.
_chosen: WeakKeyDictionary[Scenario, dict[Plan | None, ScenarioArrays]] = WeakKeyDictionary()


def planned_arrays(
    scenario: Scenario,
    announce: Callable[[], None] = lambda: None,
    like: Scenario | None = None,
    check: Callable[[], None] = lambda: None,
) -> ScenarioArrays:
    """Gives a scenario's arrays under the best plan that is found. It is looked for only once.

    If there is anything to choose, that needs the compiled engine, and `announce` is called
    before any wait for the compiler. `check` is called often, and may raise to end the search.

    A variant that is only being screened can name the scenario that it is `like`. It then gets
    that one's plan or its own first guess, which is far quicker, and may be a little worse.
    """
    # A user's own dice cannot be compiled, and playing plans out in Python would take minutes.
    if not scenario.sentries or not is_built_in(scenario.system):
        return arrays_of(scenario)
    lent = None
    if like and like is not scenario:
        lent = borrowed_plan(scenario, like, planned_arrays(like, announce, check=check))
    known = _chosen.setdefault(scenario, {})
    if lent not in known:
        playouts = Playouts(Planner(scenario), announce, check)
        search = Search(playouts)
        plan = search.best_from(playouts.first_guess.plan) if lent is None else search.adapt(lent)
        known[lent] = playouts.arrays_for(plan)
    return known[lent]
