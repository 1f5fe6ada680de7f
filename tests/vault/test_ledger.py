from datetime import UTC, datetime, timedelta

import pytest

from inglenook import Assistant, InputError, Memory
from tests.support import KEY


def backdate(memory, entry, days):
    at = datetime.now(UTC) - timedelta(days=days)
    memory._vault.ledger._db.run("UPDATE ledger SET at = ? WHERE id = ?", at.isoformat(), entry.id)


def test_requests_expire_and_the_setting_lasts(memory, store, server):
    old, new = (Assistant(memory, server.remote()).ask("Hello?").sent[0] for _ in range(2))
    backdate(memory, old, 31)
    backdate(memory, new, 29)
    assert (memory.ledger_days, len(memory.ledger())) == (None, 2)
    memory.ledger_days = 30
    assert [entry.id for entry in memory.ledger()] == [new.id]
    backdate(memory, new, 31)
    with Memory.open(store, key=KEY) as reopened:
        assert reopened._vault.ledger._db.value("SELECT count(*) FROM ledger") == 0
        assert reopened.ledger_days == 30


def test_forgetting_finds_later_requests_after_the_first_has_expired(memory, server):
    assistant = Assistant(memory, server.remote())
    [first] = assistant.ask("When do roses flower?").sent
    assistant.ask("When do tulips flower?")
    backdate(memory, first, 2)
    memory.ledger_days = 1
    assert "roses" in memory.ledger()[0].body
    memory.forget(memory.records()[0].id)
    assert memory.ledger()[0].body is None
    assert "flower" not in assistant.preview("Hello?").body


@pytest.mark.parametrize("days", [0, -1, 1.5, "7", True])
def test_a_bad_retention_is_refused(memory, days):
    with pytest.raises(InputError, match="ledger_days"):
        memory.ledger_days = days


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (None, "Since I am learning the bassoon, what should I practise?"),
        ("About them: I am learning the bassoon.", "What should I practise?"),
    ],
)
def test_forgetting_finds_a_records_words_inside_others(plain_memory, server, system, message):
    record = plain_memory.remember("I am learning the bassoon.", kind="fact")
    server.reply = lambda request: "Play long notes on the bassoon."
    Assistant(plain_memory, server.remote(), system=system).ask(message)
    assert len(plain_memory.forget(record.id).requests) == 1
    assert plain_memory.ledger()[0].body is None
    assert not any("bassoon" in each.text for each in plain_memory.records(status=None))
