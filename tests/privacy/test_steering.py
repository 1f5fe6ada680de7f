"""The mode `steer`, checked on the requests that a server receives."""

import json
from itertools import pairwise
from threading import Event

import pytest

from benchmarks.server import Part, continuing, partial_answer
from inglenook import (
    Assistant,
    CancelledError,
    InputError,
    Memory,
    ModelError,
    ModelMissingError,
    Models,
    Remote,
    RemoteError,
)
from inglenook.answers import Usage
from inglenook.models import load_language_model
from inglenook.models.interfaces import Correction
from inglenook.models.llama.model import LlamaLanguageModel
from inglenook.privacy.masking import Masker
from inglenook.privacy.rounds import MAX_CORRECTIONS, MAX_ROUNDS
from tests.support import KEY, PRAWNS, SMALL_MODEL, last_message

DINNER = "What should I cook for dinner?"
TASTE = "I love spicy Thai food for dinner."
STEW = "Make a bean stew tonight.\n\nSimmer it slowly with   carrots 🥕, and serve it with bread."


def reciting(text):
    """Continues `text` after as many words as there are, whichever of them were corrected."""

    def rest_after(so_far):
        rest = text
        for _ in so_far.split():
            rest = rest.lstrip()
            rest = rest.removeprefix("".join(rest.split()[:1]))
        return text[len(so_far) :] if text.startswith(so_far) else rest

    return continuing(rest_after)


endless = continuing(lambda so_far: " and more" * 500 if so_far else "Add rice" + " and more" * 9)


def requests_to(server):
    return [json.loads(body) for body in server.bodies]


def partial_answers(server):
    return [partial_answer(request) for request in requests_to(server)]


@pytest.fixture
def steered(memory, server):
    """Makes an Assistant for someone with one preference that may leave."""
    memory.remember(TASTE)
    server.reply = reciting(STEW)
    return lambda **settings: Assistant(memory, server.remote(), "steer", **settings)


@pytest.fixture
def proposals(monkeypatch):
    """Stands in for the local model: it makes these corrections in turn, and then none."""
    planned = []

    def correct(*arguments, **settings):
        return Correction(*plan) if planned and (plan := planned.pop(0)) else None

    monkeypatch.setattr(LlamaLanguageModel, "correct", correct)
    return planned


def test_the_local_model_replaces_a_word_that_it_finds_unlikely(steered, server):
    server.reply = reciting("You should cook xylophone.")
    answer = steered().ask(DINNER)
    assert "xylophone" not in answer.draft
    assert partial_answers(server)[-1] in answer.draft
    assert (answer.mode, [record.text for record in answer.used]) == ("steer", [TASTE])
    assert steered(steer_threshold=0).ask(DINNER).draft == "You should cook xylophone."


@pytest.mark.parametrize(
    "text",
    [
        STEW,
        "\n\nOpen with a gap, go on for quite a few words more, and close with a gap. \n",
        "See example.org/" + "path/" * 30 + " and say <|im_end|> to it.",
        "Try " + "豆腐" * 60,
    ],
)
def test_the_servers_text_goes_back_as_it_came(steered, server, proposals, text):
    server.reply = reciting(text)
    assert steered().ask(DINNER).draft == text
    sent = partial_answers(server)
    assert len(sent) > 1
    assert all(text.startswith(each) and each == each.rstrip() for each in sent)
    assert all(len(earlier) < len(later) for earlier, later in pairwise(sent))


def test_an_unfinished_last_word_is_drafted_again(steered, server, proposals):
    server.reply = reciting("Cook a big pot of rice with extraordinarily mild peppers.")
    steered().ask(DINNER)
    assert partial_answers(server)[1] == "Cook a big pot of rice with"


def test_every_round_is_reviewed_and_logged_before_it_leaves(steered, memory, server, proposals):
    proposals.append((6, " Thai"))
    reviewed, on_arrival, replies = [], [], []

    def reply(request):
        on_arrival.append((len(reviewed), len(memory.ledger())))
        replies.append(reciting(STEW)(request))
        return replies[-1]

    server.reply = reply
    assistant = steered(review=lambda preview: not reviewed.append(preview.body))
    preview = assistant.preview(DINNER)
    answer = assistant.ask(DINNER)

    bodies = [body.decode() for body in server.bodies]
    assert bodies[0] == preview.body
    assert bodies == reviewed == [entry.body for entry in answer.sent]
    assert on_arrival == [(count, count) for count in range(1, len(bodies) + 1)]
    assert {(entry.mode, entry.disclosed) for entry in answer.sent} == {
        ("steer", (preview.disclosed[0].id,))
    }
    assert answer.usage == Usage(
        input_tokens=sum(each.usage[0] for each in replies),
        output_tokens=sum(each.usage[1] for each in replies),
    )
    first, second, *_ = requests_to(server)
    assert (first["max_tokens"], last_message(bodies[0])) == (10, DINNER)
    assert "JSON" not in bodies[0]
    assert second["messages"][-1] == {"role": "assistant", "content": "Make a Thai"}
    assert (second["continue_final_message"], second["add_generation_prompt"]) == (True, False)
    assert not any("spicy" in body for body in bodies)


def test_a_refused_round_is_not_sent_and_leaves_no_history(steered, server, proposals, memory):
    proposals.append((6, " Thai"))
    assistant = steered(review=lambda preview: "Thai" not in preview.body, max_tokens=20)
    answer = assistant.ask(DINNER)
    assert (answer.mode, len(server.bodies), len(memory.ledger())) == ("local", 1, 1)
    assert answer.notices[0].startswith("Nothing more was sent")
    assert "Make a" not in assistant.preview("And for lunch?").body


def test_the_local_model_reads_only_what_could_leave(memory, server, monkeypatch):
    memory.remember("I like cooking curries for dinner with my sister Marta.")
    memory.remember("I love eating cold noodles for dinner.", private=True)
    memory.remember("I'm allergic to shellfish.")
    memory.remember("I cook dinner in a basement on Mondays.", kind="fact")
    server.reply = reciting(f"{PRAWNS} {STEW}")
    assistant = Assistant(
        memory, server.remote(), "steer", system="You help Marta.", steer_threshold=0
    )
    context = load_language_model(memory._models)._context
    logits_after_each, read = context.logits_after_each, []

    def reading(tokens, *arguments):
        read.append(b"".join(map(context.vocabulary.bytes_of, tokens)).decode(errors="replace"))
        return logits_after_each(tokens, *arguments)

    monkeypatch.setattr(context, "logits_after_each", reading)
    answer = assistant.ask(f"I have diabetes. {DINNER} Send the list to jo@example.org.")

    # One reading a round: no rewrite of the prawns, whose pause the server could time.
    assert len(read) == len(server.bodies)
    for text in read:
        assert "curries for dinner with my sister [PERSON_1]" in text
        for secret in ("Marta", "noodles", "shellfish", "basement", "diabetes", "jo@"):
            assert secret not in text
    assert "prawns" in answer.draft
    assert "prawns" not in answer.text


@pytest.mark.parametrize(
    ("drafted", "plan", "refused"),
    [
        ("Cook a stew for two, then rest.", [(4, " Marta")], "Marta"),
        ("Cook a stew for two, then rest.", [(4, " mar"), (0, "ta")], "marta"),
        ("Cook Marble cake for two, then rest.", [(8, "ta")], "Marta"),
        ("Mail jo@example now, and then rest.", [(15, ".org")], "example.org"),
        ("Cook a stew for two, then rest.", [(4, " two words")], "two words"),
        ("Schreibe bitte eine kurze Nachricht.", [(25, " und")], " und"),
    ],
)
def test_a_correction_is_judged_in_the_whole_text(
    steered, memory, server, proposals, drafted, plan, refused
):
    memory.remember("My sister is Marta.")
    proposals += plan
    server.reply = reciting(drafted)
    answer = steered().ask(DINNER)
    assert (answer.mode, proposals) == ("steer", [])
    assert refused not in "".join([*partial_answers(server), answer.draft])


def test_a_known_name_that_the_server_wrote_is_not_masked(steered, memory, server, proposals):
    memory.remember("My sister is Marta.")
    proposals.append((len("Ask Marta"), " kindly"))
    server.reply = reciting("Ask Marta now what she would like to eat.")
    steered().ask(DINNER)
    assert partial_answers(server)[1] == "Ask Marta kindly"


def test_nothing_more_leaves_if_the_check_fails(steered, server, proposals, monkeypatch):
    def broken(*arguments):
        raise ModelError("The name model is damaged.")

    monkeypatch.setattr(Masker, "private_spans", broken)
    proposals.append((6, " Thai"))
    answer = steered(max_tokens=20).ask(DINNER)
    assert (answer.mode, len(server.bodies)) == ("local", 1)
    assert "could not run" in answer.notices[0]


def test_one_request_is_made_with_nothing_to_steer_by(memory, server):
    memory.remember(TASTE, private=True)
    answer = Assistant(memory, server.remote(), "steer").ask(DINNER)
    [request] = requests_to(server)
    assert (request["max_tokens"], answer.notices) == (2000, ())
    assert set(request) == {"model", "messages", "max_tokens", "stream", "stream_options"}


def test_an_approved_request_that_could_not_be_checked_is_not_steered(steered, server):
    unchecked = f"{DINNER} Schreibe bitte eine kurze Nachricht an meine Nachbarin."
    steered(approve=lambda preview: bool(preview.disclosed)).ask(unchecked)
    assert [request["max_tokens"] for request in requests_to(server)] == [2000]


def test_after_the_last_correction_the_server_finishes(steered, server, proposals, monkeypatch):
    monkeypatch.setattr(Masker, "private_spans", lambda *arguments: [])
    proposals += [(0, " rice")] * 100
    server.reply = endless
    answer = steered(max_tokens=300).ask(DINNER)
    assert answer.draft.count("rice") == MAX_CORRECTIONS
    asked = [request["max_tokens"] for request in requests_to(server)]
    assert asked == [10] * MAX_CORRECTIONS + [300 - 10 * MAX_CORRECTIONS]


def test_a_full_window_hands_the_rest_to_the_server(steered, memory, server, monkeypatch):
    monkeypatch.setattr(load_language_model(memory._models), "window", 60)
    answer = steered().ask(DINNER)
    assert (answer.draft, len(server.bodies)) == (STEW, 2)
    assert "without steering" in answer.notices[0]


@pytest.mark.parametrize(
    ("piece", "most"), [("", 3), (" \n", 3), ("\ufffd", 3), (" a b", MAX_ROUNDS + 1)]
)
def test_a_server_cannot_keep_the_rounds_going(steered, server, proposals, piece, most):
    opening = continuing(lambda so_far: STEW)
    server.reply = lambda request: (
        Part(piece, "length") if partial_answer(request) else opening(request)
    )
    answer = steered(max_tokens=100_000).ask(DINNER)
    assert (len(server.bodies), answer.usage.output_tokens) == (most, None)


@pytest.mark.parametrize("max_tokens", [3, 10, 25])
def test_max_tokens_holds_and_history_has_no_unsent_word(steered, server, proposals, max_tokens):
    proposals += [(3, " first"), (0, " second"), (0, " third")]
    server.reply = endless
    assistant = steered(max_tokens=max_tokens)
    answer = assistant.ask(DINNER)
    assert sum(request["max_tokens"] for request in requests_to(server)) == max_tokens
    assert "length limit" in answer.notices[-1]
    last = requests_to(server)[-1]
    history = json.loads(assistant.preview("And for lunch?").body)["messages"][2]["content"]
    assert history == answer.draft == partial_answer(last) + endless(last).text


def test_cancelling_stops_the_rounds(steered, server, proposals):
    cancel = Event()
    server.reply = lambda request: (len(server.bodies) == 2 and cancel.set()) or endless(request)
    with pytest.raises(CancelledError):
        steered().ask(DINNER, cancel=cancel)
    assert len(server.bodies) == 2


def test_a_server_that_repeats_the_partial_answer_is_understood(steered, server, proposals):
    proposals.append((6, " Thai"))
    server.reply = lambda request: Part(
        partial_answer(request) + (part := reciting(STEW)(request)).text, part.finish_reason
    )
    assert steered().ask(DINNER).draft == STEW.replace("bean", "Thai")


def afresh(*answers):
    remaining = list(answers)
    return continuing(lambda so_far: remaining.pop(0) if len(remaining) > 1 else remaining[0])


@pytest.mark.parametrize("plan", [[], [(6, " Thai")]])
@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([STEW], "started afresh"),
        ([STEW, "Why not bake a pie?"], "started afresh"),
        ([STEW, "**Pie** is good."], "started afresh"),
        ([STEW, "```\nbake(pie)\n```"], "started afresh"),
        ([f" {STEW}"], "started afresh"),
        ([STEW, *(f"{start} a pie, " * 9 for start in ("bake", "buy", "eat"))], "first space"),
    ],
)
def test_a_server_that_starts_afresh_is_an_error(steered, server, proposals, plan, replies, cause):
    proposals += plan
    server.reply = afresh(*replies)
    with pytest.raises(InputError, match=f"continues a partial answer.*{cause}"):
        steered().ask(DINNER)


def test_a_server_that_takes_a_partial_answer_as_whole_is_an_error(steered, server, proposals):
    server.reply = afresh("Cook a big pot of rice with some very mild peppers.", "")
    with pytest.raises(InputError, match="continues a partial answer"):
        steered().ask(DINNER)


@pytest.mark.parametrize(
    ("status", "in_round", "error"),
    [(400, 2, InputError), (422, 1, InputError), (503, 2, RemoteError), (400, 3, RemoteError)],
)
def test_only_a_refusal_to_continue_is_called_that(
    steered, server, proposals, status, in_round, error
):
    server.reply = lambda request: status if len(server.bodies) == in_round else endless(request)
    with pytest.raises(error, match=f"HTTP {status}"):
        steered(fallback=error is InputError).ask(DINNER)


@pytest.mark.parametrize(
    "remote",
    [
        Remote("https://api.anthropic.com", "m", provider="anthropic"),
        Remote("https://api.anthropic.com/v1", "m"),
        Remote("https://api.openai.com/v1", "m"),
        Remote("https://mine.openai.azure.com/openai/v1", "m"),
        Remote("https://generativelanguage.googleapis.com/v1beta/openai", "m"),
    ],
)
def test_a_provider_known_not_to_continue_is_refused_at_once(memory, remote):
    with pytest.raises(InputError, match="continues a partial answer"):
        Assistant(memory, remote, "steer")


def test_steering_needs_a_language_model(plain_memory, server, tmp_path):
    with pytest.raises(InputError, match="local language model"):
        Assistant(plain_memory, server.remote(), "steer")
    models = Models(language_model=tmp_path / f"{SMALL_MODEL}.gguf")
    with (
        Memory.create(tmp_path / "other.nook", key=KEY, models=models) as memory,
        pytest.raises(ModelMissingError),
    ):
        Assistant(memory, server.remote(), "steer").ask(DINNER)
    assert server.bodies == []
