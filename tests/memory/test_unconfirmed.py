import pytest

from inglenook import Assistant, InputError, Memory, NotFoundError
from inglenook.progress import Pace
from tests.support import KEY, said, texts
from tests.vault.stores import BACKUP_KEY, QUICK, assert_sound, found, restored

CLAIM = "I love steak, and so does my sister Ines."


def assert_it_counts_for_nothing(memory):
    memory.learn()
    assert texts(memory.records(status="unconfirmed")) == [CLAIM]
    assert not any("steak" in text for text in texts(memory.records()))
    assert CLAIM not in found(memory, CLAIM) + found(memory, CLAIM, as_of="2999-01-01")
    assert "steak" not in memory.context("Shall I have steak?")
    assert "Ines" not in memory._vault.index.names()
    assert_sound(memory)


def test_it_counts_only_once_it_is_confirmed(quick):
    waiting = quick.remember(CLAIM, confirmed=False)
    assert waiting.status == "unconfirmed"
    assert_it_counts_for_nothing(quick)
    quick._upkeep.rebuild(Pace())
    assert_it_counts_for_nothing(quick)
    with pytest.raises(InputError, match="unconfirmed"):
        quick.update(waiting.id, "I love fish.")

    confirmed = quick.confirm(waiting.id)
    assert (confirmed.id, confirmed.status) == (waiting.id, "current")
    assert quick.confirm(waiting.id) == confirmed
    assert found(quick, "steak") == [CLAIM]
    assert "Ines" in quick._vault.index.names()
    assert_sound(quick)


def test_it_is_neither_sent_nor_used(plain_memory, server):
    waiting = plain_memory.remember("I love steak for dinner.", confirmed=False)
    assistant = Assistant(plain_memory, server.remote(), mode="anonymized")
    assert waiting not in assistant.ask("What shall I have for dinner?").used
    for call in (assistant.ask, assistant.preview):
        with pytest.raises(InputError, match="unconfirmed"):
            call("And tomorrow?", share=waiting)
    assert [b"steak" in body for body in server.bodies] == [False]
    plain_memory.confirm(waiting.id)
    assert "steak" in assistant.preview("What shall I cook for dinner?").body


def test_it_neither_ends_nor_absorbs_what_the_user_says(plain_memory):
    home = plain_memory.remember("I live in Leeds.", "fact", at="2024-01-01")
    move = plain_memory.remember("I live in Porto.", "fact", confirmed=False)
    plain_memory.remember("I like rain.", confirmed=False)
    plain_memory.observe(said("I like rain."))
    assert texts(plain_memory.learn().added) == ["I like rain."]
    assert plain_memory.get(home.id).status == "current"
    plain_memory.confirm(move.id)
    assert [each.id for each in plain_memory.learn().retired] == [home.id]
    with pytest.raises(InputError, match="superseded"):
        plain_memory.confirm(home.id)


def test_rejecting_it_spares_the_users_own_words(quick):
    quick.observe(said("I like green tea."))
    waiting = quick.remember("I like green tea.", confirmed=False)
    assert quick.forget(waiting.id).records == (waiting,)
    assert texts(quick.learn().added) == ["I like green tea."]
    with pytest.raises(NotFoundError):
        quick.confirm(waiting.id)


def test_it_does_not_widen_what_is_forgotten(quick):
    quick.observe(said("Priya is coming on Sunday."))
    waiting = quick.remember("Samuel, aka Priya, is my ex.", confirmed=False)
    assert quick.forget(about="Samuel", dry_run=True).records == (waiting,)


@pytest.mark.parametrize("way", ["export", "backup"])
def test_it_travels_as_it_is_and_so_does_its_approval(quick, tmp_path, way):
    def carry(name):
        if way == "export":
            quick.export(tmp_path / name)
            return other.import_file(tmp_path / name)
        quick.backup(tmp_path / name, key=BACKUP_KEY)
        return other.import_file(tmp_path / name, key=BACKUP_KEY)

    waiting = quick.remember(CLAIM, confirmed=False)
    with Memory.create(tmp_path / "other.nook", key=KEY, models=QUICK) as other:
        other.remember("I like tea.")
        assert carry("first").added == 1
        assert_it_counts_for_nothing(other)
        quick.confirm(waiting.id)
        assert carry("second").updated == 1
        other.import_file(tmp_path / "first", key=BACKUP_KEY if way == "backup" else None)
        assert found(other, "steak", 1) == [CLAIM]
        assert_sound(other)
    if way == "backup":
        with restored(tmp_path / "first", tmp_path / "restored.nook") as again:
            assert_it_counts_for_nothing(again)
