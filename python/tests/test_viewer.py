"""The replay viewer in Chromium, checked against the replay's own events."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import casus

ROOT = Path(__file__).parents[2]


class Recorded:
    def __init__(self, replay, page):
        casus.replay_view(replay, page)
        self.replay, self.page, self.events = replay, page, casus.replay_events(replay)
        self.leaders = [it["civ"] for it in self.all("seated")]

    def all(self, *kinds, until=float("inf"), **fields):
        return [
            it
            for it in self.events
            if it["event"] in kinds and it["turn"] <= until and fields.items() <= it.items()
        ]

    def owners(self, turn):
        changes = self.all("borders", until=turn)
        pairs = (pair for it in changes for pair in zip(it["at"], it["owner"], strict=True))
        return {tuple(at): owner for at, owner in pairs}

    def wars(self, turn):
        ends = self.all("peace", "war_ended", until=turn)
        ended = {it["war_id"] for it in ends if it["ending"] != "game_over"}
        return [it for it in self.all("war_declared", until=turn) if it["war_id"] not in ended]

    def plots(self, turn):
        steps = self.all("war_plotted", "plot_dropped", "war_declared", until=turn)
        latest = {it["civ"]: it for it in steps}
        return {civ: it["target"] for civ, it in latest.items() if it["event"] == "war_plotted"}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return Recorded(ROOT / "replays/standard.casus", tmp_path_factory.mktemp("view") / "game.html")


def scrub(page, turn):
    page.fill("#turn", str(turn))
    expect(page.locator("#now")).to_have_text(str(turn))


def standings(page):
    """By leader: score, power, and what its marks say."""
    rows = page.eval_on_selector_all(
        "#standings tbody tr",
        """rows => rows.map(row => [
            row.querySelector(".name").textContent,
            [+row.cells[1].textContent, +row.cells[2].textContent,
             [...row.querySelectorAll(".tie")].map(it => it.title).sort()]])""",
    )
    return dict(rows)


def check_standings(page, game, turn):
    scrub(page, turn)
    (figures,) = game.all("standings", turn=turn)
    ties = {it: [] for it in game.leaders}
    for war in game.wars(turn):
        ties[war["civ"]].append(f"at war with {war['target']}")
        ties[war["target"]].append(f"at war with {war['civ']}")
    for civ, target in game.plots(turn).items():
        ties[civ].append(f"plots on {target}")
    rows = zip(game.leaders, figures["score"], figures["power"], strict=True)
    assert standings(page) == {civ: [score, power, sorted(ties[civ])] for civ, score, power in rows}


def spot(page, game, at):
    """Where a tile's middle is on the canvas, while the whole map shows."""
    box, (land,) = page.locator("#map").bounding_box(), game.all("map")
    scale = min(box["width"] / land["width"], box["height"] / land["height"])
    return {
        "x": box["width"] / 2 + (at[0] + 0.5 - land["width"] / 2) * scale,
        "y": box["height"] / 2 + (at[1] + 0.5 - land["height"] / 2) * scale,
    }


def colour_at(page, x, y):
    read = """(map, [x, y]) => {
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(map, -Math.floor(x), -Math.floor(y));
        return [...copy.getImageData(0, 0, 1, 1).data];
    }"""
    return page.eval_on_selector("#map", read, [x, y])[:3]


def labels(chart):
    expect(chart.locator(".label").first).to_be_visible()
    return set(chart.locator(".label").all_text_contents())


def test_scrubbing_either_way_shows_each_turn_as_its_events_have_it(visit, game):
    page = visit(game.page)
    assert game.wars(150)
    assert game.plots(140)
    for turn in (150, 0, 140, 300, 161, 160, 37):
        check_standings(page, game, turn)
        (figures,) = game.all("standings", turn=turn)
        for place, measure in enumerate(("power", "score")):
            named = zip(figures[measure], game.leaders, strict=True)
            assert labels(page.locator("figure").nth(place)) == {f"{a} {b}" for a, b in named}
        for at, owner in sorted(game.owners(turn).items())[::211]:
            page.hover("#map", position=spot(page, game, at))
            place = f"{at[0]},{at[1]}" + (f" · {owner}" if owner else "")
            expect(page.locator("#tile div").first).to_have_text(place)


def test_the_map_paints_battles_and_conquered_land(visit, game):
    page = visit(game.page)
    battle = next(it for it in game.all("battle") if not it["attacker_won"])
    where = spot(page, game, battle["at"])

    def is_ringed_in_red():
        around = [(dx, dy) for dx in (-7, 0, 7) for dy in (-7, 0, 7)]
        return [179, 18, 43] in [colour_at(page, where["x"] + x, where["y"] + y) for x, y in around]

    scrub(page, battle["turn"])
    assert is_ringed_in_red()
    page.hover("#map", position=where)
    expect(page.locator("#tile")).to_contain_text("on this turn")
    scrub(page, 0)
    assert not is_ringed_in_red()

    taken = game.all("city_captured")[0]
    (founded,) = game.all("city_founded", city=taken["city"])
    where, colours = spot(page, game, founded["at"]), []
    for turn, owner in ((founded["turn"], taken["from"]), (taken["turn"] + 5, taken["civ"])):
        scrub(page, turn)
        page.hover("#map", position=where)
        expect(page.locator("#tile")).to_contain_text(f"{owner}{taken['city']}, size")
        colours.append(colour_at(page, where["x"] - 4, where["y"] - 3))
    assert colours[0] != colours[1]


def test_each_war_shows_its_scores_its_thresholds_and_its_terms(visit, game):
    page = visit(game.page)
    for declared in game.all("war_declared"):
        war = declared["war_id"]
        (end,) = game.all("peace", "war_ended", war_id=war)
        page.click("#wars-tab")
        page.locator("#wars .row").nth(war - 1).click()
        expect(page.locator("#now")).to_have_text(str(end["turn"]))
        expect(page.locator("#terms h3")).to_contain_text(end["ending"].replace("_", " "))
        if end["payer"]:
            expect(page.locator("#terms")).to_contain_text(f"{end['payer']} pays")
            worth = f"worth {end['tribute_value']} of the {end['tribute_points']} asked"
            expect(page.locator("#terms")).to_contain_text(worth)
        readings = game.all("war_score", war_id=war)
        for reading in (readings[-1], readings[len(readings) // 2]):
            scrub(page, reading["turn"])
            sides = zip(reading["scores"], (declared["civ"], declared["target"]), strict=True)
            scores = {f"{score} {civ}" for score, civ in sides}
            for side, figures in enumerate(reading["figures"]):
                assert labels(page.locator("figure").nth(side)) == scores | {
                    f"considers peace at {figures['considers_peace_at']}",
                    f"seeks peace above {figures['seeks_peace_above']}",
                    f"cedes cities above {figures['cedes_cities_above']}",
                }
    page.keyboard.press("Escape")
    expect(page.locator("figcaption")).to_have_text(["Power", "Score"])


def test_a_declaration_shows_why(visit, game):
    page, declared = visit(game.page), game.all("war_declared", cause="roll")[0]
    plot = game.all("war_plotted", until=declared["turn"], civ=declared["civ"])[-1]
    page.fill("#search", f"{declared['civ']} declares war on {declared['target']}")
    scrub(page, 0)
    page.locator("#events .row").first.click()
    expect(page.locator("#now")).to_have_text(str(declared["turn"]))
    why = page.locator("#why")
    expect(why).to_contain_text(f"is {plot['mood']} at {plot['attitude']:+}")
    expect(why).to_contain_text(
        f"power of {plot['target_power']} is under {plot['power_ratio_limit']}% "
        f"of {plot['civ']}'s {plot['own_power']}"
    )
    assert sum(map(int, why.locator(".terms .number").all_text_contents())) == plot["attitude"]


def test_the_list_filters_and_jumps_to_the_turn_and_the_place(visit, game):
    page, count = visit(game.page, "#turn=0"), lambda it: f"{len(it)} events"
    page.get_by_role("button", name="Wars", exact=True).click()
    conquests = game.all("city_captured", "city_destroyed", "nuclear_strike", "eliminated")
    expect(page.locator("#count")).to_have_text(count(conquests))
    for place, event in enumerate(conquests[:3]):
        page.locator("#events .row").nth(place).click()
        (x, y), turn = game.all("city_founded", city=event["city"])[0]["at"], event["turn"]
        expect(page.locator("#now")).to_have_text(str(turn))
        expect(page.locator("#tile div").first).to_contain_text(f"{x},{y}")
        expect(page.locator("#picked")).to_contain_text(event["city"])
    page.select_option("#civ", label=conquests[0]["civ"])
    own = [it for it in conquests if conquests[0]["civ"] in (it["civ"], it.get("from"))]
    expect(page.locator("#count")).to_have_text(count(own))
    page.select_option("#civ", "")
    page.fill("#search", "attacks")
    expect(page.locator("#count")).to_have_text(count(game.all("battle")))


def test_it_plays_pauses_and_obeys_the_keys(visit, game):
    page = visit(game.page, "#turn=100")
    now, first_plot = page.locator("#now"), game.all("war_plotted")[0]["turn"]
    steps = [("ArrowRight", 101), ("Shift+ArrowLeft", 91), ("End", 300), ("ArrowRight", 300)]
    for key, turn in [*steps, ("Home", 0), ("]", first_plot), ("Home", 0)]:
        page.keyboard.press(key)
        expect(now).to_have_text(str(turn))
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    expect(now).not_to_have_text("0")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play")
    scrub(page, 295)
    page.click("#play")
    expect(now).to_have_text("300")
    expect(page.locator("#play")).to_have_text("Play")

    picture = lambda: page.eval_on_selector("#map", "map => map.toDataURL()")  # noqa: E731
    whole = picture()
    for key, is_whole in (("+", False), ("+", False), ("0", True)):
        page.keyboard.press(key)
        assert (picture() == whole) == is_whole
    page.focus("#wars-tab")
    page.keyboard.press("Space")
    expect(page.locator("#wars")).to_be_visible()
    page.keyboard.press("/")
    page.keyboard.type("a 0")
    expect(page.locator("#search")).to_have_value("a 0")


def test_a_standard_game_and_its_page_are_small(tmp_path):
    for seed in range(2, 6):
        casus.run(seed=seed, replay=tmp_path / "game", force=True)
        casus.replay_view(tmp_path / "game", tmp_path / "page", force=True)
        assert (tmp_path / "game").stat().st_size < 150_000
        assert (tmp_path / "page").stat().st_size < 1_500_000


@pytest.mark.parametrize("source", ["stored format", "no shipped rules", "many civs"])
def test_games_of_other_rules_view_in_full(visit, tmp_path, source):
    replay = tmp_path / "game.casus"
    if source == "stored format":
        replay = ROOT / "replays/formats/1.casus"
    elif source == "no shipped rules":
        hive = ROOT / "replays/formats/scenario/1/hive.ron"
        casus.run(hive, set={"peace.policy": "might"}, replay=replay)
    else:
        values = {"civs.count": 20, "max_war_rand": 5, "seats.1.peace.policy": "war_success"}
        casus.run("modern", turns=40, set=values, replay=replay)
    game = Recorded(replay, tmp_path / "game.html")
    page, wars = visit(game.page), game.all("war_declared")
    check_standings(page, game, wars[0]["turn"] + 1)
    assert len(set(page.locator("#standings th .badge").all_text_contents())) == len(game.leaders)
    for chip in page.locator("#topics [aria-pressed=false]").element_handles():
        chip.click()
    pictures = {"legend", "map", "borders", "improvements", "cities", "stacks", "standings"}
    told = [it for it in game.events if it["event"] not in {*pictures, "rates", "war_score"}]
    expect(page.locator("#count")).to_have_text(f"{len(told)} events")
    data = json.loads(page.locator("#game").text_content())
    assert all(lines for *_, lines in data["events"])
    for _ in range(4):
        page.keyboard.press("+")
    page.click("#wars-tab")
    expect(page.locator("#wars .row")).to_have_count(len(wars))
    page.locator("#wars .row").first.click()
    reading = game.all("war_score", war_id=1)[-1]
    shown = set().union(*map(labels, page.locator("figure").all()))
    assert f"{reading['scores'][0]} {wars[0]['civ']}" in shown
