"""Anthropic's Messages API."""

import httpx

from ..errors import Malformed
from ..payload import Payload, field, text_of_blocks, token_count
from ..reply import Finish, Update
from .base import Message

_FINISHES = {
    "max_tokens": Finish.TRUNCATED,
    "model_context_window_exceeded": Finish.TRUNCATED,
    "refusal": Finish.FILTERED,
}


class Anthropic:
    def request_path(self, base_path: str) -> str:
        return base_path.removesuffix("/v1/messages").removesuffix("/v1") + "/v1/messages"

    def headers(self, url: httpx.URL, api_key: str | None) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": api_key} if api_key else {})

    def fields(self, url: httpx.URL, messages: list[Message], max_tokens: int) -> Payload:
        system = "\n\n".join(each["content"] for each in messages if each["role"] == "system")
        turns = [each for each in messages if each["role"] != "system"]
        fields: Payload = {"system": system} if system else {}
        return fields | {"messages": turns, "max_tokens": max_tokens}

    def continuing_fields(self, url: httpx.URL) -> Payload | None:
        return None

    def read_event(self, event: Payload) -> Update:
        match event.get("type"):
            case "message_start":
                usage = field(event, "message", dict).get("usage")
                return Update(input_tokens=token_count(usage, "input_tokens"))
            case "content_block_start":
                return Update(text_of_blocks([field(event, "content_block", dict)]))
            case "content_block_delta":
                delta = field(event, "delta", dict)
                if delta.get("type") == "text_delta":
                    return Update(field(delta, "text", str))
            case "message_delta":
                reason = field(field(event, "delta", dict), "stop_reason", str)
                return _ending("", reason, event.get("usage"))
            case "message_stop":
                return Update(last=True)
        # Pings, reasoning, and whatever kinds of event are added later.
        return Update()

    def read_whole(self, reply: Payload) -> Update:
        if "content" not in reply:
            raise Malformed("The remote's JSON is not an Anthropic message: check the provider.")
        text = text_of_blocks(field(reply, "content", list))
        return _ending(text, field(reply, "stop_reason", str) or "end_turn", reply.get("usage"))


def _ending(text: str, reason: str, usage: object) -> Update:
    finish = _FINISHES.get(reason, Finish.COMPLETE) if reason else None
    counts = token_count(usage, "input_tokens"), token_count(usage, "output_tokens")
    return Update(text, finish, *counts)
