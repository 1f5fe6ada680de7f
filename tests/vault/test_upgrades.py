"""Stores and backups that released versions wrote. Formats 1 and 2 are also in test_opening.py."""

import shutil

import pytest

from inglenook import Memory, Models
from inglenook.vault.migrations import MIGRATIONS
from tests.support import KEY, texts
from tests.vault.make_fixtures import HERE, PASSPHRASE
from tests.vault.stores import assert_sound, found

MODELS = Models(language_model=None)
FIRST_WITH_BACKUPS = 4


def schema(memory):
    return memory.keys._database.run("SELECT name, sql FROM sqlite_schema ORDER BY name")


@pytest.fixture
def assert_whole(plain_memory):
    def assert_whole(memory):
        assert schema(memory) == schema(plain_memory), "a released step of the schema has changed"
        assert_sound(memory)
        [hit] = memory.search("what do I drink?", limit=1, kinds="preference")
        assert texts(memory.history(hit.record.id)) == ["I love coffee.", "I love green tea."]
        [home] = memory.search("where do I live?", limit=1, kinds=["preference", "fact"])
        assert "Whitby" in home.record.text
        assert memory.get(home.record.sources[0]).metadata == {"app": "fixture"}
        memory.forget(home.record.id)
        assert "Whitby" not in " ".join(found(memory, "Whitby"))

    return assert_whole


@pytest.mark.parametrize("number", range(3, len(MIGRATIONS) + 1))
def test_a_store_of_each_format_opens_whole(store, assert_whole, number):
    shutil.copytree(HERE / f"format-{number}", store)
    with Memory.open(store, passphrase=PASSPHRASE, models=MODELS) as memory:
        assert_whole(memory)


@pytest.mark.parametrize("number", range(FIRST_WITH_BACKUPS, len(MIGRATIONS) + 1))
def test_a_backup_of_each_format_restores_whole(store, assert_whole, number):
    backup = HERE / f"format-{number}.backup"
    with Memory.restore(
        backup, store, backup_passphrase=PASSPHRASE, key=KEY, models=MODELS
    ) as memory:
        assert_whole(memory)


def test_restoring_migrates(store, monkeypatch):
    monkeypatch.setattr(
        "inglenook.vault.migrations.MIGRATIONS", [*MIGRATIONS, ("CREATE TABLE later (x)",)]
    )
    backup = HERE / f"format-{FIRST_WITH_BACKUPS}.backup"
    with Memory.restore(backup, store, backup_passphrase=PASSPHRASE, key=KEY) as memory:
        assert "later" in dict(schema(memory))
