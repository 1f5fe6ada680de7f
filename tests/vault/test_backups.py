import os
import random
import shutil
from pathlib import Path
from threading import Event

import pytest

from inglenook import CancelledError, InputError, Memory, StoreError, UnlockError
from inglenook.vault import Secrets, backup_file, migrations
from inglenook.vault.backup import is_backup, opened_backup
from inglenook.vault.scratch import scratch_folder
from tests.support import KEY, said, texts
from tests.vault.stores import BACKUP_KEY, QUICK, assert_sound, found, opened, restored

CANARY = "Zanzibar quokka"
HERE = Path(__file__).parent


@pytest.fixture
def memory(quick_memory):
    quick_memory.update(quick_memory.remember("I like sleet.").id, "I like rain.")
    quick_memory.observe(said(f"Tell me of the {CANARY}."), "zoo")
    return quick_memory


@pytest.fixture
def backup(memory, tmp_path):
    path = tmp_path / "shelf" / "me.backup"
    memory.backup(path, key=BACKUP_KEY)
    return path


@pytest.fixture
def new(tmp_path):
    return tmp_path / "elsewhere" / "new.nook"


def test_a_restored_store_is_whole_and_has_secrets_of_its_own(memory, store, tmp_path, new):
    memory.ledger_days = 30
    memory.backup(tmp_path / "b", passphrase="attic")
    records, data_key = memory.records(status=None), memory.keys._database.data_key
    memory.close()
    shutil.rmtree(store)
    Memory.restore(tmp_path / "b", new, backup_passphrase="attic", passphrase="plum").close()
    with Memory.open(new, passphrase="plum", models=QUICK) as again:
        assert (again.records(status=None), again.ledger_days) == (records, 30)
        assert found(again, "rain", 1) == ["I like rain."]
        assert again.keys.methods() == ["passphrase"]
        assert again.keys._database.data_key != data_key
        assert_sound(again)
    assert list(new.parent.iterdir()) == [new]


def test_what_was_forgotten_stays_barred_after_a_restore_and_a_rotation(memory, tmp_path, new):
    [message] = memory.records("message")
    memory.forget(message.id)
    memory.backup(tmp_path / "b", key=BACKUP_KEY)
    with restored(tmp_path / "b", new) as again:
        again.keys.rotate(key=KEY)
        assert again._vault.tombstones.bars(message)


def test_it_holds_one_moment_while_others_write(memory, store, tmp_path, new):
    memory.observe(said("padding " * 100_000) * 4)
    before, copied = memory.records(), []

    def write(progress):
        if progress.task == "Copying":
            copied.append(progress.done)
            memory.remember("I wrote meanwhile.")
            other.remember("So did I.")

    with opened(store) as other:
        memory.backup(tmp_path / "b", key=BACKUP_KEY, progress=write)
    assert len(copied) > 1
    with restored(tmp_path / "b", new) as again:
        assert again.records() == before
        assert_sound(again)


def test_no_file_is_ever_readable_or_open_to_others(memory, store, tmp_path, new):
    seen = set()

    def look(progress):
        for path in tmp_path.rglob("*"):
            if path.is_file() and store not in path.parents:
                seen.add(path.name)
                assert b"quokka" not in path.read_bytes()
                assert b"SQLite format" not in path.read_bytes()
                assert os.name != "posix" or path.stat().st_mode & 0o077 == 0

    memory.backup(tmp_path / "b", key=BACKUP_KEY, progress=look)
    restored(tmp_path / "b", new, progress=look).close()
    assert {"memory.db", "b"} <= seen


def test_a_truncated_or_altered_backup_is_refused_whole(backup, new):
    whole, rng = backup.read_bytes(), random.Random(7)
    # Every byte of the header and of the HMAC, and some of the database.
    places = [*range(300), *rng.sample(range(len(whole)), 20), *range(len(whole) - 32, len(whole))]
    flipped = (whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :] for at in places)
    start = len(whole) - 32 - 2 * 4096
    swapped = whole[:start] + whole[start + 4096 : -32] + whole[start : start + 4096] + whole[-32:]
    for group in (flipped, (whole[:at] for at in places[::5]), [whole + b"\n", swapped]):
        for content in group:
            backup.write_bytes(content)
            with pytest.raises(StoreError, match=r"is damaged|not an Inglenook backup"):
                restored(backup, new)
            assert list(new.parent.iterdir()) == []


@pytest.mark.parametrize(
    ("secret", "error", "cause"),
    [
        ({"backup_key": KEY}, UnlockError, "Wrong key for this backup"),
        ({"backup_passphrase": "attic"}, UnlockError, "opens with its key"),
        ({}, InputError, "one secret of its own"),
        ({"backup_key": BACKUP_KEY, "backup_passphrase": "x"}, InputError, "one secret"),
    ],
)
def test_only_its_own_secret_opens_it(backup, new, secret, error, cause):
    with pytest.raises(error, match=cause):
        Memory.restore(backup, new, key=KEY, **secret)
    assert not new.exists()


def test_other_things_are_not_backups(backup, store, new):
    assert is_backup(backup)
    for path in (store, store / "memory.db", store / "keys.json", store / "nothing"):
        assert not is_backup(path)
        with pytest.raises(StoreError, match=r"not an Inglenook backup|no backup at"):
            restored(path, new)


def test_nothing_is_overwritten_but_a_backup_on_request(memory, backup, store, tmp_path, new):
    note = tmp_path / "note.txt"
    note.write_text("mine")
    for path, overwrite in ((backup, False), (note, True), (tmp_path, True)):
        with pytest.raises(StoreError, match="already exists"):
            memory.backup(path, key=BACKUP_KEY, overwrite=overwrite)
    with pytest.raises(InputError, match="outside the store"):
        memory.backup(store / "memory.db-journal", key=BACKUP_KEY)
    with pytest.raises(StoreError, match="already exists"):
        restored(backup, store)
    assert note.read_text() == "mine"
    later = memory.remember("I like snow.")
    memory.backup(backup, key=BACKUP_KEY, overwrite=True)
    with restored(backup, new) as again:
        assert again.get(later.id) == later


@pytest.mark.parametrize("task", ["Copying", "Sealing", "Checking the backup", "Restoring"])
def test_cancelling_leaves_nothing_and_keeps_the_last_backup(memory, backup, new, task):
    cancel = Event()
    pace = {"cancel": cancel, "progress": lambda progress: progress.task == task and cancel.set()}
    with pytest.raises(CancelledError):  # noqa: PT012 (either call may be the one)
        memory.backup(backup, key=BACKUP_KEY, overwrite=True, **pace)
        restored(backup, new, **pace)
    assert list(backup.parent.iterdir()) == [backup]
    assert not list(new.parent.glob("*"))
    restored(backup, new).close()


def test_leftovers_are_swept_but_work_in_progress_is_not(memory, backup):
    dead = backup.parent / ".inglenook-0123456789abcdef"
    with scratch_folder(backup.parent) as live:
        dead.mkdir()
        dead.with_suffix(".lock").touch()
        memory.backup(backup, key=BACKUP_KEY, overwrite=True)
        assert live.exists()
    assert list(backup.parent.iterdir()) == [backup]


def test_a_backup_can_be_looked_into_without_changing_it(backup, store):
    before, files = backup.read_bytes(), set(store.iterdir())
    with opened_backup(backup, Secrets(key=BACKUP_KEY), store) as vault:
        assert texts(vault.records.select(["preference"], ["current"])) == ["I like rain."]
    assert (backup.read_bytes(), set(store.iterdir())) == (before, files)


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(backup_file, "FORMAT", 2), (migrations, "MIGRATIONS", [*migrations.MIGRATIONS, ()])],
)
def test_a_newer_backup_says_so(store, tmp_path, new, monkeypatch, module, name, value):
    with monkeypatch.context() as newer:
        newer.setattr(module, name, value)
        with Memory.create(store, key=KEY) as memory:
            memory.backup(tmp_path / "b", key=BACKUP_KEY)
    with pytest.raises(StoreError, match="newer version"):
        restored(tmp_path / "b", new)
