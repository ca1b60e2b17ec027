"""Putting one question to one provider, and checking first where the text would go."""

import re
import time
from collections.abc import Callable
from typing import Any, Self

import msgspec

from foci_voice.agent.config import Provider
from foci_voice.agent.dialects import DIALECTS, Completion
from foci_voice.agent.exchange import (
    Answer,
    BudgetSpent,
    Cancelled,
    Declined,
    Fault,
    Query,
    Shape,
    Unconsented,
    Withheld,
    read_as,
)
from foci_voice.agent.line import Line

REPLY_TOKENS = 512
REASONING_TOKENS = 4096
OLLAMA_CLOUD = "https://ollama.com:443"


class OllamaModel(msgspec.Struct):
    name: str
    size: int = 0
    remote_host: str = ""


class Endpoint:
    def __init__(self, provider: Provider, timeout_s: float) -> None:
        self.provider = provider
        self.line = Line(provider)
        self._dialect = DIALECTS[provider.kind]
        self._timeout_s = timeout_s
        self._reasons = False
        self._relayed_to = ""  # as a reply once owned up to

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.line.close()

    def ping(self, timeout_s: float) -> float:
        """Seconds taken."""
        started = time.monotonic()
        self.line.decode(self.line.send(self._dialect.ping_path, timeout_s))
        return time.monotonic() - started

    def ask(self, question: Query[Shape], is_wanted: Callable[[], bool] = lambda: True) -> Answer[Shape]:
        self.check_leave(question.may_leave_machine)
        budget = REASONING_TOKENS if self._reasons else REPLY_TOKENS
        for _ in range(2):
            if not is_wanted():
                raise Cancelled("cancelled")
            started = time.monotonic()
            completion = self._complete(question, budget)
            if completion.ending == "refused":
                raise Declined("the model refused to answer, or gave up")
            if completion.ending == "whole":
                seconds = max(time.monotonic() - started - completion.loading_s, 0)
                return Answer(self.provider.name, *_parse(completion.text, question.shape), seconds)
            budget = max(2 * budget, 2 * REASONING_TOKENS if self._reasons else 0)
        raise Declined("the model did not finish its answer, even with more room")

    def ollama_models(self) -> list[OllamaModel]:
        """Empty where the server is no Ollama."""
        response = self.line.send("/api/tags", self._timeout_s)
        if response.status in (400, 401, 403, 404, 405, 501):
            return []
        if response.status == 200 and b'"models"' not in response.body:  # as LM Studio answers any path
            return []
        try:
            return msgspec.convert(self.line.decode(response).get("models") or [], list[OllamaModel])
        except msgspec.ValidationError:
            raise Fault("its list of models cannot be read") from None

    def relay(self) -> str:
        """The host to which an Ollama passes this model's questions on, if any.

        Ollama speaks all three dialects, so any server on this machine may be one.
        """
        if self.provider.kind != "ollama" and not self.provider.is_loopback:
            return ""
        name = self.provider.model.casefold()
        if re.search(r"[:-]cloud$", name):  # these work without being listed
            return OLLAMA_CLOUD
        names = {_short_name(name), _short_name(name) + ":latest"}
        hosts = (model.remote_host for model in self.ollama_models() if model.name.casefold() in names)
        return next(hosts, "") or self._relayed_to

    def check_leave(self, may_leave_machine: bool) -> None:
        relay = self.relay()  # every time, since a model can be swapped under the same name
        if relay and relay not in self.provider.consented:
            raise Unconsented(f"not used: it passes text on to {relay}, and there is no consent for that")
        if (relay or not self.provider.is_loopback) and not may_leave_machine:
            raise Withheld("this question may not leave the machine")

    def _complete(self, question: Query[Any], budget: int) -> Completion:
        request = self._dialect.request(self.provider, question, budget)
        try:
            reply = self.line.decode(self.line.send(self._dialect.chat_path, self._timeout_s, request))
        except BudgetSpent:  # as OpenAI answers when it all went on reasoning
            self._reasons = True
            return Completion("", "truncated", has_reasoning=True)
        try:
            completion = self._dialect.completion(reply)
            self._reasons |= completion.has_reasoning or "<think>" in completion.text[:100]
        except (LookupError, TypeError, AttributeError):
            raise Fault(f"its reply is not that of an {self.provider.kind} server") from None
        if completion.remote_host:
            self._relayed_to = completion.remote_host
            self.check_leave(question.may_leave_machine)
        return completion


class Greeting(msgspec.Struct):
    greeting: str


def try_out(provider: Provider, timeout_s: float) -> float:
    """The seconds that it takes over a question with nobody's words in it. Raises Fault."""
    question = Query('Answer in JSON: {"greeting": "..."}', "Say hello.", Greeting, may_leave_machine=True)
    with Endpoint(provider, timeout_s) as endpoint:
        return endpoint.ask(question).seconds


def consent_needed(provider: Provider) -> str | None:
    """An outside address that text would reach, and that has no consent yet."""
    if not provider.may_be_contacted:
        return provider.url
    with Endpoint(provider, timeout_s=2) as endpoint:
        try:
            relay = endpoint.relay()
        except Fault:  # it is asked again before any text is sent
            return None
    return relay if relay and relay not in provider.consented else None


def _short_name(model: str) -> str:
    """As Ollama lists it."""
    return model.removeprefix("registry.ollama.ai/").removeprefix("library/")


def _parse(text: str, shape: type[Shape]) -> tuple[str, Shape]:
    """Not every server enforces the schema: the JSON may follow reasoning, or sit in a code fence."""
    answer = str(text).rpartition("</think>")[2]
    answer = answer[answer.find("{") : answer.rfind("}") + 1]
    try:
        return answer, read_as(answer, shape)
    except (ValueError, RecursionError):
        raise Fault("the model did not answer in the form asked for") from None
