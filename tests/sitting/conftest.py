import pytest

from foci_voice.settings import Settings, save_settings
from foci_voice.sitting import live
from tests.desk import desk, running_desk  # noqa: F401
from tests.flow import make_shoebox


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(live, "ROUND_SECONDS", 0.05)
    monkeypatch.delenv("DISPLAY", raising=False)  # no real keyboard is watched, and no PDF opened


@pytest.fixture
def settings(own_folders):
    small = Settings(model="base", sounds=False)
    save_settings(small)
    return small


@pytest.fixture
def folder(tmp_path, settings):
    return make_shoebox(tmp_path / "shoebox")
