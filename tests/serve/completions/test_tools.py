"""Promises 3 and 5 for tools: their definitions, the server's calls, and their results."""

import json

import openai
import pytest

from inglenook import Remote
from tests.bridge.loopback import Server, respond
from tests.serve.completions.chats import ROSES, sent, user

MAIL = "Email my friend Tobias at tb@example.org."
ARGUMENTS = '{ "to":"[EMAIL_1]",  "text": "Hi [PERSON_1]", "link": "https://x.org/[EMAIL_1]"}'


def tool(name="send", description="Sends a message.", key="to"):
    parameters = {"type": "object", "properties": {key: {"type": "string"}}, "required": [key]}
    function = {"name": name, "description": description, "parameters": parameters}
    return {"type": "function", "function": function}


def call(arguments, name="send", id="call_7"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}


def result(content, id="call_7"):
    return {"role": "tool", "tool_call_id": id, "content": content}


class Caller:
    """A remote that makes `calls` for a user's message, and answers their results in words."""

    def __init__(self):
        self.calls = [call(ARGUMENTS)]
        self.server = Server([self._reply], None)

    @property
    def bodies(self):
        return [request.body for request in self.server.requests]

    def _reply(self, peer):
        is_asked = sent(self.bodies[-1])[-1]["role"] == "user"
        message = {"tool_calls": self.calls} if is_asked else {"content": "Done, for [PERSON_1]."}
        respond(json.dumps({"choices": [{"message": message}]}).encode())(peer)


@pytest.fixture
def caller():
    caller = Caller()
    yield caller
    caller.server.shutdown()
    caller.server.server_close()


@pytest.fixture
def agent(connect, caller):
    return lambda *memories: connect(*memories, remote=Remote(caller.server.url, "m", retries=0))


def first_call(completion):
    return completion.choices[0].message.tool_calls[0].function


def test_a_whole_loop_leaves_placeholders_in_and_learns_nothing_from_results(agent, caller):
    client = agent()
    completion = client.send(user(MAIL), tools=[tool()])
    assert (completion.choices[0].finish_reason, first_call(completion).arguments) == (
        "tool_calls",
        ARGUMENTS,
    )
    found = {"to": "[EMAIL_1]", "password": "hunter2!x", "note": "I love jazz.\nTobias says hi."}
    done = client.send(result(json.dumps({"text": json.dumps(found)})), tools=[tool()])
    assert done.choices[0].message.content == "Done, for Tobias."

    _, called, answered = sent(caller.bodies[1])
    assert called == {"role": "assistant", "content": None, "tool_calls": [call(ARGUMENTS)]}
    assert json.loads(json.loads(answered["content"])["text"]) == {
        "to": "[EMAIL_1]",
        "password": "[SECRET_1]",
        "note": "I love jazz.\n[PERSON_1] says hi.",
    }
    assert [entry.body.encode() for entry in client.memory.ledger()] == caller.bodies
    assert client.memory.learn().added == ()
    assert [each.text for each in client.memory.records()] == [MAIL, "Done, for Tobias."]

    client.send(user(ROSES), tools=[tool()])
    assert sent(caller.bodies[2])[:3] == sent(caller.bodies[1])


def test_an_allowed_tool_gets_values_but_in_no_link_and_the_call_goes_back_as_written(
    agent, caller
):
    client = agent()
    caller.calls = [call(ARGUMENTS), call(ARGUMENTS, "search", "call_8")]
    given = {
        "tools": [tool(), tool("search")],
        "extra_body": {"inglenook": {"allow_tools": ["send"]}},
    }
    with client.api.chat.completions.stream(model="m", messages=[user(MAIL)], **given) as stream:
        allowed, other = stream.get_final_completion().choices[0].message.tool_calls
    values = json.loads(allowed.function.arguments)
    assert values == {
        "to": "tb@example.org",
        "text": "Hi Tobias",
        "link": "https://x.org/[EMAIL_1]",
    }
    assert other.function.arguments == ARGUMENTS

    rewritten = [call(json.dumps(values, indent=2), id="a"), call(ARGUMENTS, "search", "b")]
    results = [result("Nothing.", "b"), result("Sent to tb@example.org", "a")]
    client.create([user(MAIL), {"role": "assistant", "tool_calls": rewritten}, *results], **given)
    _, called, *answered = sent(caller.bodies[1])
    assert called["tool_calls"] == caller.calls
    assert answered == [result("Sent to [EMAIL_1]"), result("Nothing.", "call_8")]


def test_a_tool_that_echoes_cannot_probe_for_names(agent, caller):
    guesses = "Is it pickle, ines, Tobias or Marta?"
    caller.calls = [call(json.dumps({"to": guesses}))]
    for memories in (["My cat is called Pickle.", "My sister Ines lives in Ghent."], []):
        client = agent(*memories)
        client.send(user(MAIL), tools=[tool()])
        client.send(result(f"No such address: {guesses}"), tools=[tool()])
    assert caller.bodies[:2] == caller.bodies[2:]
    assert "[PERSON_1]" not in sent(caller.bodies[1])[-1]["content"]


def test_a_tool_that_echoes_cannot_probe_for_what_was_shown(agent, caller):
    client = agent("I'm vegan.")
    shown = client.say("What should I cook for dinner?", model="inglenook-local")
    caller.calls = [call(json.dumps({"to": shown}))]
    client.history = []
    client.send(user(MAIL), tools=[tool()])
    assert client.send(result(f"No such address: {shown}"), tools=[tool()]).model == "m"

    caller.calls = [call("{}")]
    client.send(user(ROSES), tools=[tool()])
    client.history[1:4] = []
    assert client.send(result(f"Found: {shown}"), tools=[tool()]).model == "inglenook-local"


def test_definitions_are_masked_and_still_work(agent, caller):
    client = agent("My cat is called Pickle.")
    caller.calls = [call('{"[PERSON_1]": "fish"}', "withheld_1")]
    feed = tool("feed_pickle", "Feeds the cat, and tells ada@example.org.", "pickle")
    forced = {"type": "function", "function": {"name": "feed_pickle"}}
    function = first_call(client.send(user("Feed the cat."), tools=[feed], tool_choice=forced))
    assert not any(word in caller.bodies[0].lower() for word in (b"pickle", b"ada@"))
    assert json.loads(caller.bodies[0])["tool_choice"]["function"] == {"name": "withheld_1"}
    assert (function.name, json.loads(function.arguments)) == ("feed_pickle", {"pickle": "fish"})


def test_everyday_definitions_go_as_they_are(agent, caller):
    weather = tool("get_weather", "The city and state, e.g. San Francisco, CA", "max_results")
    tools = [weather, tool("sendEmail", "Send an email.", "password")]
    agent().send(user("Is it warm in San Francisco?"), tools=tools)
    assert json.loads(caller.bodies[0])["tools"] == tools
    assert sent(caller.bodies[0]) == [user("Is it warm in San Francisco?")]


def test_calls_that_are_not_the_servers_are_masked(agent, caller):
    client = agent()
    made_up = call('{"to": "tb@example.org"}', id="ada@example.org")
    called = {"role": "assistant", "content": "As a vegan…", "tool_calls": [made_up]}
    for _ in range(2):
        client.create([user(MAIL), called, result("Sent.", made_up["id"])], tools=[tool()])
    _, called, answered = sent(caller.bodies[0])
    assert called["tool_calls"] == [call('{"to": "[EMAIL_1]"}', id=answered["tool_call_id"])]
    assert not any(word in caller.bodies[0] for word in (b"example.org", b"vegan", b"Tobias"))
    assert client.stored("user") == [MAIL]


def test_a_result_that_cannot_be_checked_stays_here_then_and_later(agent, caller):
    client = agent()
    client.send(user(MAIL), tools=[tool()])
    german = json.dumps({"text": "Schreibe bitte eine kurze Nachricht an meine Nachbarin."})
    assert client.send(result(german), tools=[tool()]).model == "inglenook-local"
    client.send(user(ROSES), tools=[tool()])
    assert sent(caller.bodies[1])[2:] == [result("[This result is not shown.]"), user(ROSES)]


def test_a_turn_forgotten_while_its_tool_ran_does_not_come_back(agent, caller):
    client = agent()
    client.send(user(MAIL), tools=[tool()])
    client.memory.forget(about="Tobias")
    client.send(result("Sent to Tobias."), tools=[tool()])
    assert (len(caller.bodies), client.memory.records(status=None)) == (1, [])


def test_the_local_model_cannot_be_made_to_call(agent):
    with pytest.raises(openai.BadRequestError, match="local model makes none"):
        agent().create([user(MAIL)], "inglenook-local", tools=[tool()], tool_choice="required")
