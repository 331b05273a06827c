import pytest


@pytest.fixture
def quick():
    """Duels that are over in a moment, and have wars."""
    values = {"map.width": 24, "map.height": 16, "max_war_rand": 10}
    return {"scenario": "duel", "turns": 110, "set": values}


@pytest.fixture
def files():
    return lambda folder: {it.name: it.read_bytes() for it in folder.iterdir()}
