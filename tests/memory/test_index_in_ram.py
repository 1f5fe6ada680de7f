"""What search keeps in RAM follows the store, whoever changes it."""

from contextlib import suppress
from dataclasses import replace

import pytest

from inglenook import Memory, Models
from inglenook.recall import vectors
from inglenook.records import new_id
from inglenook.vault.index_tables import IndexTables
from tests.support import KEY, HashEmbedder, said

MODELS = Models(embedder=HashEmbedder(), language_model=None)


@pytest.fixture
def memory(store):
    with Memory.create(store, key=KEY, models=MODELS) as memory:
        memory.observe([*said("The kettle is blue."), *said("The door is red.")])
        memory.search("kettle")
        yield memory


def found(memory, query, **options):
    return {hit.record.text for hit in memory.search(query, 100, **options)}


def test_another_connections_writes_edits_and_erasures_are_seen(memory, store):
    with Memory.open(store, key=KEY, models=MODELS) as other:
        kettle, door = other.records()
        other.update(door.id, "The gate is green.")
        other.forget(kettle.id)
        for number in range(40):
            other.observe(said(f"Note {number}."))
            assert memory.search(f"note {number}")[0].record.text == f"Note {number}."
    assert found(memory, "kettle") == {each.text for each in memory.records()}
    assert memory.search("green gate")[0].record.id == door.id


def test_what_was_read_in_a_transaction_that_failed_is_dropped(memory):
    doomed = replace(memory.records()[0], id=new_id(), text="A walrus.")
    with suppress(ZeroDivisionError), memory._vault.writing():
        memory._scribe.store([doomed])
        assert "A walrus." in found(memory, "walrus")
        raise ZeroDivisionError
    memory.remember("Herons are fine.", kind="document")  # it takes the same numbers
    assert found(memory, "herons", kinds="document") == {"Herons are fine."}
    assert "Herons are fine." not in found(memory, "herons", kinds="message")


def test_editing_a_preference_does_not_read_the_messages_vectors_again(memory, monkeypatch):
    read, vectors_after = [], IndexTables.vectors_after

    def noting(tables, kind, *rest):
        rows = vectors_after(tables, kind, *rest)
        read.extend(kind for _ in rows)
        return rows

    monkeypatch.setattr(IndexTables, "vectors_after", noting)
    preference = memory.remember("I like rain.")
    memory.search("rain")
    memory.update(preference.id, "I like snow.")
    assert "I like snow." in found(memory, "snow")
    assert set(read) == {"preference"}


def test_a_shelf_filled_by_two_threads_ranks_alike(memory, store, monkeypatch):
    memory.observe([each for number in range(40) for each in said(f"Note {number}.")])
    monkeypatch.setattr(vectors, "_ROWS_PER_READ", 7)
    expected = memory.search("note 12", 100)
    monkeypatch.setattr(vectors, "_WORTH_A_THREAD", 1)
    with Memory.open(store, key=KEY, models=MODELS) as other:
        assert other.search("note 12", 100) == expected
