"""Measures the commands: threads, replays, larger worlds, `compare`, memory and single calls.

Give the path of a release build of `casus`, and the names of the parts to run if not all.
It needs a Unix, and two cores with nothing else to do.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import perf_counter

CASUS = Path(sys.argv[1]).resolve()
ROUNDS = 5
# No default was chosen on these seeds, and no code was tuned to them.
FIRST_SEED = 700_001
TEN_TIMES = "standard --set civs.count=32 --set map.width=250 --set map.height=160"
# It lifts a win rate of 50% to 52%.
TWO_POINT_EDGE = "handicap.production_percent=102"

CALLS = [
    "--version",
    "check standard",
    "run",
    "run --replay again.casus --force",
    "replay show game.casus --turn 150",
    "replay events game.casus",
    "replay verify game.casus",
    "replay view game.casus --out game.html --force",
    "replay diff game.casus game.casus",
    "replay fork game.casus --turn 150 --set peace.seek=600",
    "replay fork game.casus --turn 150 --seeds 1-200",
    "replay extract games --seed 7 --out row.casus --force",
    "report games --out report.html --force",
    "explain game.casus --turn 300 --civ Asoka --about Gandhi",
    "explain game.casus --war 1",
    "threat game.casus --turn 30 --civ Isabella",
    "threat game.casus --turn 120 --civ Gandhi",
    "odds cavalry,veteran musketeers,veteran,walls,river",
    "siege --attackers 40xcavalry,veteran --defenders 8xmusketeers,veteran --site walls,river",
    "siege --attackers 20xarmor+20xcavalry --defenders 8xmechanized,veteran --site mountains,walls",
    "sweep duel --vary peace.seek=500..1500 --samples 200 --seeds 1-5",
]


@dataclass
class Usage:
    wall: float
    cpu: float
    megabytes: float
    output: bytes


def run(words: str) -> Usage:
    start = perf_counter()
    child = subprocess.Popen([CASUS, *words.split()], stdout=subprocess.PIPE)
    assert child.stdout
    output = child.stdout.read()
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    assert child.returncode == 0, words
    cpu = used.ru_utime + used.ru_stime
    return Usage(perf_counter() - start, cpu, used.ru_maxrss * 1024 / 1e6, output)


def batch(scenario: str, games: int, options: str = "--threads 1") -> Usage:
    seeds = f"{FIRST_SEED}-{FIRST_SEED + games - 1}"
    return run(f"batch {scenario} --seeds {seeds} --out games --force {options}")


def print_ratios(name: str, ratio: Callable[[], float]) -> None:
    """A ratio's two runs come one after the other, so that the machine's load falls on both."""
    ratios = [ratio() for _ in range(ROUNDS)]
    print(f"{name}: {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def threads() -> None:
    def speed_up() -> float:
        return batch("standard", 300).wall / batch("standard", 300, "--threads 2").wall

    print_ratios("two threads against one", speed_up)


def replays() -> None:
    def in_a_batch() -> float:
        return batch("standard", 100, "--threads 1 --replays all").cpu / batch("standard", 100).cpu

    def alone() -> float:
        plays = [f"run --seed {FIRST_SEED + it}" for it in range(20)]
        recorded = sum(run(f"{it} --replay game.casus --force").cpu for it in plays)
        return recorded / sum(run(it).cpu for it in plays)

    print_ratios("with replays against without, in a batch", in_a_batch)
    print_ratios("the same for single games", alone)


def worlds() -> None:
    def cost(scenario: str, games: int) -> tuple[float, float]:
        """Seconds for a game, and for a city-turn or unit-turn."""
        cpu = batch(scenario, games).cpu
        with Path("games/games.csv").open() as table:
            work = sum(
                int(it["city_turns"]) + int(it["unit_turns"]) for it in csv.DictReader(table)
            )
        return cpu / games, cpu / work

    sizes = {"standard": 150, "duel": 500, "continents": 100, "modern": 100, TEN_TIMES: 12}
    rounds = [{name: cost(name, games) for name, games in sizes.items()} for _ in range(ROUNDS)]
    for name in sizes:
        game, piece = (median(it[name][place] for it in rounds) for place in (0, 1))
        ratio = median(it[name][1] / it["standard"][1] for it in rounds)
        print(f"{name}: {game * 1e3:.1f} ms a game, {piece * 1e9:.0f} ns a piece, {ratio:.2f}")


def compare() -> None:
    starts = (FIRST_SEED + 100_000 * it for it in range(20))
    command = f"compare duel --change {TWO_POINT_EDGE} --threads 2 --json --seeds"
    runs = [run(f"{command} {it}-{it + 99_999}") for it in starts]
    answers = [json.loads(it.output) for it in runs]
    seconds, verdicts = sorted(it.wall for it in runs), [it["verdict"] for it in answers]
    print(f"compare: {median(seconds):.1f} s ({seconds[0]:.1f} to {seconds[-1]:.1f})")
    print(f"  a median of {median(it['games'] for it in answers):.0f} games")
    print("  " + ", ".join(f"{verdicts.count(it)} {it}" for it in sorted(set(verdicts))))


def memory() -> None:
    for games in (1_000, 100_000):
        used = batch("standard", games, "--threads 2")
        print(f"{games} games: {used.megabytes:.1f} MB, {games / used.wall:.0f} games a second")


def calls() -> None:
    run("run --replay game.casus --force")
    run("batch --seeds 1-200 --out games --force")
    for words in CALLS:
        print(f"{median(run(words).wall for _ in range(ROUNDS)) * 1e3:7.0f} ms  casus {words}")


PARTS = {it.__name__: it for it in (threads, replays, worlds, compare, calls, memory)}

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for part in sys.argv[2:] or PARTS:
        PARTS[part]()
