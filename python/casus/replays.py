"""Recorded games: reading, watching and forking them. Each dictionary is what `--json` prints."""

from collections.abc import Iterable
from typing import Any

from casus import _native, arguments
from casus.arguments import Path, Seeds, Values, listed, options
from casus.results import Event, warn_of_failures


def replay_events(path: Path) -> list[Event]:
    """Every event of a recorded game."""
    return _native.replay_events(path)


def replay_state(path: Path, turn: int) -> dict[str, Any]:
    """The civs, wars, cities and stacks that the decisions of `turn` saw."""
    return _native.replay_state(path, turn)


def replay_diff(first: Path, second: Path) -> dict[str, Any]:
    """Whether two games are the `same`, and the first `turn` and `event` where they part."""
    return _native.replay_diff(first, second)


def replay_view(path: Path, out: Path, *, force: bool = False) -> None:
    """Writes a page that plays the game on its map."""
    _native.replay_view(path, (out, force))


def replay_extract(
    folder: Path, seed: int, out: Path, *, variant: int | None = None, force: bool = False
) -> None:
    """Writes the replay of one game of a finished run."""
    _native.replay_extract(folder, seed, variant, (out, force))


def replay_fork(
    path: Path,
    turn: int,
    *,
    set: Values | None = None,
    turns: int | None = None,
    seed: int | None = None,
    seeds: Seeds | None = None,
    metrics: str | Iterable[str] = (),
    replay: Path | None = None,
    force: bool = False,
    threads: int | None = None,
) -> dict[str, Any]:
    """Goes on from `turn` with other values or dice: once, or once for each of `seeds`."""
    question = {"turn": turn, "changes": options(set, turns), "metrics": listed(metrics)}
    if seeds is None:
        return _native.fork_once(question, path, seed, None if replay is None else (replay, force))
    if seed is not None or replay is not None:
        raise _native.CasusError("seed and replay are for one fork\nhelp: give those, or seeds")
    return dict(
        warn_of_failures(_native.fork_many(question, path, arguments.seeds(seeds), threads))
    )
