import pytest

from sim.analysis.trials import Trials
from sim.batch.simulate import start_workers


@pytest.fixture(scope="session")
def workers():
    with start_workers() as started:
        yield started


@pytest.fixture(scope="session")
def trials_of(workers):
    return lambda scenario, seed=1, **options: Trials(scenario, workers, seed, **options)
