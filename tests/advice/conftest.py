import pytest

from sim.advice.trials import Trials
from sim.batch.simulate import hire


@pytest.fixture(scope="session")
def workers():
    with hire() as hired:
        yield hired


@pytest.fixture(scope="session")
def trials_of(workers):
    return lambda scenario, seed=1: Trials(scenario, workers, seed)
