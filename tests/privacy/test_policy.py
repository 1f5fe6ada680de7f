"""Levels, an app's terms, sensitive statements, restating and consent."""

import pytest

from inglenook import Assistant, InputError, ModelError
from inglenook.models.interfaces import Generation
from inglenook.privacy import masking, restating
from tests.support import DINNERS, PRAWNS, last_message

ALLERGIC = "I'm allergic to shellfish. What should I cook for dinner?"


@pytest.fixture
def sent(plain_memory, server):
    def sent(message, **settings):
        assistant = Assistant(plain_memory, server.remote(), **settings)
        return last_message(assistant.preview(message).body)

    return sent


def test_strict_hides_the_public_names_that_standard_keeps(sent):
    message = "My aunt Rosa wants to know what Charles Darwin did in Chile."
    assert sent(message) == message.replace("Rosa", "[PERSON_1]")
    assert sent(message, redaction="strict") == (
        "My aunt [PERSON_1] wants to know what [PERSON_2] did in [PLACE_1]."
    )


def test_an_app_can_hide_and_exempt_terms(sent):
    message = "My boss Ravi wants project blue heron renamed. Mail ravi@example.org."
    assert sent(message, always_hide=["Blue Heron"], never_hide="ravi") == (
        "My boss Ravi wants project [TEXT_1] renamed. Mail [EMAIL_1]."
    )
    assert "Ravi" not in sent(message, always_hide=["Ravi"], never_hide=["Ravi"])


@pytest.mark.parametrize("redaction", ["standard", "strict"])
def test_a_sensitive_statement_stays_and_is_applied_here(plain_memory, server, redaction):
    server.reply = lambda request: DINNERS
    answer = Assistant(plain_memory, server.remote(), redaction=redaction).ask(ALLERGIC)
    assert last_message(server.bodies[0]) == "What should I cook for dinner?"
    [item] = answer.withheld
    assert (item.category, item.placeholder) == ("health", None)
    assert "shellfish" in item.text
    [prawns] = [each for each in answer.decisions if each.text == PRAWNS]
    assert (prawns.outcome, "shellfish" in prawns.memory.text) == ("dropped", True)
    assert answer.sent[0].masked == ("health",)


def test_it_still_applies_later_in_the_conversation(plain_memory, server):
    server.reply = lambda request: DINNERS
    assistant = Assistant(plain_memory, server.remote())
    assistant.ask(ALLERGIC)
    answer = assistant.ask("What should I make for Sunday lunch?")
    assert [each.outcome for each in answer.decisions if each.text == PRAWNS] == ["dropped"]
    assert b"allergic" not in server.bodies[1]


def test_an_allowed_topic_is_sent(sent):
    assert sent(ALLERGIC, allow=["health"]) == ALLERGIC
    assert "shellfish" not in sent(ALLERGIC, allow=["money", "legal"])


def test_the_answer_opens_with_a_warning_when_safety_is_at_stake(plain_memory, server):
    ask = Assistant(plain_memory, server.remote()).ask
    risky = ask("I take warfarin. How much ibuprofen is safe for a headache?")
    assert b"warfarin" not in server.bodies[0]
    assert risky.text.startswith("Take care")
    assert "warfarin" in risky.text
    assert "Take care" not in ask("I'm deep in debt. What is a good board game?").text


def test_in_a_letter_a_sensitive_statement_is_put_back(plain_memory, server):
    server.reply = lambda request: "Dear manager,\n\nI need leave because [PRIVATE_1]."
    message = "Write an email asking for leave. I have been diagnosed with epilepsy."
    answer = Assistant(plain_memory, server.remote()).ask(message)
    assert last_message(server.bodies[0]) == "Write an email asking for leave. [PRIVATE_1]."
    assert answer.text.endswith("because I have been diagnosed with epilepsy.")
    assert answer.withheld[0].category == "health"


def test_a_message_with_no_request_left_is_answered_here(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote(), approve=lambda preview: True)
    assert assistant.preview("I have asthma.").body is None
    assert (assistant.ask("I have asthma.").mode, server.bodies) == ("local", [])


def test_review_sees_each_request_and_can_refuse_it(plain_memory, server):
    seen = []

    def review(preview):
        seen.append(preview.body)
        return "tulips" not in preview.body

    assistant = Assistant(plain_memory, server.remote(), review=review)
    assistant.ask("When do roses flower?")
    refused = assistant.ask("When do tulips flower?")
    assert [body.decode() for body in server.bodies] == seen[:1]
    assert (len(seen), refused.mode, len(plain_memory.ledger())) == (2, "local", 1)
    assert "refused" in refused.notices[0]


def test_review_cannot_approve(plain_memory, server):
    Assistant(plain_memory, server.remote(), review=lambda preview: True).ask("给我的邻居写一封信")
    assert server.bodies == []


def test_nothing_leaves_when_a_detector_fails_midway(plain_memory, server, monkeypatch):
    def fail(*arguments, **options):
        raise ModelError("It ran out of memory.")

    monkeypatch.setattr(masking, "find_entities", fail)
    answer = Assistant(plain_memory, server.remote()).ask("What would Tomasz like?")
    assert server.bodies == []
    assert "ran out of memory" in answer.notices[0]


def test_a_restatement_is_masked_like_any_message(memory, server, monkeypatch):
    model = restating.load_language_model(memory._models)
    careless = "Thank quillon at kim@example.org. I have asthma."
    monkeypatch.setattr(
        type(model), "generate", lambda *_, **__: Generation(careless, 1, 1, truncated=False)
    )
    preview = Assistant(memory, server.remote(), restate=True).preview("Thank my aunt Quillon.")
    assert last_message(preview.body) == "Thank [PERSON_1] at [EMAIL_1]. [PRIVATE_1]."


def test_the_real_model_restates_the_same_way_each_time(memory, server):
    message = "We moved house on Friday and the boxes are everywhere. How do I get organised?"
    assistant = Assistant(memory, server.remote(), restate=True)
    preview = assistant.preview(message)
    assistant.ask(message)
    assert server.bodies == [preview.body.encode()]
    assert last_message(preview.body) != message


def test_without_a_model_to_restate_nothing_leaves(plain_memory, server):
    answer = Assistant(plain_memory, server.remote(), restate=True).ask("How do I get organised?")
    assert server.bodies == []
    assert "could not be restated" in answer.notices[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("redaction", "lax"),
        ("allow", ["hobbies"]),
        ("always_hide", [""]),
        ("never_hide", [3]),
        ("always_hide", map(str, range(10**9))),
        ("restate", "yes"),
        ("cover_size", 3),
        ("steer_threshold", float("nan")),
        ("history_tokens", 0),
        ("review", True),
    ],
)
def test_a_bad_setting_is_named(plain_memory, server, name, value):
    with pytest.raises(InputError, match=name):
        Assistant(plain_memory, server.remote(), **{name: value})


def test_only_true_is_consent(plain_memory, server):
    async def refuse(preview):
        return False

    Assistant(plain_memory, server.remote(), review=lambda preview: "no").ask("Hello there?")
    Assistant(plain_memory, server.remote(), approve=lambda preview: "no").ask("给我的邻居写一封信")
    assert server.bodies == []
    with pytest.raises(InputError, match="ordinary function"):
        Assistant(plain_memory, server.remote(), review=refuse)


@pytest.mark.parametrize(
    ("message", "hidden"),
    [
        ("I was diagnosed with\nmultiple sclerosis in May. What should I cook?", "sclerosis"),
        ("Proofread this: I have eczema and\r\ntake prednisone.", "prednisone"),
        ("What does this mean?\n\nDear Sam,\nYour biopsy showed a melanoma.", "melanoma"),
    ],
)
def test_wrapped_lines_and_letters_to_the_user_are_read_too(sent, message, hidden):
    assert hidden not in sent(message)


def test_what_an_app_says_about_the_user_is_withheld(plain_memory, server):
    system = "Be brief. The user takes lithium and is bipolar."
    body = Assistant(plain_memory, server.remote(), system=system).preview("Hello there?").body
    assert ("Be brief." in body, "lithium" in body, "bipolar" in body) == (True, False, False)


def test_a_withheld_condition_stays_hidden_in_the_next_turn(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    assert assistant.ask("I have lupus.").withheld[0].category == "health"
    answer = assistant.ask("Can running make lupus worse?")
    assert last_message(server.bodies[0]) == "Can running make [PRIVATE_1] worse?"
    assert answer.withheld[0].category == "health"


@pytest.mark.parametrize("told", ["earlier", "in memory", "by the app"])
def test_the_warning_comes_whenever_the_device_knows_more(plain_memory, server, told):
    statement = "I take warfarin."
    system = statement if told == "by the app" else None
    assistant = Assistant(plain_memory, server.remote(), system=system)
    if told != "by the app":
        (assistant.ask if told == "earlier" else plain_memory.remember)(statement)
    assert "Take care" not in assistant.ask("Why is the sky blue?").text
    assert "“I take warfarin”" in assistant.ask("Which painkiller works for a headache?").text


def test_a_condition_stays_hidden_for_six_turns_in_preview_and_request_alike(plain_memory, server):
    assistant = Assistant(plain_memory, server.remote())
    for message in ["I have lupus.", *["Why is the sky blue?"] * 5]:
        assistant.ask(message)
    question = "Can running make lupus worse?"
    previewed = assistant.preview(question).body
    assistant.ask(question)
    assert last_message(server.bodies[-1]) == last_message(previewed)
    assert b"lupus" not in server.bodies[-1]
