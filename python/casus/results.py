"""What the functions return. Each dictionary is the document that `--json` prints."""

import warnings
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar

from casus._native import CasusError, Games

Table: TypeAlias = dict[str, list[Any]]
"""Columns by name, as `pandas.DataFrame` and `polars.DataFrame` take them."""

Event: TypeAlias = dict[str, Any]
"""It has `turn` and `event`, and the fields of that kind of event."""


class GameFailedWarning(UserWarning):
    """Some games panicked, and the results leave them out."""


class Played(TypedDict):
    """One game. Beside these it has every other column of the `games` table."""

    seed: int
    turns: int
    winner: str
    victory: str
    wars: int
    battles: int
    cities_captured: int
    hash: str
    civs: list[dict[str, Any]]
    war_list: list[dict[str, Any]]


class Odds(TypedDict):
    """The main figures of one battle."""

    attack: float
    defense: float
    round_win: float
    win: float
    rule_of_thumb_damage: float
    mean_attacks_to_kill: float | None
    mean_rounds: float


class Failure(TypedDict):
    seed: int
    message: str
    command: str


class Findings(TypedDict):
    games: int
    failed: int
    first_failure: Failure | None


class Effect(TypedDict):
    metric: str
    baseline: float | None
    candidate: float | None
    difference: float | None
    interval: Sequence[float] | None


class Comparison(Findings, Effect):
    verdict: Literal["better", "worse", "no_difference", "undecided"]
    margin: float
    error_rate: float
    seeds: int
    side_effects: list[Effect]
    unchanged_games: float | None
    pairing_saving: float | None


class Hit(TypedDict):
    metric: str
    target: float | None
    value: float | None
    interval: Sequence[float] | None
    miss: float | None
    met: bool


class Tuning(Findings):
    values: dict[str, int]
    met: bool | None
    targets: list[Hit]
    gain: Effect | None
    generations: int
    search_seeds: str
    fresh_seeds: str


class Reading(NamedTuple):
    value: float
    interval: Sequence[float] | None
    """At 95%, where there are seeds enough for one."""


Found = TypeVar("Found", bound=Findings)


def warn_of_failures(findings: Found) -> Found:
    if failure := findings["first_failure"]:
        warnings.warn(
            f"{findings['failed']} games failed and went uncounted: {failure['message']}. "
            f"This is a bug in casus; to see it again: {failure['command']}",
            GameFailedWarning,
            stacklevel=3,
        )
    return findings


def _columns(records: list[dict[str, Any]]) -> Table:
    return {name: [it[name] for it in records] for name in (records[0] if records else ())}


class Results:
    """A run's games. With a folder, each table is read from it when it is first used."""

    def __init__(self, summary: Any, games: Games) -> None:
        self.summary: dict[str, Any] = summary
        self._games = games
        # Only a batch has one variant, and so no column for it.
        self._numbered = "means" not in summary

    def __repr__(self) -> str:
        return f"<casus.Results of {self.summary['games']} games>"

    @cached_property
    def games(self) -> Table:
        return self._games.games(self._numbered)

    @cached_property
    def civs(self) -> Table:
        return self._games.civs(self._numbered)

    @cached_property
    def wars(self) -> Table:
        return self._games.wars(self._numbered)

    @property
    def table(self) -> Table:
        """A sweep's row for each parameter set."""
        return _columns(self.summary.get("table", []))

    @property
    def ranking(self) -> Table:
        """A sweep's row for each metric and parameter, the weightiest first."""
        return _columns(self.summary.get("ranking", []))

    def metric(self, metric: str, variant: int | None = None) -> Reading:
        """A figure such as `median(wars.length)`. In a sweep, it is that of one variant."""
        if self._numbered and not variant:
            raise CasusError("these games are of several variants\nhelp: give one's number, from 1")
        reading = self._games.metric(metric, variant or 1)
        if reading["value"] is None:
            raise CasusError(f"no game has a row for {metric}\nhelp: count(...) counts such rows")
        return Reading(**reading)
