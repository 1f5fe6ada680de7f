"""Tools and the other extras of a request, from OpenAI's form into Anthropic's."""

import json
from collections.abc import Iterator
from contextlib import suppress

from ..errors import Malformed
from ..payload import Payload, parse_payload
from .base import Extras, Message

_CHOICES = {"auto": "auto", "required": "any", "none": "none"}
_ONLY_JSON = "Reply with only JSON, and no code fence."


def turns(messages: list[Message]) -> list[Message]:
    converted: list[Message] = []
    after_a_result = False
    for message in messages:
        if message["role"] == "tool":
            if not after_a_result:  # all the results of one reply go in one message
                converted.append({"role": "user", "content": []})
            result = {"tool_use_id": message["tool_call_id"], "content": message["content"]}
            converted[-1]["content"].append({"type": "tool_result", **result})
        elif "tool_calls" in message:
            converted.append({"role": "assistant", "content": list(_blocks(message))})
        elif message["role"] != "system":
            converted.append(message)
        after_a_result = message["role"] == "tool"
    return converted


def fields(extras: Extras) -> Payload:
    """It refuses `temperature` together with `top_p`, and a temperature above 1."""
    found: Payload = {}
    if "temperature" in extras:
        found["temperature"] = min(extras["temperature"], 1)
    elif "top_p" in extras:
        found["top_p"] = extras["top_p"]
    if "tools" in extras:
        found["tools"] = [_tool(each["function"]) for each in extras["tools"]]
        found["tool_choice"] = _choice(extras)
    return found


def format_order(extras: Extras) -> str:
    """`response_format`, as a line for the system prompt."""
    if "response_format" not in extras:
        return ""
    schema = extras["response_format"].get("json_schema", {}).get("schema")
    fitting = f" It must fit this schema: {json.dumps(schema, ensure_ascii=False)}"
    return _ONLY_JSON + (fitting if schema else "")


def _blocks(message: Message) -> Iterator[Payload]:
    if (message["content"] or "").strip():
        yield {"type": "text", "text": message["content"]}
    for call in message["tool_calls"]:
        function, given = call["function"], {}
        with suppress(Malformed):
            given = parse_payload(function["arguments"].encode(errors="replace"))
        yield {"type": "tool_use", "id": call["id"], "name": function["name"], "input": given}


def _tool(function: Extras) -> Payload:
    described = {key: function[key] for key in ("name", "description") if key in function}
    return described | {"input_schema": function.get("parameters") or {"type": "object"}}


def _choice(extras: Extras) -> Payload:
    choice = extras.get("tool_choice", "auto")
    chosen: Payload = (
        {"type": _CHOICES[choice]}
        if isinstance(choice, str)
        else {"type": "tool", "name": choice["function"]["name"]}
    )
    if extras.get("parallel_tool_calls") is False and choice != "none":
        chosen["disable_parallel_tool_use"] = True
    return chosen
