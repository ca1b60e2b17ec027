import pytest

from foci_voice.settings import Settings, save_settings
from tests.flow import make_shoebox


@pytest.fixture
def settings(own_folders):
    small = Settings(model="base", sounds=False)
    save_settings(small)
    return small


@pytest.fixture
def folder(tmp_path, settings):
    return make_shoebox(tmp_path / "shoebox")
