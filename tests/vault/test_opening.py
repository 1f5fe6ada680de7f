import json
import os
import shutil
from pathlib import Path

import pytest

from inglenook import Assistant, Memory, StoreError
from inglenook.vault import migrations
from tests.support import KEY, texts
from tests.vault.stores import contents, flip_a_bit


@pytest.fixture
def closed_store(memory, store):
    memory.remember("I like rain.")
    memory.close()
    return store


def test_create_never_overwrites(closed_store, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("mine")
    before = contents(closed_store)
    for taken in (closed_store, note, tmp_path):
        with pytest.raises(StoreError, match="already exists"):
            Memory.create(taken, key=KEY)
    assert contents(closed_store) == before
    assert note.read_text() == "mine"


def test_open_never_creates(store):
    with pytest.raises(StoreError, match="no store at"):
        Memory.open(store, key=KEY)
    assert not store.exists()


def test_other_files_and_folders_are_not_stores(tmp_path):
    (tmp_path / "note.txt").write_text("mine")
    for path in (tmp_path, tmp_path / "note.txt"):
        with pytest.raises(StoreError, match="not an Inglenook store"):
            Memory.open(path, key=KEY)


def test_an_empty_folder_with_an_odd_name_will_do(tmp_path):
    folder = tmp_path / "Zoë's 100% #1 store"
    folder.mkdir()
    Memory.create(folder, key=KEY).close()
    with Memory.open(str(folder), key=KEY) as memory:
        assert memory.records() == []


@pytest.mark.skipif(os.name != "posix", reason="file modes are a POSIX matter")
def test_only_the_owner_can_read_it(memory, store):
    memory.remember("I like rain.")
    assert {path.stat().st_mode & 0o077 for path in [store, *store.iterdir()]} == {0}


@pytest.mark.parametrize(
    "damage",
    [
        lambda store: flip_a_bit(store / "memory.db", 200),
        lambda store: (store / "memory.db").write_bytes(b""),
        lambda store: os.truncate(store / "memory.db", 10_000),
        lambda store: (store / "memory.db").unlink(),
        lambda store: (store / "keys.json").unlink(),
        lambda store: (store / "keys.json").write_text("[" * 50_000),
    ],
)
def test_damage_is_named_and_not_made_worse(closed_store, damage, capfd):
    damage(closed_store)
    before = contents(closed_store)
    with pytest.raises(StoreError, match="damaged"):
        Memory.open(closed_store, key=KEY)
    assert contents(closed_store) == before
    assert capfd.readouterr().err == ""


def test_a_flipped_bit_in_any_page_is_an_error_or_harmless(closed_store):
    database, failures = closed_store / "memory.db", []
    intact = database.read_bytes()
    for position in range(100, len(intact), 4096):
        flip_a_bit(database, position)
        try:
            with Memory.open(closed_store, key=KEY) as memory:
                assert [hit.record.text for hit in memory.search("rain")] == ["I like rain."]
        except StoreError as error:
            failures.append(str(error))
        database.write_bytes(intact)
    assert failures
    assert all("damaged" in failure for failure in failures)


def test_migrations_run_once_and_older_code_refuses_the_result(closed_store, monkeypatch):
    with monkeypatch.context() as newer:
        steps = [*migrations.MIGRATIONS, ("ALTER TABLE records ADD COLUMN colour TEXT",)]
        newer.setattr(migrations, "MIGRATIONS", steps)
        for _ in range(2):
            with Memory.open(closed_store, key=KEY) as memory:
                assert texts(memory.records()) == ["I like rain."]
    with pytest.raises(StoreError, match="newer version"):
        Memory.open(closed_store, key=KEY)


def test_a_failed_migration_leaves_the_old_store_whole(closed_store, monkeypatch):
    with monkeypatch.context() as newer:
        steps = [*migrations.MIGRATIONS, ("DELETE FROM records", "NOT SQL")]
        newer.setattr(migrations, "MIGRATIONS", steps)
        with pytest.raises(StoreError):
            Memory.open(closed_store, key=KEY)
    with Memory.open(closed_store, key=KEY) as memory:
        assert texts(memory.records()) == ["I like rain."]


def test_a_newer_key_file_is_recognised_whatever_else_it_holds(closed_store):
    (closed_store / "keys.json").write_text(json.dumps({"inglenook": 2, "other": "layout"}))
    with pytest.raises(StoreError, match="newer version"):
        Memory.open(closed_store, key=KEY)


def test_a_closed_memory_says_so(memory):
    memory.close()
    memory.close()
    with pytest.raises(StoreError, match="closed"):
        memory.records()


def test_a_store_of_format_1_opens_whole(store):
    shutil.copytree(Path(__file__).parent / "format-1", store)
    with Memory.open(store, passphrase="format one") as memory:
        [hit] = memory.search("what do I drink?", limit=1, kinds=["preference"])
        assert texts(memory.history(hit.record.id)) == ["I love coffee.", "I love green tea."]
        assert memory.get(hit.record.sources[0]).metadata == {"app": "fixture"}
        assert "[PERSON_1]" in memory.ledger()[0].body
        assert (memory.ledger()[0].disclosed, memory.ledger_days) == ((), None)
        [exchange] = memory._vault.exchanges.of(memory.ledger()[0].conversation)
        memory.forget(exchange.question_id)
        assert memory.ledger()[0].body is None


def test_a_store_of_format_2_opens_whole(store, server):
    shutil.copytree(Path(__file__).parent / "format-2", store)
    with Memory.open(store, passphrase="format two") as memory:
        [entry] = memory.ledger()
        assert texts(map(memory.get, entry.disclosed)) == ["I live in Kendal."]
        assert memory.ledger_days == 36500
        resumed = Assistant(memory, server.remote(), conversation="dinner")
        assert "I mean:\\n- " in resumed.preview("More about the first one?").body
