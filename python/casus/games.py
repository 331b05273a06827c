"""Single games and battles."""

from os import fspath
from typing import cast

from casus import _native
from casus.arguments import Path, Values, options
from casus.results import Event, Odds, Played


def run(
    scenario: Path = "standard",
    *,
    seed: int = 1,
    set: Values | None = None,
    turns: int | None = None,
    replay: Path | None = None,
    force: bool = False,
) -> Played:
    """Plays one game, and records it in the file `replay` if that is given."""
    return cast(Played, _native.run(fspath(scenario), options(set, turns), seed, replay, force))


def odds(
    attacker: str | float,
    defender: str | float,
    *,
    scenario: Path | None = None,
    set: Values | None = None,
    hp: tuple[int, int] | None = None,
    firepower: tuple[int, int] | None = None,
) -> Odds:
    """The exact odds of one battle.

    Give two units, as in `odds("cavalry,veteran", "musketeers,walls")`, with any `scenario` and
    `set`. Or give two final strengths, as in `odds(12, 20.25)`, with any `hp` and `firepower`.
    """
    if isinstance(attacker, str) and isinstance(defender, str):
        if hp is None and firepower is None:
            rules = fspath(scenario or "standard")
            return cast(Odds, _native.odds_by_names(rules, options(set), attacker, defender))
    elif not (isinstance(attacker, str) or isinstance(defender, str) or scenario or set):
        strengths = (attacker, defender)
        return cast(Odds, _native.odds_by_numbers(strengths, hp or (10, 10), firepower or (1, 1)))
    raise _native.CasusError(
        "a battle is given by names or by numbers, not both\n"
        "help: names go with scenario and set, and strengths with hp and firepower"
    )


class Game:
    """A game to play a turn at a time. With `picture`, its events also draw the map."""

    def __init__(
        self,
        scenario: Path = "standard",
        *,
        seed: int = 1,
        set: Values | None = None,
        turns: int | None = None,
        picture: bool = False,
    ) -> None:
        self._game = _native.Game(fspath(scenario), options(set, turns), seed, picture)

    def step(self) -> list[Event]:
        """Plays one turn and gives its events. Once the game is over there are none."""
        self._game.step()
        return self.events

    @property
    def events(self) -> list[Event]:
        """Those of the latest turn. Turn 0 is the set-up."""
        return self._game.events()

    @property
    def turn(self) -> int:
        return self._game.turn()

    @property
    def leaders(self) -> list[str]:
        """In seat order."""
        return self._game.leaders()

    @property
    def finished(self) -> bool:
        return self._game.outcome() is not None

    @property
    def winner(self) -> str | None:
        return outcome[0] if (outcome := self._game.outcome()) else None

    @property
    def victory(self) -> str | None:
        return outcome[1] if (outcome := self._game.outcome()) else None

    @property
    def hash(self) -> str:
        """Of the whole state."""
        return f"{self._game.hash():016x}"
