"""The real program in a real terminal: a key is held, a voice speaks, and exiftool reads the photo."""

import json
import subprocess
import sys

from foci_voice.listen.models import ensure_model
from foci_voice.settings import Settings, save_settings
from tests.desk import desk, needs_desk, running_desk, wait_for  # noqa: F401
from tests.flow import make_shoebox, speak
from tests.support import needs


def tags_of(photo):
    return json.loads(subprocess.check_output(["exiftool", "-j", "-G", photo]))[0]


@needs_desk
@needs("exiftool", "espeak-ng")
def test_hold_the_key_talk_and_the_photo_is_catalogued(desk, tmp_path):  # noqa: F811
    save_settings(Settings(model="base"))
    ensure_model("base", "en", lambda *progress: None)
    folder = make_shoebox(tmp_path / "shoebox")
    speech = speak(
        "This is me and my brother Peter in London, in July nineteen sixty five.", tmp_path / "a.wav"
    )

    desk("term", sys.executable, "-m", "foci_voice", folder)
    bookmark = folder / "Foci" / "bookmark"

    def has_moved_on():
        desk("hold", "Right", 0.05)
        return bookmark.exists() and bookmark.read_text() == "scan3.jpg"

    wait_for(has_moved_on)
    desk("talk", "space", speech)

    photo = folder / "scan3.jpg"
    wait_for(lambda: b"London" in photo.read_bytes())
    tags = tags_of(photo)
    assert tags["XMP:PersonInImage"] == ["Edith Marsh", "Peter"]
    assert tags["EXIF:DateTimeOriginal"].startswith("1965:07")
    assert "London" in tags["EXIF:ImageDescription"]
    assert [path.name for path in folder.glob("*.foci.json")] == ["scan3.jpg.foci.json"]
