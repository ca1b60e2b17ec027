"""Fixtures for the tests of both screens. Most of them have no speech in them."""

import pytest

from foci_voice.listen.recogniser import Recogniser
from foci_voice.sitting import live
from tests.listen.mouth import mouth
from tests.sitting.conftest import folder, quick_rounds, settings

__all__ = ["folder", "mouth", "quick_rounds", "settings", "whisper_on_demand"]


@pytest.fixture(autouse=True)
def whisper_on_demand(monkeypatch):
    """It is loaded by the first take that ends, and nobody waits for it to hear a take of hiss."""
    monkeypatch.setattr(Recogniser, "start", lambda recogniser: None)
    monkeypatch.setattr(live, "CLOSING_SECONDS", 0)
