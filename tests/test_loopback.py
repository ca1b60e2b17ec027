"""What the pages' server makes of a request. tests/viewer/test_server.py tries its guards."""

import httpx

from foci_voice.errors import FociError
from foci_voice.loopback import Loopback, Reply, asset


def answer(call):
    if call.route == "refused":
        raise FociError("That is not a date.")
    if call.route == "echo":
        return Reply(f"{call.method} {call.query} {call.body.decode()}".encode())
    return asset("foci_voice.viewer", call.route)


def test_a_call_is_handed_over_and_a_refusal_is_told():
    server = Loopback(answer)
    with httpx.Client(base_url=server.start(), trust_env=False) as client:
        client.headers["Origin"] = f"http://127.0.0.1:{client.base_url.port}"
        assert client.post("echo?who=Zo%C3%AB", content="café").text == "POST {'who': 'Zoë'} café"
        assert (client.get("refused").status_code, client.get("refused").text) == (400, "That is not a date.")
        assert client.get("").headers["Content-Type"] == "text/html; charset=utf-8"
        assert client.get("..%2fserver.py").status_code == 404
    server.close()
    assert server.has_ended
