import os

from tests.vault.stores import BACKUP_KEY, assert_sound, restored


def test_a_value_is_given_only_for_its_stamp(quick_memory):
    caches = quick_memory._vault.caches
    caches.put("ranker", "one", b"first")
    caches.put("ranker", "two", b"second")
    assert [caches.get("ranker", stamp) for stamp in ("one", "two")] == [None, b"second"]


def test_forgetting_empties_it_and_bars_what_was_computed_before(quick_memory):
    caches, record = quick_memory._vault.caches, quick_memory.remember("I keep bees.")
    epoch = caches.epoch()
    assert caches.put("ranker", "one", b"bees", epoch=epoch)
    quick_memory.forget(record.id, dry_run=True)
    assert caches.holds("ranker", "one")
    quick_memory.forget(record.id)
    assert not caches.put("ranker", "one", b"bees", epoch=epoch)
    assert not caches.holds("ranker", "one")


def test_a_backup_keeps_small_values_and_sheds_large_ones(quick_memory, tmp_path):
    caches, backup = quick_memory._vault.caches, tmp_path / "backup"
    caches.put("small", "one", b"weights")
    caches.put("large", "one", os.urandom(3 * 2**20))
    quick_memory.backup(backup, key=BACKUP_KEY)
    assert backup.stat().st_size < 2**20
    assert caches.holds("large", "one")
    with restored(backup, tmp_path / "again") as again:
        assert_sound(again)
        assert again._vault.caches.get("small", "one") == b"weights"
