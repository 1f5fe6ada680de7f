"""What OpenAI's client expects of a server."""

import json
import threading

import openai
import pydantic
import pytest

from benchmarks.server import Part
from inglenook import Models
from tests.serve.completions.chats import DINNER, NOTE, ROSES, assistant, sent, user
from tests.serve.running import eventually, ok
from tests.support import CURRY, DINNERS, SMALL_MODEL, STEAK


def test_a_whole_completion(client, server):
    server.reply = lambda request: Part(DINNERS, usage=(30, 12))
    completion = client.send(user(DINNER))
    [choice] = completion.choices
    assert CURRY in choice.message.content
    assert STEAK not in choice.message.content
    assert (choice.finish_reason, completion.model) == ("stop", "replay")
    assert completion.usage.total_tokens == 42
    why = ok(client.sidecar.client.get(f"/api/why/{completion.inglenook['answer']}"))
    assert why["sent"][0]["body"].encode() == server.bodies[0]


def test_a_stream_adds_up_to_an_answer_that_is_recognised(client, server):
    server.reply = lambda request: Part("Dear [PERSON_1], hello. " * 30, "length", (5, 6))
    *chunks, last = client.create([user(NOTE)], stream=True, stream_options={"include_usage": True})
    text = "".join(chunk.choices[0].delta.content or "" for chunk in chunks)
    assert text.startswith("Dear Tobias, hello.")
    assert [chunk.choices[0].finish_reason for chunk in chunks][-2:] == [None, "length"]
    assert (last.choices, last.usage.total_tokens) == ([], 11)
    client.create([user(NOTE), assistant(text.strip()), user(ROSES)])
    assert sent(server.bodies[1])[1] == assistant("Dear [PERSON_1], hello. " * 30)


def test_the_model_name_chooses_the_mode(client, server):
    names = [model.id for model in client.api.models.list()]
    assert names[0] == client.api.models.retrieve("replay").id
    assert {"inglenook-local", "inglenook-anonymized"} < set(names)
    assert client.create([user(DINNER)], "inglenook-local").model == "inglenook-local"
    with pytest.raises(openai.NotFoundError):
        client.create([user(DINNER)], "Inglenook-locl")
    assert server.bodies == []
    client.create([user(DINNER)], "inglenook-anonymized")
    assert b"I'm vegan." in server.bodies[0]


def test_only_known_harmless_parameters_are_passed_on(client, server):
    client.create(
        [{"role": "user", "name": "ada_osei", "content": [{"type": "text", "text": ROSES}]}],
        temperature=0.5,
        max_completion_tokens=50,
        user="ada@example.org",
        metadata={"who": "Ada"},
        stop=["Ada"],
        seed=7,
        extra_body={"a_future_field": "Ada"},
    )
    body = json.loads(server.bodies[0])
    assert set(body) == {
        "model",
        "messages",
        "max_tokens",
        "temperature",
        "stream",
        "stream_options",
    }
    assert (body["temperature"], body["max_tokens"], body["messages"][1]) == (0.5, 50, user(ROSES))
    assert "not_for" not in body["messages"][0]["content"]


@pytest.mark.parametrize("stream", [False, True])
def test_a_stop_sequence_cuts_the_answer_and_not_the_draft(client, server, stream):
    draft = "Roses flower in June. " * 12 + "END. Then they rest."
    server.reply = lambda request: draft
    reply = client.create([user(ROSES)], stop="END", stream=stream)
    pieces = [each.choices[0].delta for each in reply] if stream else [reply.choices[0].message]
    text = "".join(piece.content or "" for piece in pieces)
    assert text == draft.partition("END")[0]
    client.create([user(ROSES), assistant(text), user(DINNER)])
    assert sent(server.bodies[1])[1] == assistant(draft)


def test_system_and_developer_prompts_pass_the_gate(client, server):
    system = {"role": "system", "content": "The user's email is ada@example.org."}
    developer = {"role": "developer", "content": "The user has diabetes. Be brief."}
    client.create([system, user(ROSES), developer])
    prompt = json.loads(server.bodies[0])["messages"][0]["content"]
    assert prompt.endswith("email is [EMAIL_1].\n\n[PRIVATE_1]. Be brief.")
    assert client.stored("user") == [ROSES]


class Letter(pydantic.BaseModel):
    """For ada@example.org."""

    to: str
    text: str


def test_a_schema_is_masked_and_its_json_comes_back_whole(client, server):
    server.reply = lambda request: json.dumps({"to": "[PERSON_1]", "text": STEAK})
    parsed = client.api.chat.completions.parse(
        model="any", messages=[user(NOTE)], response_format=Letter
    )
    assert parsed.choices[0].message.parsed == Letter(to="Tobias", text=STEAK)
    schema = json.loads(server.bodies[0])["response_format"]["json_schema"]["schema"]
    assert (schema["description"], schema["required"]) == ("For [EMAIL_1].", ["to", "text"])


def test_the_local_model_is_held_to_json(connect):
    client = connect(remote=None, models=Models(language_model=SMALL_MODEL))
    assert [model.id for model in client.api.models.list()] == ["inglenook-local"]
    text = client.say("What is 2 + 2?", response_format={"type": "json_object"}, max_tokens=80)
    assert isinstance(json.loads(text), dict)


def test_what_cannot_be_checked_or_honoured_is_refused_and_nothing_is_kept(client, server):
    def parts(kind):
        return [user([{"type": "text", "text": ROSES}, {"type": kind, kind: {"url": "x"}}])]

    result = {"role": "tool", "tool_call_id": "a", "content": "Sunny."}
    cases = [
        *((parts(kind), {}, "images, audio and files") for kind in ("image_url", "input_audio")),
        ([*parts("file"), assistant("Yes."), user(ROSES)], {}, "images, audio and files"),
        ([user(f"See ![](data:image/png;base64,{'A' * 80})")], {}, "images, audio and files"),
        ([user(ROSES), assistant("In")], {}, "must end with a user's message"),
        ([{"role": "system", "content": "Hi."}], {}, "must end with a user's message"),
        ([user(ROSES), user(" ")], {}, "empty"),
        ([user("x" * 1_000_001)], {}, "1 MB"),
        ([user(ROSES), result], {}, "must answer the calls"),
        ([{"role": "narrator", "content": ROSES}], {}, "messages.0.role"),
        ([user(ROSES)], {"n": 2}, "`n` is not supported"),
        ([user(ROSES)], {"logprobs": True}, "`logprobs` is not supported"),
        ([user(ROSES)], {"tool_choice": "required"}, "does not define"),
        ([user(ROSES)], {"temperature": 9}, "temperature"),
        ([user(ROSES)], {"extra_body": {"inglenook": {"incognito": True}}}, "not known"),
    ]
    for messages, given, cause in cases:
        with pytest.raises(openai.BadRequestError, match=cause) as caught:
            client.create(messages, stream=True, **given)
        assert "roses" not in str(caught.value)
    assert (server.bodies, client.stored("user")) == ([], [])


@pytest.mark.parametrize("stream", [False, True])
def test_failures_have_their_own_status(connect, server, stream):
    client = connect(settings={"fallback": False})
    server.reply = lambda request: 401
    with pytest.raises(openai.InternalServerError) as caught:
        client.create([user(ROSES)], stream=stream)
    assert (caught.value.status_code, caught.value.code) == (502, "remote_auth")
    client.sidecar.service.lock()
    with pytest.raises(openai.APIStatusError, match="Unlock it"):
        client.create([user(ROSES)], stream=stream)


def test_a_stream_that_breaks_off_ends_with_an_error(client, server):
    heard = threading.Event()

    def reply(request):
        yield "Roses flower in June. " * 20
        heard.wait(60)

    server.reply, server.finish_reason = reply, "error"
    chunks = client.create([user(ROSES)], stream=True)
    next(chunks)
    heard.set()
    with pytest.raises(openai.APIError, match="broke off"):
        list(chunks)


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_that_leaves_cancels_the_turn(client, server, stream):
    hung_up = threading.Event()

    def endless(request):
        try:
            while not hung_up.wait(0.02):
                yield "Roses flower in June. "
        finally:
            hung_up.set()

    server.reply = endless
    if stream:
        client.create([user(ROSES)], stream=True).close()
    else:
        client.create([user(DINNER)], "inglenook-local")  # so that the models are loaded
        with pytest.raises(openai.APITimeoutError):
            client.create([user(ROSES)], timeout=2)
    eventually(lambda: not client.memory._calls._threads)
    assert not any("Roses" in text for text in client.stored("assistant"))
    hung_up.set()
