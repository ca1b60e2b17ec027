"""How each kind of provider wants a question put, and how it words a reply."""

from dataclasses import dataclass
from typing import Any, Literal, Protocol

from foci_voice.agent.config import USUAL_URLS, Kind, Provider
from foci_voice.agent.exchange import Query, schema_of

Json = dict[str, Any]
Ending = Literal["whole", "truncated", "refused"]
# A small model repeats itself for minutes unless its lists must end. Not every cloud takes such a limit.
MOST_ITEMS = 8
# After any other reason for stopping, such as schema_enforcement_failed, the text is no answer.
ANTHROPIC_ENDINGS: dict[str, Ending] = {
    "end_turn": "whole",
    "max_tokens": "truncated",
    "model_context_window_exceeded": "truncated",
}


@dataclass(frozen=True)
class Completion:
    text: str
    ending: Ending
    has_reasoning: bool
    loading_s: float = 0
    remote_host: str = ""


class Dialect(Protocol):
    chat_path: str
    ping_path: str

    def headers(self, key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {key}"} if key else {}

    def request(self, provider: Provider, question: Query[Any], budget: int) -> Json: ...

    def completion(self, reply: Json) -> Completion: ...


def _messages(question: Query[Any]) -> list[Json]:
    return [{"role": "system", "content": question.system}, {"role": "user", "content": question.user}]


class Ollama(Dialect):
    chat_path = "/api/chat"
    ping_path = "/api/version"

    def request(self, provider: Provider, question: Query[Any], budget: int) -> Json:
        return {
            "model": provider.model,
            "messages": _messages(question),
            "format": schema_of(question.shape, MOST_ITEMS),
            "stream": False,
            # Or a long prompt silently loses its start.
            "truncate": False,
            "shift": False,
            "keep_alive": "30m",
            "options": {"num_ctx": provider.context, "num_predict": budget, "temperature": 0},
        }

    def completion(self, reply: Json) -> Completion:
        return Completion(
            text=reply["message"]["content"],
            ending="truncated" if reply.get("done_reason") == "length" else "whole",
            has_reasoning=bool(reply["message"].get("thinking")),
            loading_s=reply.get("load_duration", 0) / 1e9,
            remote_host=reply.get("remote_host", ""),
        )


class OpenAI(Dialect):
    chat_path = "/v1/chat/completions"
    ping_path = "/v1/models"

    def request(self, provider: Provider, question: Query[Any], budget: int) -> Json:
        most_items = MOST_ITEMS if provider.is_loopback else None
        schema = {"name": "reply", "strict": True, "schema": schema_of(question.shape, most_items)}
        request = {
            "model": provider.model,
            "messages": _messages(question),
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        if provider.root == USUAL_URLS["openai"]:  # whose reasoning models reject the other two
            return request | {"max_completion_tokens": budget}
        return request | {"max_tokens": budget, "temperature": 0}

    def completion(self, reply: Json) -> Completion:
        choice = reply["choices"][0]
        message, finish = choice["message"], choice.get("finish_reason")
        reasoning = message.get("reasoning_content") or message.get("reasoning") or ""
        spent = (reply.get("usage") or {}).get("completion_tokens_details") or {}
        is_refused = message.get("refusal") or finish == "content_filter"
        return Completion(
            text=message.get("content") or reasoning,  # LM Studio can put the whole answer there
            ending="refused" if is_refused else "truncated" if finish == "length" else "whole",
            has_reasoning=bool(reasoning or spent.get("reasoning_tokens")),
        )


class Anthropic(Dialect):
    chat_path = "/v1/messages"
    ping_path = "/v1/models"

    def headers(self, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})

    def request(self, provider: Provider, question: Query[Any], budget: int) -> Json:
        return {
            "model": provider.model,
            "system": [{"type": "text", "text": question.system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": question.user}],
            "output_config": {"format": {"type": "json_schema", "schema": schema_of(question.shape)}},
            "max_tokens": budget,
        }

    def completion(self, reply: Json) -> Completion:
        blocks, stop = reply["content"], reply.get("stop_reason")
        return Completion(
            text="".join(block["text"] for block in blocks if block["type"] == "text"),
            ending=ANTHROPIC_ENDINGS.get(stop or "end_turn", "refused"),
            has_reasoning=any(block["type"] == "thinking" for block in blocks),
        )


DIALECTS: dict[Kind, Dialect] = {"ollama": Ollama(), "openai": OpenAI(), "anthropic": Anthropic()}
