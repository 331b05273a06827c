import runpy
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import casus


def test_tables_go_straight_into_pandas_and_polars_and_match_the_files(quick, tmp_path):
    kept = casus.batch(**quick, seeds=range(1, 21))
    saved = casus.batch(**quick, seeds="1-20", out=tmp_path)
    assert kept.summary == saved.summary == casus.load(tmp_path).summary
    for name in ("games", "civs", "wars"):
        table = getattr(kept, name)
        assert table == getattr(saved, name)
        frame = pl.DataFrame(table)
        schema = {key: pl.String if it == pl.Null else it for key, it in frame.schema.items()}
        assert pl.read_csv(tmp_path / f"{name}.csv", schema=schema).rows() == frame.rows()
    wars = pd.DataFrame(kept.wars)
    assert (wars.length.dtype, wars.fruitless.dtype) == ("int64", "bool")
    assert kept.metric("median(wars.length)").value == wars.length.median()
    assert saved.metric("mean(games.wars)").value == len(wars) / 20


def test_results_never_give_the_rows_of_a_run_that_replaced_theirs(tmp_path):
    first = casus.batch("duel", turns=1, seeds="1-2", out=tmp_path)
    casus.batch("duel", turns=1, seeds="3-4", out=tmp_path, force=True)
    with pytest.raises(casus.CasusError, match="another run"):
        first.metric("games.wars")


def test_a_sweep_takes_a_grid_a_hypercube_or_dictionaries(quick):
    asked = {**quick, "seeds": [1, 2, 5], "metrics": "games.unit_turns"}
    grid = casus.sweep(**asked, vary={"army.peace_size": range(4, 13, 8)})
    listed = casus.sweep(**asked, sets=[{}, {"army.peace_size": 12}])
    assert pd.DataFrame(grid.table)["army.peace_size"].tolist() == [4, 12]
    assert grid.games == listed.games
    for frame in (pd.DataFrame, pl.DataFrame):
        sets = frame({"name": ["usual", "more"], "army.peace_size": [None, 12]})
        assert casus.sweep(**asked, sets=sets).table["army.peace_size"] == [None, 12]
    with pytest.raises(casus.CasusError, match=r"sets\[1\]"):
        casus.sweep(**asked, sets=[{}, {"peace.seek": -1}])
    assert grid.metric("games.unit_turns", 2).value == grid.table["mean(games.unit_turns)"][1]
    cube = casus.sweep(**asked, vary={"peace.seek": (0, 399), "strategy": ["balanced"]}, samples=4)
    assert sorted(cube.table["peace.seek"]) == [50, 150, 250, 350]
    assert pl.DataFrame(cube.ranking).height == 2


def test_shards_merge_and_batches_pair(quick, tmp_path, files):
    for shard in (1, 2):
        casus.batch(**quick, seeds="1-9", shard=f"{shard}/2", out=tmp_path / str(shard))
    merged = casus.merge([tmp_path / "1", tmp_path / "2"], out=tmp_path / "merged")
    assert merged.wars == casus.batch(**quick, seeds="1-9", out=tmp_path / "whole").wars
    assert files(tmp_path / "merged") == files(tmp_path / "whole")
    paired = casus.compare_batches(tmp_path / "merged", tmp_path / "whole", metric="games.wars")
    assert (paired["games"], paired["unchanged_games"]) == (18, 1)


def test_compare_and_tune_give_their_documents(quick):
    found = casus.compare(**quick, change={"handicap.production_percent": 30}, who="Shaka")
    assert found["verdict"] == "worse"
    assert found.keys() >= casus.Comparison.__annotations__.keys()
    tuned = casus.tune("duel", vary={"turns": (1, 9)}, targets={"games.turns": 4}, max_games=200)
    assert (tuned["values"], tuned["met"]) == ({"turns": 4}, True)
    assert tuned.keys() >= casus.Tuning.__annotations__.keys()


def test_other_threads_run_while_a_batch_does(tmp_path):
    asked = {"scenario": "duel", "seeds": "1-100", "threads": 1, "out": tmp_path}
    batch = threading.Thread(target=casus.batch, kwargs=asked)
    interval = sys.getswitchinterval()
    # With no forced switches, this thread goes on only if the batch lets go of the GIL.
    sys.setswitchinterval(1000)
    try:
        batch.start()
        while batch.is_alive() and not (tmp_path / "games.csv.part").exists():
            time.sleep(0.001)
        assert batch.is_alive()
        assert not (tmp_path / "summary.json").exists()
    finally:
        sys.setswitchinterval(interval)
        batch.join()


def test_ctrl_c_raises_in_python_and_keeps_the_games_so_far(tmp_path):
    script = (
        "import signal, casus; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "casus.batch('duel', turns=5, seeds='1-999999999', out='.')"
    )
    child = subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, stderr=subprocess.PIPE)
    try:
        while child.poll() is None and not (tmp_path / "games.csv.part").exists():
            time.sleep(0.01)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[1].rstrip().endswith(b"KeyboardInterrupt")
    finally:
        child.kill()
    saved = int((tmp_path / "progress.part").read_text().split()[0])
    assert saved == (tmp_path / "games.csv.part").stat().st_size > 0


def test_a_failed_game_is_a_warning_with_its_command(tmp_path):
    casus.batch("duel", turns=1, seeds="1", out=tmp_path)
    for table in ("games", "civs"):
        path = tmp_path / f"{table}.csv"
        path.write_text(path.read_text().splitlines(keepends=True)[0])
    (tmp_path / "summary.json").unlink()
    (tmp_path / "failures.csv").write_text("seed,message,command\n1,broke,casus run --seed 1\n")
    with pytest.warns(casus.GameFailedWarning, match="casus run --seed 1"):
        assert casus.batch("duel", turns=1, seeds="1", out=tmp_path).games["seed"] == []


def test_the_optuna_example_runs(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["optuna_search.py", "2"])
    study = runpy.run_path(Path(__file__).parents[2] / "examples/optuna_search.py")["study"]
    assert [it.state.name for it in study.trials] == ["COMPLETE"] * 2
