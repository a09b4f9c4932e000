import pytest


@pytest.fixture(autouse=True)
def time_to_shrink(monkeypatch):
    """So that the shortest game found does not depend on how busy the machine is."""
    monkeypatch.setattr("fairtable_authoring.random_games.SHRINKING_SECONDS", 60)
