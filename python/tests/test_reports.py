"""Reports in Chromium, checked against the runs' own tables."""

import csv
import json
from collections import Counter

import pytest
from playwright.sync_api import expect

import casus

NAMES = [
    "<script>",
    "=1+1",
    "</script><img src=x onerror=alert(1)>",
    '"><svg onload=alert(2)>&amp;',
]


@pytest.fixture
def report(visit, tmp_path):
    def report(folder):
        casus.report(tmp_path / folder, tmp_path / f"{folder}.html")
        return visit(tmp_path / f"{folder}.html")

    return report


def cells(table):
    return table.first.evaluate(
        "it => [...it.rows].map(row => [...row.cells].map(it => it.textContent))"
    )


def percent(share):
    return f"{100 * share:.1f}%"


def test_a_batch_shows_wins_attacks_and_wars_as_its_tables_have_them(report, quick, tmp_path):
    quick["set"] |= {"civs.count": 3, "civs.include": ["Shaka", "Gandhi", "Asoka"]}
    results = casus.batch(**quick, seeds="1-30", out=tmp_path / "run")
    page, wars = report("run"), results.wars
    for leader, games, share, _, interval in cells(page.locator("#who-wins .bars"))[1:]:
        rate = results.summary["leaders"][leader]
        assert (games, share) == ("30", percent(results.games["winner"].count(leader) / 30))
        assert interval.endswith(percent(rate["interval"][1]))
    pairs = set(zip(wars["seed"], wars["attacker"], wars["defender"], strict=True))
    attacks = Counter((attacker, defender) for _, attacker, defender in pairs)
    (_, *targets), *rows = cells(page.locator("#who-attacks-whom .heat"))
    assert len(attacks) > 2
    for attacker, (_, *shares) in zip(targets, rows, strict=True):
        wanted = [f"{100 * attacks[attacker, it] / 30:.0f}%" * (it != attacker) for it in targets]
        assert shares == wanted
    endings = {it[0]: int(it[1]) for it in cells(page.locator("#how-wars-go .bars"))[1:]}
    assert endings == Counter(wars["ending"])
    expect(page.locator("#how-wars-go svg")).to_have_count(2)
    longest = f"The longest war: {max(wars['length'])} turns"
    expect(page.locator("#the-oddest-games")).to_contain_text(longest)


def test_a_sweep_shows_curves_and_a_heat_map_of_its_sets(report, quick, tmp_path):
    vary = {"max_war_rand": [5, 50, 5000], "army.min_stack": [2, 12]}
    metric = "mean(games.plots)"
    table = casus.sweep(**quick, vary=vary, metrics=metric, seeds="1-4", out=tmp_path / "run").table
    page = report("run")
    expect(page.locator("#response-curves svg")).to_have_count(2)
    expect(page.locator("#response-curves svg").first.locator("circle")).to_have_count(6)
    (_, *columns), *rows = cells(page.locator("#heat-maps .heat"))
    shown = {
        frozenset([int(row), int(column)]): float(value)
        for row, *values in rows
        for column, value in zip(columns, values, strict=True)
    }
    sets = zip(table["max_war_rand"], table["army.min_stack"], table[metric], strict=True)
    assert shown == {frozenset([a, b]): value for a, b, value in sets}


def test_a_comparison_and_a_search_show_their_course(report, quick, tmp_path):
    change = {"handicap.production_percent": 10}
    found = casus.compare(**quick, change=change, out=tmp_path / "test")
    page = report("test")
    expect(page.locator(".verdict")).to_have_text("WORSE.")
    expect(page.locator("#the-verdict")).to_contain_text(f"to {percent(found['candidate'])}:")
    expect(page.locator("#the-course-of-the-test polygon")).to_have_count(1)
    expect(page.locator("#who-wins h3")).to_contain_text(["Baseline", "Candidate"])

    goal = {"vary": {"max_war_rand": (5, 500)}, "targets": {"mean(games.plots)": 1}}
    tuned = casus.tune(**quick, **goal, max_games=250, out=tmp_path / "search")
    page, value = report("search"), tuned["values"]["max_war_rand"]
    assert cells(page.locator("#the-result .sheet"))[1] == ["max_war_rand", str(value)]
    expect(page.locator("#who-wins h3")).to_contain_text(f"max_war_rand={value} ")
    points = len((tmp_path / "search/search.csv").read_text().splitlines()) - 1
    expect(page.locator("#the-course-of-the-search circle")).to_have_count(2 * points)


def test_names_stay_text_in_every_page_and_table(visit, report, tmp_path):
    scenario = {
        "extends": "duel",
        "replace": ["leaders"],
        "turns": 100,
        "map": {"width": 30, "height": 20},
        "civs": {"count": 4},
        "max_war_rand": 5,
        "civilizations": {"Rome": {"cities": [f"{it} city" for it in NAMES]}},
        "strategies": {it: {"pursues_domination": True} for it in NAMES},
        "strategy": NAMES,
        "leaders": {it: {"civilization": "Rome"} for it in NAMES},
    }
    file, metric = tmp_path / "<b>.json", 'mean(civs.score[leader="=1+1"])'
    file.write_text(json.dumps(scenario))
    sets = [{"name": it, "strategy": [it], "difficulty": None} for it in NAMES]
    casus.batch(file, seeds="1-3", replays="all", out=tmp_path / "batch")
    casus.sweep(file, sets=sets, metrics=metric, seeds="1-2", out=tmp_path / "sweep")
    question = {"who": "<script>", "metric": metric, "max_games": 4}
    casus.compare(file, change={"strategy": ["=1+1"]}, **question, out=tmp_path / "compare")
    goal = {"vary": {"peace.seek": (5, 9)}, "maximize": metric, "max_games": 200}
    casus.tune(file, turns=2, **goal, out=tmp_path / "tune")

    for folder in ("batch", "sweep", "compare", "tune"):
        page = report(folder)
        expect(page.locator("h1")).to_contain_text("<b>.json")
        assert {it[0] for it in cells(page.locator("#who-wins .bars"))[1:]} == set(NAMES)
        expect(page.locator("script, img, [onload], h1 b")).to_have_count(0)
        for table in (tmp_path / folder).glob("*.csv"):
            rows = csv.reader(table.read_text().splitlines())
            assert not any(cell.startswith("=") for row in rows for cell in row)

    casus.replay_fork(
        tmp_path / "batch/replays/1.casus",
        99,
        set={"strategy": [NAMES[2]]},
        replay=tmp_path / "<i>",
    )
    casus.replay_view(tmp_path / "<i>", tmp_path / "game.html")
    page = visit(tmp_path / "game.html", "#turn=99")
    expect(page.locator("h1")).to_have_text("<i>")
    assert set(page.locator("#standings .name").all_text_contents()) == set(NAMES)
    expect(page.locator("#events")).to_contain_text(f'strategy=["{NAMES[2]}"]')
    page.fill("#search", "founds <script> city")
    page.locator("#events .row").first.click()
    expect(page.locator("#tile")).to_contain_text(" city, size")
    page.click("#wars-tab")
    page.locator("#wars .row").first.click()
    assert set(page.locator("#war .name").all_text_contents()) < set(NAMES)
    expect(page.locator("script")).to_have_count(2)
    expect(page.locator("img, [onload]")).to_have_count(0)
