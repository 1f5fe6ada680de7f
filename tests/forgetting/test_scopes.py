import pytest

from inglenook import Assistant, InputError, Memory, Models
from tests.support import KEY, said, texts

PROFILE = ["preference", "fact"]


@pytest.fixture
def memory(plain_memory):
    plain_memory.observe(said("I hate olives. I live in Ghent."), "one", "2024-01-10T09:00Z")
    plain_memory.observe(said("I live in Ghent."), "two", "2024-02-10T09:00Z")
    plain_memory.remember("I like rain.", at="2024-03-10T09:00Z")
    plain_memory.learn()
    return plain_memory


@pytest.mark.parametrize(
    ("scope", "left"),
    [
        ({"conversation": "one"}, ["I live in Ghent.", "I like rain."]),
        ({"conversation": "two"}, ["I hate olives.", "I live in Ghent.", "I like rain."]),
        ({"conversation": "%"}, ["I hate olives.", "I live in Ghent.", "I like rain."]),
        ({"until": "2024-01-31"}, ["I live in Ghent.", "I like rain."]),
        ({"since": "2024-02-01"}, ["I hate olives.", "I live in Ghent."]),
        ({"since": "2024-01-01", "until": "2024-02-28"}, ["I like rain."]),
        ({"everything": True}, []),
    ],
)
def test_each_scope_takes_what_only_it_taught(memory, scope, left):
    preview = memory.forget(**scope, dry_run=True)
    assert len(memory.records(PROFILE)) == 3
    assert memory.forget(**scope).records == preview.records
    memory.learn()
    assert texts(memory.records(PROFILE, status=None)) == left


@pytest.mark.parametrize(
    "scope",
    [
        {},
        {"everything": "yes"},
        {"everything": True, "about": "Sam"},
        {"id": "a", "since": "2024-01-01"},
        {"since": "2025-01-01", "until": "2024-01-01"},
        {"since": "last week"},
    ],
)
def test_an_unclear_scope_erases_nothing(memory, scope):
    before = memory.records(status=None)
    with pytest.raises(InputError):
        memory.forget(**scope)
    assert memory.records(status=None) == before


def test_old_words_teach_it_no_more_but_new_ones_do(memory):
    memory.forget(about="olives")
    memory.observe(said("By the way, I hate olives!"), at="2023-05-01T09:00Z")
    assert memory.learn().added == ()
    memory.observe(said("I hate olives."))
    assert texts(memory.learn().added) == ["I hate olives."]


def test_another_connection_stops_returning_it_at_once(memory, tmp_path):
    with Memory.open(tmp_path / "plain.nook", key=KEY, models=Models(language_model=None)) as other:
        assert "olives" in other.context("Which olives should I buy?")
        memory.forget(about="olives")
        assert "olives" not in other.context("Which olives should I buy?")
        assert not any("olives" in hit.record.text for hit in other.search("olives"))


def test_a_subject_in_a_system_prompt_or_a_draft_leaves_the_ledger(memory, server):
    server.reply = lambda request: "Try the quince."
    Assistant(memory, server.remote(), system="They keep bees.").ask("A hobby?")
    Assistant(memory, server.remote()).ask("A fruit?")
    assert len(memory.forget(about="bees").requests) == 1
    assert [entry.body is None for entry in memory.ledger()] == [True, False]
    assert len(memory.forget(about="quince").requests) == 1


def test_a_record_can_carry_an_expiry(memory):
    memory.remember("I'm off sugar.", at="2020-01-01", expires="2020-02-01")
    kept = memory.remember("I'm off salt.", expires="2999-01-01")
    memory.learn()
    assert texts(memory.records(PROFILE, "expired")) == ["I'm off sugar."]
    assert memory.update(kept.id, "I'm off pepper.").expires == kept.expires


def test_a_conversation_takes_what_had_outlived_its_message(plain_memory):
    plain_memory.observe(said("I hate olives. I live in Ghent."), "one")
    plain_memory.forget(plain_memory.learn().added[0].id)
    plain_memory.forget(conversation="one")
    assert plain_memory.records(status=None) == []
