"""Anthropic's Messages API."""

from dataclasses import replace

import httpx

from ..calls import Call
from ..errors import Malformed
from ..payload import Payload, as_text, field, text_of_blocks, token_count
from ..reply import Finish, Update
from . import anthropic_tools
from .base import Extras, Message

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

    def fields(
        self, url: httpx.URL, messages: list[Message], max_tokens: int, extras: Extras
    ) -> Payload:
        orders = [each["content"] for each in messages if each["role"] == "system"]
        system = "\n\n".join(filter(None, [*orders, anthropic_tools.format_order(extras)]))
        fields: Payload = {"system": system} if system else {}
        fields |= {"messages": anthropic_tools.turns(messages), "max_tokens": max_tokens}
        return fields | anthropic_tools.fields(extras)

    def continuing_fields(self, url: httpx.URL) -> Payload | None:
        return None

    def read_event(self, event: Payload) -> Update:
        match event.get("type"):
            case "message_start":
                usage = field(event, "message", dict).get("usage")
                return Update(input_tokens=token_count(usage, "input_tokens"))
            case "content_block_start":
                block = field(event, "content_block", dict)
                if block.get("type") == "tool_use":
                    return Update(calls=(_call(block, field(event, "index", int)),))
                return Update(text_of_blocks([block]))
            case "content_block_delta":
                delta = field(event, "delta", dict)
                if delta.get("type") == "text_delta":
                    return Update(field(delta, "text", str))
                if delta.get("type") == "input_json_delta":
                    piece, index = field(delta, "partial_json", str), field(event, "index", int)
                    return Update(calls=(Call(arguments=piece, index=index),))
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
        blocks, reason = field(reply, "content", list), field(reply, "stop_reason", str)
        ending = _ending(text_of_blocks(blocks), reason or "end_turn", reply.get("usage"))
        uses = [block for block in blocks if block.get("type") == "tool_use"]
        return replace(ending, calls=tuple(map(_call, uses, range(len(uses)))))


def _call(block: Payload, index: int) -> Call:
    """In a stream the input is empty here, and follows in pieces."""
    given = field(block, "input", dict)
    arguments = as_text(given) if given else ""
    return Call(field(block, "id", str), field(block, "name", str), arguments, index)


def _ending(text: str, reason: str, usage: object) -> Update:
    finish = _FINISHES.get(reason, Finish.COMPLETE) if reason else None
    counts = token_count(usage, "input_tokens"), token_count(usage, "output_tokens")
    return Update(text, finish, *counts)
