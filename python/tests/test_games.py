import numpy as np
import pytest

import casus


def test_a_stepped_game_is_the_game_that_run_records(quick, tmp_path):
    played = casus.run(**quick, seed=3, replay=tmp_path / "game.casus")
    game = casus.Game(**quick, seed=3, picture=True)
    events = game.events
    assert (game.turn, game.winner) == (0, None)
    while not game.finished:
        events += game.step()
    assert events == casus.replay_events(tmp_path / "game.casus")
    assert (game.hash, game.winner, game.victory, game.turn) == tuple(
        played[it] for it in ("hash", "winner", "victory", "turns")
    )
    assert game.leaders == [it["leader"] for it in played["civs"]]
    assert game.step() == []
    assert played.keys() >= casus.Played.__annotations__.keys()
    with pytest.raises(casus.CasusError, match="exists already"):
        casus.run(**quick, replay=tmp_path / "game.casus")


def test_values_of_every_type_reach_the_scenario():
    values = {
        "civs.include": ["Mao Zedong", "Shaka"],
        "map.width": np.int64(30),
        "map.height": 20.0,
        "map.seed": None,
        "foreign_roads": np.True_,
        "peace": {"policy": "might"},
        "difficulty": "King",
    }
    civs = casus.run("duel", turns=1, set=values)["civs"]
    assert {(it["leader"], it["peace_policy"], it["difficulty"]) for it in civs} == {
        ("Mao Zedong", "might", "King"),
        ("Shaka", "might", "King"),
    }


def test_odds_by_names_and_by_numbers_agree():
    named = casus.odds("cavalry,veteran", "musketeers,veteran,walls,river")
    assert (named["attack"], named["defense"]) == (12, 20.25)
    assert named["win"] == casus.odds(12, 20.25, hp=(20, 20))["win"]
    assert named.keys() >= casus.Odds.__annotations__.keys()


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: casus.run(set={"peace.sek": 1}), "did you mean `peace.seek`"),
        (lambda: casus.run(set={"turns": object()}), "a number or a name"),
        (lambda: casus.odds("cavalry", 3), "not both"),
        (lambda: casus.odds("cavalry", "warriors", hp=(5, 5)), "not both"),
        (lambda: casus.odds("cavalery", "warriors"), "Cavalry"),
        (lambda: casus.replay_events(__file__), "test_games.py"),
        (lambda: casus.batch(seeds=100), r"range\(1, 100 \+ 1\)"),
        (lambda: casus.batch(seeds=[1, 1]), "twice"),
        (lambda: casus.batch(threads=0), "threads"),
        (lambda: casus.compare(change={"map.width": 60}), "one winner"),
        (lambda: casus.load("nowhere"), "cannot read"),
    ],
)
def test_bad_input_raises_with_the_fix(call, hint):
    with pytest.raises(casus.CasusError, match=hint):
        call()


def test_a_replay_is_extracted_shown_forked_and_compared(quick, tmp_path):
    game, fork = tmp_path / "game.casus", tmp_path / "fork.casus"
    results = casus.batch(**quick, seeds=[1, 2], out=tmp_path / "run")
    casus.replay_extract(tmp_path / "run", 2, game)
    assert casus.replay_fork(game, 50)["hash"] == results.games["hash"][1]
    assert casus.replay_fork(game, 50, seed=7, replay=fork)["same"] is False
    assert casus.replay_diff(game, fork)["turn"] >= 50
    assert casus.replay_state(game, 50) == casus.replay_state(fork, 50)
    futures = casus.replay_fork(game, 50, set={"peace.seek": 9}, seeds=range(1, 9))
    assert sum(it["wins"]["changed"]["value"] for it in futures["leaders"]) == 1
    with pytest.raises(casus.CasusError, match="only sets a game up"):
        casus.replay_fork(game, 50, set={"map.width": 50})
