import json
import stat
from dataclasses import replace
from threading import Event

import pytest

from inglenook import CancelledError, InputError, Record, StoreError, UnlockError
from inglenook.importers import importer
from tests.importers.exports import minute
from tests.support import KEY, said, texts

BACKUP_KEY = KEY[::-1]


@pytest.fixture
def lived_in(memory):
    """Every kind of link, and some that point at a later record. No model is needed for them."""
    vault, scribe = memory._vault, memory._scribe

    def learned(text, message):
        record = Record(
            text=text, kind="fact", at=message.at, sources=(message.id,), origin="stated"
        )
        scribe.store([record])
        return record

    [first] = memory.observe(said("I live in Leeds."), "a", minute(0), user_name="Ada")
    leeds = learned("I live in Leeds.", first)
    answer = Record(
        text="Try Kirkgate.", kind="message", role="assistant", conversation="a", at=minute(1)
    )
    scribe.store_answer(answer, None, [leeds.id])
    [again] = memory.observe(said("Here in Leeds, where I live."), "b", minute(2))
    [moved] = memory.observe(said("I live in Porto."), "c", minute(3))
    porto = learned("I live in Porto.", moved)
    tea = memory.remember("I like tea.", at=minute(4), private=True, metadata={"é": [1.5, None]})
    memory.update(tea.id, "I like green tea.")
    memory.remember("I'm in Rome.", "fact", at=minute(5), expires=minute(6))
    vault.records.add_sources(leeds.id, [again.id])
    vault.revisions.retire(leeds.id, "superseded", minute(3), porto.id)
    vault.revisions.flag(porto.id, tea.id)
    vault.games.note(moved, False)
    for job in [*vault.pending.jobs("learn"), *vault.pending.jobs("revise")]:
        vault.pending.finish(job)
    memory.observe(said("I'm vegan."), "d", minute(7))
    return memory


@pytest.fixture(params=["export", "backup"])
def carry(request, tmp_path_factory):
    """Copies a store to a file, and returns what imports that file into another."""

    def carry(source):
        path = tmp_path_factory.mktemp("copy") / "copy"
        secret = {"key": BACKUP_KEY} if request.param == "backup" else {}
        getattr(source, request.param)(path, **secret)
        return lambda target, **options: target.import_file(path, **secret, **options)

    return carry


def everything(memory):
    return list(memory._vault.transfer.entries())


def test_records_history_and_links_survive_the_round_trip(lived_in, new_memory, carry):
    copy, into = new_memory(), carry(lived_in)
    assert into(copy).added == len(lived_in.records(status=None)) == 10
    assert copy.records(status=None) == lived_in.records(status=None)
    assert everything(copy) == everything(lived_in)
    assert copy.search("green tea")[0].record.text == "I like green tea."
    leeds = copy.records("fact", "superseded")[0]
    assert "Try Kirkgate." in texts(copy.forget(leeds.id, dry_run=True).records)
    assert (into(copy).present, into(lived_in).present) == (10, 10)


def test_only_what_was_waiting_is_learned_afterwards(lived_in, new_memory, carry):
    carry(lived_in)(copy := new_memory())
    report = copy.learn()
    assert (report.messages, texts(report.added)) == (1, ["I'm vegan."])


def test_resuming_completes_the_links(lived_in, new_memory, carry, monkeypatch):
    monkeypatch.setattr(importer, "_BATCH_ENTRIES", 2)
    copy, into, cancel = new_memory(), carry(lived_in), Event()
    with pytest.raises(CancelledError):
        into(copy, cancel=cancel, progress=lambda _: copy.records() and cancel.set())
    assert into(copy).present == 2
    assert copy.records(status=None) == lived_in.records(status=None)


def test_a_later_copy_brings_its_edits_and_an_earlier_one_undoes_none(memory, new_memory, carry):
    tea, home = memory.remember("I like tea."), memory.remember("I live in Leeds.")
    earlier = carry(memory)
    earlier(copy := new_memory())
    memory.update(tea.id, "I like green tea.")
    memory.update(tea.id, "I like mint tea.")
    moved = memory.remember("I live in Porto.")
    memory._vault.revisions.retire(home.id, "superseded", moved.at, moved.id)
    assert carry(memory)(copy).updated == 2
    assert earlier(copy).present == 2
    assert copy.records() == memory.records()
    for record in (tea, home):
        assert texts(copy.history(record.id)) == texts(memory.history(record.id))


def test_what_two_stores_learned_from_one_message_is_kept_once(memory, new_memory, carry):
    [message] = memory.observe(said("I keep bees."))
    carry(memory)(other := new_memory())
    fact = Record(text=message.text, kind="fact", at=message.at, sources=(message.id,))
    memory._scribe.store([fact])
    other._scribe.store([replace(fact, id="another")])
    assert carry(other)(memory).added == 0


def test_a_copy_revives_nothing_forgotten_nor_what_came_of_it(lived_in, new_memory, carry):
    other = new_memory()
    other.observe(said("Hello."), "a")
    other.observe(said("Hello."), "c")
    other.forget(conversation="c")
    report = carry(lived_in)(other)
    assert report.skipped == {"forgotten": 2}
    assert not any("Porto" in record.text for record in other.records(status=None))
    into = carry(lived_in)
    erased = lived_in.forget(about="Leeds").records
    assert into(lived_in).skipped == {"forgotten": len(erased)}


def test_the_file_is_plain_json_for_its_owner_alone_and_never_overwrites(lived_in, tmp_path):
    path = tmp_path / "me.json"
    assert lived_in.export(path) == 10
    content = path.read_bytes()
    assert json.loads(content)["records"][0]["text"] == "I live in Leeds."
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    with pytest.raises(InputError, match="never overwrites"):
        lived_in.export(path)
    assert path.read_bytes() == content


def test_an_export_that_fails_leaves_no_file(lived_in, tmp_path):
    (cancel := Event()).set()
    with pytest.raises(CancelledError):
        lived_in.export(tmp_path / "me.json", cancel=cancel)
    assert not (tmp_path / "me.json").exists()
    with pytest.raises(StoreError, match="cannot be written"):
        lived_in.export(tmp_path / "missing" / "me.json")


@pytest.mark.parametrize(
    "fault",
    [{"kind": "wish"}, {"text": " "}, {"confidence": 7}, {"kind": "message"}, {"at": None}],
)
def test_a_bad_record_is_reported_and_the_rest_import(memory, save, fault):
    good = {"text": "I like tea.", "kind": "preference", "at": "2024-03-15"}
    report = memory.import_file(save({"inglenook": 1, "records": [good | fault, good]}))
    assert (report.added, [each.place for each in report.failed]) == (1, ["item 1"])


def test_a_backup_needs_its_secret_and_no_other_file_takes_one(memory, tmp_path, save):
    memory.backup(path := tmp_path / "backup", key=BACKUP_KEY)
    with pytest.raises(InputError, match="is a backup"):
        memory.import_file(path)
    with pytest.raises(UnlockError):
        memory.import_file(path, key=KEY)
    with pytest.raises(InputError, match="is not a backup"):
        memory.import_file(save([]), key=KEY)
