"""What memory adds to a request: by mode, and when the user releases a record."""

import pytest

from inglenook import Assistant, NotFoundError
from tests.support import DINNERS, PRAWNS, last_message

DINNER = "What should I cook for dinner?"


@pytest.fixture
def foodie(plain_memory, server):
    server.reply = lambda request: DINNERS
    plain_memory.remember("I like cooking curries with my sister Marta.")
    plain_memory.remember("I'm allergic to shellfish.")
    plain_memory.remember("I love eating cold noodles for dinner.", private=True)
    plain_memory.remember("I cook dinner in a flat on Mondays.", kind="fact")
    plain_memory.remember("I prefer aisle seats on planes.")
    return plain_memory


def test_anonymized_sends_only_relevant_everyday_preferences(foodie, server):
    curries, allergy, noodles, *_ = foodie.records()
    answer = Assistant(foodie, server.remote(), "anonymized").ask(DINNER)
    assert last_message(server.bodies[0]) == (
        f"{DINNER}\n\nAbout me:\n- I like cooking curries with my sister [PERSON_1]."
    )
    assert (answer.mode, answer.sent[0].mode) == ("anonymized", "anonymized")
    assert answer.sent[0].disclosed == (curries.id,)
    assert PRAWNS not in answer.choices
    assert {allergy, noodles} <= set(answer.would_help)


def test_anonymized_sends_nothing_for_an_unrelated_question(foodie, server):
    preview = Assistant(foodie, server.remote(), "anonymized").preview("Why do planets have rings?")
    assert preview.disclosed == ()


def test_an_allowed_topic_leaves_but_a_private_record_never_does(foodie, server):
    body = Assistant(foodie, server.remote(), "anonymized", allow="health").preview(DINNER).body
    assert "allergic to shellfish" in body
    assert "noodles" not in body


def test_a_name_from_a_shared_preference_is_restored(foodie, server):
    server.reply = lambda request: "Make dal with [PERSON_1]."
    assert "with Marta." in Assistant(foodie, server.remote(), "anonymized").ask(DINNER).text


def test_cover_sends_one_group_for_all_its_members(plain_memory, server):
    record = plain_memory.remember("I can't stand spicy food.")
    assistant = Assistant(plain_memory, server.remote(), "cover")
    first = assistant.preview(DINNER)
    group = [line[2:] for line in last_message(first.body).splitlines() if line.startswith("- ")]
    assert (len(group), first.disclosed) == (4, (record,))
    assert record.text not in group
    for member in group:
        plain_memory.update(record.id, member)
        assert assistant.preview(DINNER).body == first.body


def test_cover_is_blind_when_nothing_is_near(plain_memory, server):
    plain_memory.remember("I'm allergic to shellfish.")
    plain_memory.remember("I only cook dinner while whistling sea shanties.")
    cover, blind = (Assistant(plain_memory, server.remote(), mode) for mode in ("cover", "blind"))
    assert cover.preview(DINNER) == blind.preview(DINNER)


def test_a_memory_that_would_help_is_listed_and_released_once(plain_memory, server):
    home = plain_memory.remember("I live in Kendal.", kind="fact", private=True)
    plain_memory.remember("I play the oboe.", kind="fact")
    assistant = Assistant(plain_memory, server.remote())
    question = "Where can I swim near me?"
    assert assistant.ask(question).would_help == (home,)
    answer = assistant.ask(question, share=[home])
    assistant.ask("What should I pack for a swim?")
    assert [b"Kendal" in body for body in server.bodies] == [False, True, False]
    assert [entry.disclosed for entry in plain_memory.ledger()] == [(), (home.id,), ()]
    assert answer.would_help == ()


def test_releasing_an_unknown_record_sends_nothing(plain_memory, server):
    with pytest.raises(NotFoundError):
        Assistant(plain_memory, server.remote()).ask("Hello?", share="0123456789abcdef")
    assert server.bodies == []


def test_forgetting_a_disclosed_memory_erases_all_that_followed(plain_memory, server):
    home = plain_memory.remember("I live in Kendal.", kind="fact")
    assistant = Assistant(plain_memory, server.remote())
    assistant.ask("When do roses flower?")
    server.reply = lambda request: "Kendal has a pool."
    assistant.ask("Where can I swim near me?", share=home.id)
    assistant.ask("What should I pack for a swim?")

    receipt = plain_memory.forget(home.id)

    assert receipt.requests == tuple(plain_memory.ledger()[1:])
    assert [entry.body is None for entry in plain_memory.ledger()] == [False, True, True]
    assert not any("Kendal" in record.text for record in plain_memory.records(status=None))
    body = assistant.preview("When do tulips flower?").body
    assert ("roses" in body, "Kendal" in body) == (True, False)
