"""A real Dask scheduler and worker processes, on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

import sim
from sim.batch.simulate import start_workers

psutil = pytest.importorskip("psutil", reason="Dask is not installed")
ROOT = Path(__file__).parents[2]


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and the processes of two workers."""
    with ExitStack() as running:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL)
            running.enter_context(process)
            running.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        start("scheduler", "--port", "0", "--scheduler-file", str(file))
        for _ in range(600):
            if file.exists() and file.read_bytes().strip().endswith(b"}"):
                break
            time.sleep(0.1)
        address = json.loads(file.read_bytes())["address"]
        yield address, [start("worker", address, "--nthreads=1", "--no-nanny") for _ in range(2)]


def test_killing_a_worker_in_mid_batch_changes_no_row(cluster):
    address, processes = cluster
    keep = sim.load("keep")
    expected = sim.simulate(keep, 200_000).batch
    done_when_killed = []

    def kill_one(runs):
        if not done_when_killed:
            processes[0].kill()
            done_when_killed.append(runs)

    with start_workers(cluster=address) as workers:
        workers._client.wait_for_workers(2, timeout=60)
        batch = workers.play(keep, range(200_000), 1, kill_one)
        assert len(workers._client.nthreads()) == 1
    assert done_when_killed[0] < 50_000
    assert batch.rows.tolist() == expected.rows.tolist()
    assert (batch.tallies.square_steps == expected.tallies.square_steps).all()


def test_a_local_cluster_gives_the_same_rows_and_listens_on_loopback_only():
    first = sim.load("first")
    expected = sim.simulate(first, 3000).batch.rows
    with start_workers(workers=2, cluster="local") as workers:
        rows = workers.play(first, range(3000), 1).rows
        ours = [psutil.Process(), *psutil.Process().children(recursive=True)]
        sockets = [one for process in ours for one in process.net_connections()]
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}
    assert rows.tolist() == expected.tolist()


def test_a_scheduler_that_is_not_there(footpad):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = footpad("run", "first", "--cluster", f"127.0.0.1:{unused.getsockname()[1]}")
    assert (done.status, "No Dask scheduler answers" in done.err) == (2, True)
