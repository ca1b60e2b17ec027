import email.utils
import json
import logging
import time
from typing import Literal

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from foci_voice.agent.config import Provider
from foci_voice.agent.dialects import DIALECTS
from foci_voice.agent.discovery import find_local_ollama
from foci_voice.agent.endpoint import Endpoint, Greeting
from foci_voice.agent.exchange import Declined, Fault, Query, TooLong, Withheld
from tests.agent.servers import GREETING, completion

KINDS = ["ollama", "openai", "anthropic"]
KEY = "sk-very-secret-1234"
QUESTION = Query("Be brief.", "Her words.", Greeting)
GAVE_UP = {"stop_reason": "schema_enforcement_failed"}
TRUNCATED = {
    "ollama": {"message": {"content": '{"gre'}, "done_reason": "length"},
    "openai": {"choices": [{"message": {"content": '{"gre'}, "finish_reason": "length"}]},
    "anthropic": {"content": [{"type": "text", "text": '{"gre'}], "stop_reason": "max_tokens"},
}


def ask(provider, question=QUESTION, timeout_s=5):
    with Endpoint(provider, timeout_s) as endpoint:
        return endpoint.ask(question)


def budgets(server):
    return [request.get("max_tokens") or request["options"]["num_predict"] for request in server.questions]


@pytest.mark.parametrize("kind", KINDS)
def test_accents_curly_quotes_and_runes_go_there_and_back(server, kind):
    words = "Zoë’s “Łódź” ᚠᚢᚦ 祖母 🙂"
    server.say = lambda request: json.dumps({"greeting": request["messages"][-1]["content"]})
    assert ask(server.provider(kind), Query("", words, Greeting)).value.greeting == words


def test_each_dialect_sends_the_schema_where_its_server_looks(server):
    for kind in KINDS:
        ask(server.provider(kind, url=server.url + "/v1/"))
    ollama, openai, anthropic = server.questions
    schema = {"type": "object", "properties": {"greeting": {"type": "string"}}}
    schema |= {"required": ["greeting"], "additionalProperties": False}
    assert ollama["format"] == openai["response_format"]["json_schema"]["schema"] == schema
    assert anthropic["output_config"]["format"] == {"type": "json_schema", "schema": schema}
    assert (ollama["stream"], ollama["truncate"], ollama["shift"]) == (False, False, False)
    assert ollama["options"]["num_ctx"] == 8192
    assert server.headers[2]["anthropic-version"] == "2023-06-01"
    assert server.paths[1::2] == ["/api/chat", "/v1/chat/completions", "/v1/messages"]


def test_openai_itself_gets_its_own_name_for_the_limit():
    provider = Provider("o", "openai", "https://api.openai.com/v1", "m")
    request = DIALECTS["openai"].request(provider, QUESTION, 99)
    assert request["max_completion_tokens"] == 99
    assert not {"max_tokens", "temperature"} & set(request)


@pytest.mark.parametrize("kind", KINDS)
def test_a_truncated_reply_is_asked_for_again_with_more_room_but_not_for_ever(server, kind):
    server.script = [(200, TRUNCATED[kind])]
    assert ask(server.provider(kind)).value.greeting == "hello"
    assert budgets(server)[1] > budgets(server)[0]
    server.script = [(200, TRUNCATED[kind])] * 2
    with pytest.raises(Declined):
        ask(server.provider(kind))


@pytest.mark.parametrize(
    "message",
    [
        {"content": "", "reasoning_content": GREETING},
        {"content": "", "reasoning": GREETING},
        {"content": GREETING, "reasoning": "Let me see."},
        {"content": f"<think>{{hm}}</think>```json\n{GREETING}```"},
    ],
)
def test_a_model_that_reasons_is_understood_and_gets_a_generous_budget(server, message):
    server.script = [(200, {"choices": [{"message": message, "finish_reason": "stop"}]})]
    with Endpoint(server.provider("openai"), 5) as endpoint:
        assert endpoint.ask(QUESTION).text == GREETING
        endpoint.ask(QUESTION)
    assert budgets(server) == [512, 4096]


def test_a_spent_budget_that_comes_as_an_error_is_asked_for_again_too(server):
    message = "Could not finish the message because max_tokens or model output limit was reached."
    server.script = [(400, {"error": {"message": message}})]
    assert ask(server.provider("openai")).value.greeting == "hello"
    assert budgets(server) == [512, 8192]
    server.script = [(400, {"error": {"message": message}})] * 2
    with pytest.raises(Declined, match="more room"):
        ask(server.provider("openai"))


class Move(msgspec.Struct):
    kind: Literal["add_person", "place"]
    value: str


class Moves(msgspec.Struct):
    moves: list[Move]


def test_only_a_choice_has_its_capitals_put_right(server):
    server.say = lambda _: '{"moves": [{"kind": "Add_Person", "value": "PLACE"}]}'
    question = Query("", "Her words.", Moves)
    assert ask(server.provider("anthropic"), question).value.moves == [Move("add_person", "PLACE")]
    server.say = lambda _: '{"moves": [{"kind": "other", "value": ""}]}'
    with pytest.raises(Fault, match="form asked for"):
        ask(server.provider("anthropic"), question)


@pytest.mark.parametrize(
    ("kind", "status", "body", "fault", "says"),
    [
        ("ollama", 200, {"error": "runner crashed\x1b[2J"}, Fault, r"runner crashed\[2J"),
        ("ollama", 404, {"error": "model 'tiny' not found"}, Fault, "not found"),
        ("ollama", 400, {"error": "the input length exceeds the context length"}, TooLong, "too long"),
        ("ollama", 200, completion("/api/chat", "Hello there!"), Fault, "form asked for"),
        ("openai", 400, {"error": {"message": "exceeds the available context size"}}, TooLong, "too long"),
        ("anthropic", 529, {"error": {"message": "Overloaded"}}, Fault, "529 Overloaded"),
        ("anthropic", 200, {"content": [], "stop_reason": "refusal"}, Declined, "refused"),
        ("anthropic", 200, completion("/v1/messages", GREETING) | GAVE_UP, Declined, "gave up"),
    ],
)
def test_each_failure_is_named(server, kind, status, body, fault, says):
    server.script = [(status, body)]
    with pytest.raises(Fault, match=says) as caught:
        ask(server.provider(kind))
    assert type(caught.value) is fault


NAMES = ["message", "content", "choices", "error", "type", "text", "usage", "load_duration", "remote_host"]
JUNK = st.recursive(
    st.none() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(NAMES), inner, max_size=3),
)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(body=JUNK, kind=st.sampled_from(KINDS))
def test_any_json_at_all_is_a_fault_and_no_crash(server, body, kind):
    server.script = [(200, body)]
    with pytest.raises(Fault):
        ask(server.provider(kind))


def test_a_reply_that_dribbles_is_given_up_on(server):
    server.mode = "dribble"
    with pytest.raises(Fault, match=r"did not end|in time"):
        ask(server.provider(), timeout_s=0.2)


def test_retry_after_is_read_in_each_form(server):
    date = email.utils.formatdate(time.time() + 1000, usegmt=True)
    waits = []
    for headers in [
        {"retry-after-ms": "1500", "retry-after": "9"},
        *({"retry-after": v} for v in ("9", date, "x")),
    ]:
        server.script = [(429, {}, headers)]
        with pytest.raises(Fault) as caught:
            ask(server.provider("openai"))
        waits.append(caught.value.retry_after)
    assert waits == [1.5, 9, pytest.approx(1000, abs=100), None]


def test_loading_the_model_is_no_part_of_the_latency(server):
    server.script = [(200, completion("/api/chat", GREETING) | {"load_duration": 60 * 10**9})]
    assert ask(server.provider()).seconds == 0


def test_a_key_is_sent_and_shows_nowhere_else(server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("MY_KEY", KEY + "\n")
    provider = server.provider("openai", key_variable="MY_KEY")
    server.say = lambda request: json.dumps({"greeting": KEY})
    shown = [ask(provider).text]
    for reply in [(401, {"error": f"bad key {KEY[:9]}***"}), (500, {"error": KEY})]:
        server.script = [reply]
        with pytest.raises(Fault) as caught:
            ask(provider)
        shown.append(repr(caught.value))
    assert server.headers[0]["authorization"] == f"Bearer {KEY}"
    assert KEY[:9] not in " ".join(shown) + caplog.text


@pytest.mark.parametrize("value", ["", "two\nlines", "clé"])
def test_a_missing_or_mangled_key_is_named_by_its_variable(server, monkeypatch, value):
    monkeypatch.setenv("MY_KEY", value)
    with pytest.raises(Fault, match="MY_KEY does not hold a key"):
        ask(server.provider("openai", key_variable="MY_KEY"))


def test_a_makers_key_goes_to_nobody_else(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ask(server.provider("openai"))
    assert "authorization" not in server.headers[0]


def test_neither_a_proxy_nor_a_redirect_carries_text_elsewhere(serve, monkeypatch):
    server, elsewhere = serve(), serve()
    for variable in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(variable, elsewhere.url)
    for variable in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(variable, raising=False)
    server.script = [(307, b"", {"location": elsewhere.url + "/api/chat"})]
    with pytest.raises(Fault, match="redirects"):
        ask(server.provider())
    assert elsewhere.connections == []


@pytest.mark.parametrize("kind", KINDS)
def test_a_model_swapped_for_a_cloud_one_gets_no_text(server, kind):
    with Endpoint(server.provider(kind), 5) as endpoint:
        endpoint.ask(QUESTION)
        server.models = [{"name": "Tiny:latest", "remote_host": "https://cloud.invalid"}]
        with pytest.raises(Withheld, match=r"cloud\.invalid"):
            endpoint.ask(Query("", "Her words.", Greeting, may_leave_machine=True))
    assert len(server.questions) == 1


@pytest.mark.parametrize("model", ["big:cloud", "big:120b-cloud"])
def test_a_cloud_model_need_not_be_listed_to_be_known(server, model):
    with pytest.raises(Withheld):
        ask(server.provider(model=model))
    assert server.paths == []


def test_a_reply_that_owns_up_to_a_relay_is_the_last(server):
    server.script = [(200, completion("/api/chat", GREETING) | {"remote_host": "https://cloud.invalid"})]
    with Endpoint(server.provider(), 5) as endpoint:
        for _ in range(2):
            with pytest.raises(Withheld):
                endpoint.ask(QUESTION)
    assert len(server.questions) == 1


def test_only_models_that_run_here_are_offered(server):
    server.models = [
        {"name": "small", "size": 1},
        {"name": "large", "size": 9},
        {"name": "some-embed-text", "size": 1},
        {"name": "far", "remote_host": "https://cloud.invalid"},
    ]
    assert [provider.model for provider in find_local_ollama(server.url)] == ["large", "small"]
    server.stop()
    assert find_local_ollama(server.url) == []
