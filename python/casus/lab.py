"""Runs of many games. The arguments are those of the commands with the same names."""

import json
import pathlib
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from typing import TYPE_CHECKING, cast

from casus import _native, arguments
from casus.arguments import Path, Seeds, Values, choices, listed, options
from casus.cluster import Queue
from casus.results import Comparison, Results, Tuning, warn_of_failures

if TYPE_CHECKING:
    from distributed import Client


def _queue(client: "Client | None", threads: int | None) -> Queue | None:
    if client is not None and threads is not None:
        raise _native.CasusError("a cluster has its own threads\nhelp: give client or threads")
    return None if client is None else Queue(client)


def batch(
    scenario: Path = "standard",
    *,
    seeds: Seeds = "1-100",
    set: Values | None = None,
    turns: int | None = None,
    shard: str | None = None,
    replays: str | Iterable[str] = (),
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    client: "Client | None" = None,
) -> Results:
    """Plays one game for each seed: here, or on the cluster of a Dask `client`.

    The folder `out` keeps the `replays` of `"all"` games, or of those that meet a condition such
    as `"wars.length>100"`.
    """
    batch = {"seeds": arguments.seeds(seeds), "shard": shard, "replays": listed(replays)}
    question = {"batch": batch}
    queue = _queue(client, threads)
    summary, games = _native.play(
        question, fspath(scenario), options(set, turns), (out, force), threads, queue
    )
    return Results(warn_of_failures(summary), games)


def sweep(
    scenario: Path = "standard",
    *,
    vary: Mapping[str, str | Iterable[object]] | None = None,
    samples: int | None = None,
    sets: Path | Iterable[Values] | None = None,
    metrics: str | Iterable[str] = (),
    seeds: Seeds = "1-100",
    set: Values | None = None,
    turns: int | None = None,
    shard: str | None = None,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
    client: "Client | None" = None,
) -> Results:
    """Plays many parameter sets on the same seeds: here, or on the cluster of a Dask `client`.

    The sets are the grid of `vary`, or a Latin hypercube of `samples` over it, or else `sets`:
    a CSV file, a data frame, or a dictionary for each. With `samples`, a tuple of two numbers
    gives the ends of a range.
    """
    is_file = isinstance(sets, str | PathLike)
    question = {
        "vary": options({key: choices(it, bool(samples)) for key, it in (vary or {}).items()}),
        "samples": samples,
        "from": fspath(cast(Path, sets)) if is_file else None,
        "sets": None if is_file or sets is None else arguments.sets(sets),
        "metrics": listed(metrics),
        "seeds": arguments.seeds(seeds),
        "shard": shard,
    }
    queue = _queue(client, threads)
    summary, games = _native.play(
        {"sweep": question}, fspath(scenario), options(set, turns), (out, force), threads, queue
    )
    return Results(warn_of_failures(summary), games)


def compare(
    scenario: Path = "standard",
    *,
    change: Values | None = None,
    change_file: Path | None = None,
    who: str | None = None,
    metric: str | None = None,
    also: str | Iterable[str] = (),
    lower_is_better: bool = False,
    margin: float | None = None,
    error_rate: float | None = None,
    min_games: int | None = None,
    max_games: int | None = None,
    seeds: Seeds | None = None,
    set: Values | None = None,
    turns: int | None = None,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
) -> Comparison:
    """Says whether a change is better. `who` gets it: `"one"`, `"all"` or a leader."""
    question = {
        "changes": options(change),
        "change_file": None if change_file is None else fspath(change_file),
        "subject": who,
        "metric": metric,
        "also": listed(also),
        "lower_is_better": lower_is_better,
        "margin": margin,
        "error_rate": error_rate,
        "min_games": min_games,
        "max_games": max_games,
        "seeds": arguments.seeds(seeds),
    }
    findings, _ = _native.play(
        {"compare": question}, fspath(scenario), options(set, turns), (out, force), threads, None
    )
    return warn_of_failures(cast(Comparison, findings))


def compare_batches(
    baseline: Path,
    candidate: Path,
    *,
    who: str | None = None,
    metric: str | None = None,
    also: str | Iterable[str] = (),
    lower_is_better: bool = False,
    margin: float | None = None,
    error_rate: float | None = None,
    out: Path | None = None,
    force: bool = False,
) -> Comparison:
    """Pairs the games in the folders of two batches, such as those of two builds."""
    question = {
        "subject": who,
        "metric": metric,
        "also": listed(also),
        "lower_is_better": lower_is_better,
        "margin": margin,
        "error_rate": error_rate,
    }
    findings = _native.compare_batches(question, (baseline, candidate), (out, force))
    return warn_of_failures(cast(Comparison, findings))


def tune(
    scenario: Path = "standard",
    *,
    vary: Mapping[str, tuple[int, int] | range | str],
    targets: Mapping[str, float] | None = None,
    even: str | Iterable[str] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    who: str | None = None,
    max_games: int | None = None,
    seeds: Seeds | None = None,
    set: Values | None = None,
    turns: int | None = None,
    out: Path | None = None,
    force: bool = False,
    threads: int | None = None,
) -> Tuning:
    """Searches each key of `vary` between its two ends, and checks the result on fresh seeds."""
    question = {
        "vary": options({key: choices(it, True) for key, it in vary.items()}),
        "targets": options(targets),
        "even": even.split(",") if isinstance(even, str) else list(even),
        "maximize": maximize,
        "minimize": minimize,
        "subject": who,
        "max_games": max_games,
        "seeds": arguments.seeds(seeds),
    }
    findings, _ = _native.play(
        {"tune": question}, fspath(scenario), options(set, turns), (out, force), threads, None
    )
    return warn_of_failures(cast(Tuning, findings))


def merge(folders: Path | Iterable[Path], *, out: Path, force: bool = False) -> Results:
    """Joins the shards of a batch or a sweep."""
    given = [folders] if isinstance(folders, str | PathLike) else list(folders)
    summary = _native.merge(given, (out, force))
    return Results(warn_of_failures(summary), _native.Games(out))


def load(folder: Path) -> Results:
    """Opens the folder of any finished run."""
    games = _native.Games(folder)
    summary = json.loads(pathlib.Path(folder, "summary.json").read_bytes())
    return Results(warn_of_failures(summary), games)


def report(folder: Path, out: Path, *, variants: Iterable[int] = (), force: bool = False) -> None:
    """Writes a page of charts for a finished run."""
    _native.report(folder, list(variants), (out, force))
