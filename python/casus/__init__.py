"""Casus: seeded games of diplomacy and war between AI civs, and a lab for balancing them."""

from casus._native import BUILD, CasusError
from casus.games import Game, odds, run
from casus.lab import batch, compare, compare_batches, load, merge, report, sweep, tune
from casus.replays import (
    replay_diff,
    replay_events,
    replay_extract,
    replay_fork,
    replay_state,
    replay_view,
)
from casus.results import (
    Comparison,
    Event,
    GameFailedWarning,
    Odds,
    Played,
    Reading,
    Results,
    Table,
    Tuning,
)

__all__ = [
    "BUILD",
    "CasusError",
    "Comparison",
    "Event",
    "Game",
    "GameFailedWarning",
    "Odds",
    "Played",
    "Reading",
    "Results",
    "Table",
    "Tuning",
    "batch",
    "compare",
    "compare_batches",
    "load",
    "merge",
    "odds",
    "replay_diff",
    "replay_events",
    "replay_extract",
    "replay_fork",
    "replay_state",
    "replay_view",
    "report",
    "run",
    "sweep",
    "tune",
]
