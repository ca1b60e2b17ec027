import pytest

from foci_voice.sitting import naming_faces
from tests.faces.groups import BACK, FRONT, area_at, draw_group
from tests.screens import folder, mouth, quick_rounds, settings, whisper_on_demand  # noqa: F401
from tests.viewer.driving import browser  # noqa: F401


@pytest.fixture
def group(folder):  # noqa: F811
    draw_group().save(folder / "scan1.jpg")
    return folder / "scan1.jpg"


@pytest.fixture
def one_face_missed(monkeypatch):
    """In place of the finder, which has its own tests: it misses the middle of the back row."""
    found = [area_at(*at) for at in (BACK[0], BACK[2], *FRONT)]
    monkeypatch.setattr(naming_faces, "find_faces", lambda preview: found)
