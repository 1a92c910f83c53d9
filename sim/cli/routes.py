"""`footpad routes`"""

from sim.cli import options, terminal
from sim.cli.sections import show_sections, stage


def routes(
    scenario: options.ScenarioName,
    overrides: options.Overrides = None,
    seed: options.Seed = 1,
    workers: options.WorkerCount = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the best ways through, the choke points and any back door.

    Example: footpad routes first
    """
    from sim.advice.routes import find_routes
    from sim.advice.trials import Trials
    from sim.batch.simulate import hire
    from sim.scenario.loading import load

    loaded = load(scenario, overrides or [])
    with hire("compiled", workers, cluster, terminal.note_compiling) as hired:
        result = find_routes(Trials(loaded, hired, seed, stage))
    if as_json:
        terminal.say_json(result.summary())
    else:
        show_sections(result.sections())
