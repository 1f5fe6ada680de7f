import json

import pytest

from inglenook_bridge import Endpoint, encode
from tests.bridge.calls import Call, Serve
from tests.bridge.loopback import respond
from tests.bridge.wire import AnthropicWire, OpenAIWire, Wire


def fragments(wire: Wire, index: int, call_id: str, name: str, *pieces: str) -> bytes:
    if isinstance(wire, OpenAIWire):
        parts = [{"id": call_id, "function": {"name": name}}]
        parts += [{"function": {"arguments": piece}} for piece in pieces]
        return b"".join(wire.delta({"tool_calls": [{"index": index, **each}]}) for each in parts)
    block = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
    deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
    return wire.named("content_block_start", index=index, content_block=block) + b"".join(
        wire.named("content_block_delta", index=index, delta=each) for each in deltas
    )


def calling(wire: Wire, serve: Serve, *calls: bytes) -> Call:
    stream = wire.opening() + b"".join(calls) + wire.finish("tool_use") + wire.closing()
    return Call(serve(respond(stream)).url, wire.provider)


@pytest.mark.parametrize("second_index", [1, 2])
def test_calls_are_put_together(wire: Wire, serve: Serve, second_index: int) -> None:
    first = fragments(wire, 1, "a", "send", '{"to": "\ud83d', '\ude00" }')
    call = calling(wire, serve, first, fragments(wire, second_index, "b", "wait"))
    assert [(each.id, each.name, each.arguments) for each in call.reply(may_call=True).calls] == [
        ("a", "send", '{"to": "😀" }'),
        ("b", "wait", "{}"),
    ]


def test_calls_that_were_not_asked_for_or_never_end_are_refused(wire: Wire, serve: Serve) -> None:
    calling(wire, serve, fragments(wire, 0, "a", "send")).fails("malformed", "empty")
    calling(wire, serve, fragments(wire, 0, "a", "")).fails("malformed", "naming", may_call=True)
    many = (fragments(wire, number, str(number), "send") for number in range(129))
    calling(wire, serve, *many).fails("too_long", "128 tool calls", may_call=True)


def test_anthropic_gets_tools_in_its_own_form() -> None:
    calls = [{"id": each, "function": {"name": "send", "arguments": '{"n": 1}'}} for each in "ab"]
    messages = [
        {"role": "user", "content": "Go."},
        {"role": "assistant", "content": "", "tool_calls": calls},
        *({"role": "tool", "tool_call_id": each, "content": "Sent."} for each in "ab"),
    ]
    extras = {
        "tools": [{"type": "function", "function": {"name": "send", "strict": True}}],
        "tool_choice": "required",
        "parallel_tool_calls": False,
        "temperature": 1.5,
        "top_p": 0.5,
        "response_format": {"type": "json_object"},
    }
    endpoint = Endpoint("https://example.org", "m", provider=AnthropicWire.provider)
    body = json.loads(encode(endpoint, messages, max_tokens=9, extras=extras))
    uses = [{"type": "tool_use", "id": each, "name": "send", "input": {"n": 1}} for each in "ab"]
    results = [{"type": "tool_result", "tool_use_id": each, "content": "Sent."} for each in "ab"]
    assert body == {
        "model": "m",
        "system": "Reply with only JSON, and no code fence.",
        "messages": [
            messages[0],
            {"role": "assistant", "content": uses},
            {"role": "user", "content": results},
        ],
        "max_tokens": 9,
        "temperature": 1,
        "tools": [{"name": "send", "input_schema": {"type": "object"}}],
        "tool_choice": {"type": "any", "disable_parallel_tool_use": True},
        "stream": True,
    }
