"""Who the page's server answers, and with what."""

import json

import httpx
import pytest

from foci_voice.sitting.live import Sitting
from foci_voice.viewer.server import Viewer
from foci_voice.viewer.state import browser_name, picture_id
from tests.desk import wait_for


@pytest.fixture
def served(folder, settings):
    with Sitting.open(folder, settings) as sitting:
        viewer = Viewer(sitting)
        with httpx.Client(base_url=viewer.start(), trust_env=False) as client:
            yield sitting, viewer, client
        viewer.close()


def test_only_our_own_page_is_answered(served):
    sitting, viewer, client = served
    url = client.base_url
    origin = f"http://127.0.0.1:{url.port}"
    assert (url.host, viewer.start()) == ("127.0.0.1", str(url))
    refused = [
        client.get(f"{origin}/"),
        client.get(f"{origin}/events"),
        client.get(f"{origin}{url.path[:-2]}/"),
        client.get(f"{origin}/é/"),
        client.get("", headers={"Host": f"example.test:{url.port}"}),
        client.get("events", headers={"Origin": "http://example.test"}),
        client.post("skip"),
        client.post("skip", headers={"Origin": "null"}),
        client.post("skip", headers={"Origin": f"{origin}0"}),
        client.post(f"{origin}/wrong/skip", headers={"Origin": origin}),
    ]
    assert [(reply.status_code, reply.content) for reply in refused] == [(403, b"")] * len(refused)
    assert client.get("skip").status_code == 404
    assert sitting.view().position == 1
    assert client.post("skip", headers={"Origin": origin}).status_code == 200
    assert sitting.view().position == 2

    headers = client.get("").headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["Referrer-Policy"]) == ("no-store", "no-referrer")


def test_only_the_photo_in_view_is_served_and_no_path_is_told(served):
    sitting, _, client = served
    wait_for(lambda: sitting.view().preview and sitting.view().nearby)
    view = sitting.view()
    with client.stream("GET", "events") as events:
        line = next(events.iter_lines())
    assert view.preview.name not in line
    picture = json.loads(line.removeprefix("data: "))["picture"]
    assert client.get(f"picture/{picture}").content == view.preview.read_bytes()
    assert client.get(f"zoomed/{picture}").headers["Content-Type"] == "image/jpeg"
    for route in (f"picture/{picture_id(view.nearby[0])}", "scan1.jpg", "..%2fserver.py", "picture/None"):
        assert client.get(route).status_code == 404


def test_only_intents_are_obeyed_and_only_with_the_arguments_that_they_take(served):
    sitting, _, client = served
    client.headers["Origin"] = f"http://127.0.0.1:{client.base_url.port}"
    assert [client.post(name).status_code for name in ("open", "_request", "view")] == [404] * 3
    for name, body in [("move", "[]"), ("move", '["1"]'), ("move", "{"), ("edit", '["number", "7"]')]:
        assert "cannot read" in client.post(name, content=body).text
    assert client.post("move", json=[2]).status_code == 200
    assert sitting.view().position == 3


def test_keys_get_the_names_that_a_browser_gives_them():
    names = {"space": " ", "f9": "f9", "full_stop": ".", "left": "arrowleft", "ctrl+b": "ctrl+b"}
    names |= {name: name for name in ("pagedown", "escape", "enter", "tab", "delete", "home")}
    assert {name: browser_name(name) for name in names} == names
