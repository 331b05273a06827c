"""Times a batch from Python, with its three tables, against the same batch from the shell.

Give the path of a release build of `casus`. The module must be one too, as `pip install .` makes.
"""

import subprocess
import sys
from collections.abc import Callable
from statistics import median
from time import perf_counter

import casus

ROUNDS = 9


def in_shell(scenario: str, seeds: str) -> None:
    command = [sys.argv[1], "batch", scenario, "--seeds", seeds]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def in_python(scenario: str, seeds: str) -> None:
    results = casus.batch(scenario, seeds=seeds)
    assert results.games["seed"]
    assert results.civs["seed"]
    assert results.wars["seed"]


def seconds(batch: Callable[[str, str], None], scenario: str, seeds: str) -> float:
    start = perf_counter()
    batch(scenario, seeds)
    return perf_counter() - start


for scenario, seeds in [("duel", "1-20"), ("duel", "1-1000"), ("standard", "1-200")]:
    # In turns, so that a change in the machine's load falls on both.
    times = [[seconds(it, scenario, seeds) for it in (in_shell, in_python)] for _ in range(ROUNDS)]
    shell, python = (median(it) for it in zip(*times, strict=True))
    added = median(python / shell - 1 for shell, python in times)
    print(f"{scenario} {seeds}: shell {shell:.3f} s, Python {python:.3f} s, {added:+.1%}")
