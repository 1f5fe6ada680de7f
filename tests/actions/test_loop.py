"""Promises 3 to 6 for a task that a remote model works on with tools."""

import asyncio
import json

import pytest

from inglenook import (
    Assistant,
    AsyncAssistant,
    AsyncMemory,
    InputError,
    Memory,
    Models,
    NotFoundError,
    Remote,
    RemoteError,
)
from tests.bridge.loopback import Server, respond
from tests.support import KEY, texts
from tests.vault.test_forgetting import decrypted_pages

TEXT = {"type": "string"}
FIELDS = {"flight": TEXT, "email": TEXT, "seat": {"enum": ["window", "aisle"]}, "note": TEXT}
TOOLS = [
    {"name": name, "parameters": {"properties": FIELDS, "required": ["flight", "email"]}}
    for name in ("book", "post")
]
REQUEST = "Book the morning flight."
PLAIN = Models(language_model=None)


class Caller:
    """A remote that makes one call of its `script` in each round, and then answers in words."""

    def __init__(self):
        self.script = [("book", {"flight": "XA204"})]
        self.server = Server([self._reply], None)
        self.remote = Remote(self.server.url, "m", retries=0)

    @property
    def bodies(self):
        return [request.body.decode() for request in self.server.requests]

    def _reply(self, peer):
        roles = [each["role"] for each in json.loads(self.bodies[-1])["messages"]]
        done, message = roles[::-1].index("user") // 2, {"content": "Done."}
        if done < len(self.script):
            name, arguments = self.script[done]
            written = arguments if isinstance(arguments, str) else json.dumps(arguments)
            function = {"name": name, "arguments": written}
            message = {"tool_calls": [{"id": f"c{done}", "type": "function", "function": function}]}
        respond(json.dumps({"choices": [{"message": message}]}).encode())(peer)


@pytest.fixture
def caller():
    with (made := Caller()).server:
        yield made
        made.server.shutdown()


@pytest.fixture
def assistant(plain_memory, caller):
    plain_memory.remember("My email is zorblat@x.org.")
    plain_memory.remember("I prefer aisle seats.")
    return Assistant(plain_memory, caller.remote, fallback=False)


def work(assistant, request=REQUEST, run=lambda call: call.arguments, allowed=("book",)):
    """Every call that was made. By default each tool repeats its arguments."""
    calls, action = [], assistant.act(request, TOOLS, allow_tools=allowed)
    while action.calls:
        calls += action.calls
        action = assistant.hand_back(action, {call.id: run(call) for call in action.calls})
    assert action.answer.text == "Done."
    return calls


@pytest.mark.parametrize("blank", [{}, {"email": ""}, {"email": None}, {"email": "[your email]"}])
def test_memory_fills_an_allowed_tool_and_the_server_never_sees_it(assistant, caller, blank):
    caller.script = [("book", {"flight": "XA204", **blank})]
    [call] = work(assistant, run=lambda _: "Seat 4C (AISLE); see /r?to=Zorblat%40x.org for more.")
    assert call.arguments == {"flight": "XA204", "email": "zorblat@x.org", "seat": "aisle"}
    assert (call.missing, len(call.used)) == ((), 2)
    result = json.loads(caller.bodies[1])["messages"][-1]["content"]
    assert result.startswith("Seat 4C ([kept on the device])")
    assert "zorblat" not in caller.bodies[1].lower()


def test_another_tool_gets_nothing_private(assistant, caller):
    caller.script = [(name, {"flight": "1", "note": "For [PERSON_1]"}) for name in ("post", "book")]
    post, book = work(assistant, "Book a flight and tell my friend Tobias.")
    assert (post.arguments, post.missing) == (caller.script[0][1], ("email",))
    assert book.arguments["note"] == "For Tobias"
    assert "Tobias" not in "".join(caller.bodies)


def test_two_people_send_the_same_bytes_even_to_a_server_that_guesses(tmp_path, caller):
    guesses = {"flight": "aisle", "note": "Is it ann@x.org, or bo@y.org, or window?"}
    caller.script = [("book", {"flight": "XA204"}), ("post", guesses)]
    for name, address, seat in (("ann", "ann@x.org", "aisle"), ("bo", "bo@y.org", "window")):
        with Memory.create(tmp_path / name, key=KEY, models=PLAIN) as memory:
            memory.remember(f"My email is {address}.")
            memory.remember(f"I prefer {seat} seats.")
            assistant = Assistant(memory, caller.remote)
            assistant.record_experience(REQUEST, succeeded=name == "bo", tool="book")
            calls = work(assistant, run=lambda it: {"saved": list(it.arguments.values())})
            assert calls[0].arguments["email"] == address
    assert caller.bodies[:3] == caller.bodies[3:]


def test_a_later_task_does_not_give_away_an_earlier_ones_values(assistant, caller):
    work(assistant)
    caller.script = [("post", {"flight": "XA204"})]
    work(assistant, "Show my booking.", lambda _: "It is an aisle seat for zorblat x org.", ())
    assert json.loads(caller.bodies[-1])["messages"][-1]["content"] == (
        "It is an [kept on the device] seat for [kept on the device]."
    )


def test_results_pass_the_gate_and_teach_nothing(assistant, caller, plain_memory):
    work(assistant, run=lambda _: {"agent": "Call +44 20 7946 0958.", "text": "I love jazz."})
    assert [entry.body for entry in plain_memory.ledger()] == caller.bodies
    assert "[PHONE_1]" in caller.bodies[1]
    plain_memory.learn()
    assert "jazz" not in "".join(texts(plain_memory.records()))
    assert texts(plain_memory.messages(assistant.conversation)) == [REQUEST, "Done."]


def test_a_result_that_cannot_be_checked_stays(assistant, caller):
    action = assistant.act(REQUEST, TOOLS)
    german = "Der Flug wurde leider gestrichen, weil das Wetter heute sehr schlecht ist."
    action = assistant.hand_back(action, {"c0": german})
    assert (len(caller.bodies), action.calls, action.answer.mode) == (1, (), "local")


def test_a_forgotten_value_is_gone_and_still_hidden(assistant, caller, plain_memory, tmp_path):
    action = assistant.act(REQUEST, TOOLS, allow_tools="book")
    plain_memory.forget(action.calls[0].used[0].id)
    assistant.hand_back(action, {"c0": "It was sent to zorblat@x.org."})
    assert "zorblat" not in caller.bodies[1]
    assert b"zorblat" not in decrypted_pages(plain_memory, tmp_path / "plain.nook")


def test_a_forgotten_task_goes_no_further(assistant, caller, plain_memory):
    action = assistant.act(REQUEST, TOOLS)
    plain_memory.forget(conversation=assistant.conversation)
    with pytest.raises(NotFoundError, match="forgotten"):
        assistant.hand_back(action, {"c0": "ok"})
    assert len(caller.bodies) == 1


def test_incognito_stores_nothing(plain_memory, caller):
    work(Assistant(plain_memory, caller.remote, incognito=True))
    assert plain_memory.records() == []
    assert [entry.body for entry in plain_memory.ledger()] == [None, None]


@pytest.mark.parametrize("call", [("erase_disk", {}), ("book", "[1]"), ("book", '{"a": NaN}')])
def test_a_call_that_makes_no_sense_never_reaches_the_app(assistant, caller, call):
    caller.script = [call]
    with pytest.raises(RemoteError):
        assistant.act(REQUEST, TOOLS)


def test_bad_use_is_refused_and_the_task_can_go_on(assistant, plain_memory):
    for tools, allowed in (([], ()), (TOOLS * 2, ()), (TOOLS, ["other"]), ([{"name": "a b"}], ())):
        with pytest.raises(InputError):
            assistant.act(REQUEST, tools, allow_tools=allowed)
    with pytest.raises(InputError, match="fill_arguments"):
        Assistant(plain_memory).act(REQUEST, TOOLS)
    action = assistant.act(REQUEST, TOOLS)
    for results in ({}, {"c0": "ok", "c1": "ok"}, {"c0": object()}, ["ok"]):
        with pytest.raises(InputError):
            assistant.hand_back(action, results)
    last = assistant.hand_back(action, {"c0": ""})
    for stale in (action, last):
        with pytest.raises(InputError):
            assistant.hand_back(stale, {"c0": "ok"})


def test_the_async_form(store, caller):
    async def main():
        async with await AsyncMemory.create(store, key=KEY, models=PLAIN) as memory:
            assistant = AsyncAssistant(memory, caller.remote)
            action = await assistant.act(REQUEST, TOOLS)
            return await assistant.hand_back(action, {"c0": "ok"})

    assert asyncio.run(main()).answer.text == "Done."
