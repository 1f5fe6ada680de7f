"""The request: its body, fixed before anything is sent, and its headers."""

import json
import re
from collections.abc import Mapping, Sequence

import httpx

from .endpoint import Endpoint
from .errors import ConfigError
from .providers import PROVIDERS
from .providers.base import Extras, Message

_SURROGATE = re.compile(r"[\ud800-\udfff]")
# Reasoning would use up a short part's tokens, and some servers continue no reply that has it.
_NO_REASONING = {"chat_template_kwargs": {"enable_thinking": False}}
_HEADERS = {
    "Accept": "text/event-stream, application/json",
    "Accept-Encoding": "identity",
    "Content-Type": "application/json",
    "User-Agent": "inglenook",
}


def encode(
    endpoint: Endpoint,
    messages: Sequence[Mapping[str, object]],
    *,
    max_tokens: int,
    so_far: str | None = None,
    extras: Extras | None = None,
) -> str:
    """The exact JSON body to preview, log and send. Equal arguments give an equal body.

    For a reply that is written in parts, `so_far` is the text to continue: empty at first.
    """
    if type(max_tokens) is not int or max_tokens < 1:
        raise ConfigError("max_tokens must be a whole number above zero.")
    turns = [_role_and_content(message) for message in messages]
    if all(turn["role"] == "system" for turn in turns):
        raise ConfigError("A request needs a user or assistant message.")
    provider, url = PROVIDERS[endpoint.provider], httpx.URL(endpoint.url)
    if so_far:
        turns.append({"role": "assistant", "content": so_far})
    fields = provider.fields(url, turns, max_tokens, extras or {})
    if so_far is not None:
        continuing = provider.continuing_fields(url)
        if continuing is None:
            raise ConfigError("This provider does not continue a partial reply.")
        fields |= _NO_REASONING | (continuing if so_far else {})
    body = json.dumps({"model": endpoint.model, **fields, "stream": True}, ensure_ascii=False)
    # UTF-8 cannot carry these; replacing them now keeps the preview true to what is sent.
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", body)


def build_request(endpoint: Endpoint, body: str) -> httpx.Request:
    if not isinstance(body, str) or _SURROGATE.search(body):
        raise ConfigError("The request body must be a string that UTF-8 can encode.")
    url = httpx.URL(endpoint.url)
    headers = _HEADERS | PROVIDERS[endpoint.provider].headers(url, endpoint.api_key)
    return httpx.Request("POST", url, headers=headers, content=body.encode("utf-8"))


def _role_and_content(message: object) -> Message:
    """Other keys, such as a speaker's name or an app's metadata, stay on the device."""
    match message:
        case {"role": "assistant", "content": str(content), "tool_calls": [_, *_] as calls}:
            return {"role": "assistant", "content": content or None, "tool_calls": calls}
        case {"role": "tool", "content": str(content), "tool_call_id": str(call_id)}:
            return {"role": "tool", "tool_call_id": call_id, "content": content}
        case {"role": "system" | "user" | "assistant" as role, "content": str(content)}:
            return {"role": role, "content": content}
    raise ConfigError("Each message needs a role (system, user or assistant) and text content.")
