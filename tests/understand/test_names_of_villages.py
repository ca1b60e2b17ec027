"""Fetching villages, from a server on loopback that follows GeoNames' documented format."""

import io
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from foci_voice.cards.record import Take
from foci_voice.errors import FociError
from foci_voice.settings import models_folder
from foci_voice.understand import gazetteer
from foci_voice.understand.names import candidates
from foci_voice.understand.names.candidates import Familiar
from foci_voice.understand.names.hearing import hear_name
from foci_voice.understand.villages import fetch_villages


def row(name, north, east, kind="P", county="Q7", population=0):
    place = [1, name, name, 'A "quoted,name', north, east, kind, "PPL", "GB", "", "ENG", county, "", ""]
    return "\t".join(map(str, [*place, population, "", 250, "Europe/London", "2020-01-01"])) + "\n"


def zipped(*rows, name="GB.txt"):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("readme.txt", "About")
        archive.writestr(name, "".join(rows))
    return file.getvalue()


BRITAIN = zipped(
    row("Gunnerside", 54.38, -2.08),
    row("Whitby", 54.49, -0.61, population=13_000),
    row("Kisdon Hill", 54.39, -2.15, kind="T"),
    row("Bryn Tŷ", 52.0, -2.9, county="Z9"),
)


class GeoNames(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/GB.zip":
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Length", len(self.server.body))
        self.end_headers()
        return self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    gazetteer.prepare()
    shutil.copy(models_folder() / gazetteer.FILE_NAME, tmp_path)
    monkeypatch.setenv("FOCI_MODELS_DIR", str(tmp_path))
    with ThreadingHTTPServer(("127.0.0.1", 0), GeoNames) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()

        def fetch(body, country="GB"):
            server.body = body
            return fetch_villages(country, lambda *_: None, f"http://127.0.0.1:{server.server_port}")

        candidates._towns_around.cache_clear()  # a real fetch ends with its process
        yield fetch
        server.shutdown()
    gazetteer.forget()


def test_villages_join_the_gazetteer_once_with_their_counties_and_are_heard(fetch):
    assert fetch(BRITAIN) == fetch(BRITAIN) == 2
    [village], [remote] = gazetteer.look_up("Gunnerside"), gazetteer.look_up("Bryn Ty")
    assert (village.region, remote.region, remote.within) == ("North Yorkshire", "", "|england|")
    assert [place.country for place in gazetteer.look_up("Whitby")].count("GB") == 1
    assert not gazetteer.look_up("Kisdon Hill")
    take, home = Take("t", "", "Gunnicide", recording="t.wav"), Familiar([], [], "Gunnerside, England")
    assert hear_name(take, (0, 9), "place", home, None).choices[0] == "Gunnerside"


@pytest.mark.parametrize(
    "body",
    [b"<html>Sign in</html>", BRITAIN[:-30], zipped("1\tMuker\n"), zipped(name="FR.txt")],
    ids=range(4),
)
def test_a_damaged_download_is_explained_and_the_last_one_stays(fetch, body):
    fetch(BRITAIN)
    with pytest.raises(FociError, match="came damaged"):
        fetch(body)
    assert gazetteer.look_up("Gunnerside")


def test_a_refused_download_is_explained(fetch):
    with pytest.raises(FociError, match="could not be downloaded"):
        fetch(BRITAIN, "FR")
