"""OpenAI's chat completions, and the many servers that imitate them."""

import httpx

from ..calls import Call
from ..errors import Malformed, ServerFailed
from ..payload import Payload, as_text, field, text_of_blocks, token_count
from ..reply import Finish, Update
from ..urls import is_loopback
from .base import Extras, Message

_PATH = "/chat/completions"
_AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com")
_AZURE_NEWER_FIELDS_SINCE = "2024-09-01"
_NEVER_CONTINUE = (
    *_AZURE_HOSTS,
    ".api.openai.com",
    ".api.anthropic.com",
    ".generativelanguage.googleapis.com",
)
_FINISHES = {
    "length": Finish.TRUNCATED,
    "model_length": Finish.TRUNCATED,
    "content_filter": Finish.FILTERED,
}


class OpenAI:
    def request_path(self, base_path: str) -> str:
        return base_path.removesuffix(_PATH) + _PATH

    def headers(self, url: httpx.URL, api_key: str | None) -> dict[str, str]:
        if api_key is None:
            return {}
        if url.host.endswith(_AZURE_HOSTS):
            return {"api-key": api_key}
        return {"Authorization": f"Bearer {api_key}"}

    def fields(
        self, url: httpx.URL, messages: list[Message], max_tokens: int, extras: Extras
    ) -> Payload:
        newer = _knows_newer_fields(url)
        limit = "max_completion_tokens" if newer else "max_tokens"
        fields: Payload = {"messages": messages, limit: max_tokens, **extras}
        # Local servers know this field, but some hosted imitators refuse a request that has it.
        if newer or is_loopback(url):
            fields["stream_options"] = {"include_usage": True}
        return fields

    def continuing_fields(self, url: httpx.URL) -> Payload | None:
        if f".{url.host}".endswith(_NEVER_CONTINUE):
            return None
        return {"continue_final_message": True, "add_generation_prompt": False}

    def read_event(self, event: Payload) -> Update:
        return _read_choice(event, "delta", usual_finish=None)

    def read_whole(self, reply: Payload) -> Update:
        if not reply.get("choices"):
            raise Malformed("The remote's JSON is not a chat completion: check the provider.")
        return _read_choice(reply, "message", usual_finish=Finish.COMPLETE)


def _knows_newer_fields(url: httpx.URL) -> bool:
    if url.host.endswith(_AZURE_HOSTS):
        version: str | None = url.params.get("api-version")
        return version is None or version >= _AZURE_NEWER_FIELDS_SINCE
    return f".{url.host}".endswith(".api.openai.com")


def _read_choice(payload: Payload, part: str, usual_finish: Finish | None) -> Update:
    # The chunk with the token counts has no choices.
    choice: object = next(iter(field(payload, "choices", list)), {})
    reason = field(choice, "finish_reason", str)
    if reason == "error":
        raise ServerFailed("The remote failed while writing its reply.", retryable=True)
    message = field(choice, part, dict)
    blocks = message.get("content")
    text = text_of_blocks(blocks) if isinstance(blocks, list) else field(message, "content", str)
    return Update(
        text=text + field(message, "refusal", str),
        finish=_FINISHES.get(reason, Finish.COMPLETE) if reason else usual_finish,
        input_tokens=token_count(payload.get("usage"), "prompt_tokens"),
        output_tokens=token_count(payload.get("usage"), "completion_tokens"),
        calls=tuple(map(_call, field(message, "tool_calls", list))),
    )


def _call(part: object) -> Call:
    function = field(part, "function", dict)
    # Some imitators give the arguments as an object.
    given = function.get("arguments")
    return Call(
        id=field(part, "id", str),
        name=field(function, "name", str),
        arguments=as_text(given) if isinstance(given, dict) else field(function, "arguments", str),
        index=field(part, "index", int),
    )
