"""A real Dask scheduler and two worker processes, all on loopback."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from distributed import Client

import casus
from casus.cluster import play_games


@pytest.fixture
def cluster(tmp_path_factory):
    # The workers start in a folder that holds no scenario.
    folder = tmp_path_factory.mktemp("cluster")
    address = str(folder / "scheduler.json")
    with ExitStack() as stack:

        def start(*words):
            options = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", address]
            options += ["--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen([sys.executable, "-m", "dask", *words, *options], cwd=folder)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = {
            name: start("worker", "--no-nanny", "--nthreads", "1", "--name", name) for name in "ab"
        }
        client = stack.enter_context(Client(scheduler_file=address, timeout=120))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_a_cluster_that_loses_a_worker_gives_the_tables_of_a_local_run(cluster, tmp_path, files):
    client, workers = cluster
    scenario = tmp_path / "mine.ron"
    scenario.write_text('(extends: "duel", leaders: {"Shaka": (max_war_rand: 5)})')
    asked = {"scenario": scenario, "turns": 150, "set": {"civs.include": "Shaka"}}

    def worker_a_is_busy():
        names = {key: it["name"] for key, it in client.scheduler_info()["workers"].items()}
        return any(tasks and names[key] == "a" for key, tasks in client.processing().items())

    with ThreadPoolExecutor() as pool:
        out = tmp_path / "remote"
        run = pool.submit(casus.batch, **asked, seeds="1-400", client=client, out=out)
        while not run.done() and not ((out / "games.csv.part").exists() and worker_a_is_busy()):
            time.sleep(0.01)
        workers["a"].kill()
        assert not run.done()
        remote = run.result(timeout=600)
    assert len(client.nthreads()) == 1
    local = casus.batch(**asked, seeds="1-400", out=tmp_path / "local")
    assert (remote.games, remote.civs, remote.wars) == (local.games, local.civs, local.wars)
    assert files(tmp_path / "remote") == files(tmp_path / "local")

    asked |= {"vary": {"max_war_rand": [10, 50, 400]}, "seeds": "1-15"}
    remote, local = casus.sweep(**asked, client=client), casus.sweep(**asked)
    assert (remote.summary, remote.wars) == (local.summary, local.wars)


def test_a_worker_refuses_a_task_from_another_build():
    with pytest.raises(casus.CasusError, match="same one on all"):
        play_games(("another", "()", [1]))
